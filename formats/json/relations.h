#pragma once

#include <boost/json/object.hpp>

#include "querist/formats/json/reader.h"

// What a constraint forbids, in JSON. docs/results.md has the keys.
namespace querist {

/// `never`; or with a relation, `when` and `relation`, which no reader can take for a wider ban.
boost::json::object forbidden_json(const Conjunction& never, const Schema& schema);

/// The relations that break what stands under the key `relation`.
std::vector<Relation> breaches_at(const JsonNode& node, const JsonReader& reader);

}  // namespace querist
