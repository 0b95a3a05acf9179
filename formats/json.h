#pragma once

#include <boost/json/fwd.hpp>
#include <string>
#include <string_view>

#include "querist/logic/answer.h"
#include "querist/logic/result.h"

// The pieces of Querist's JSON; a caller includes <boost/json.hpp>.
namespace querist {

/// Of results, and of every other document that a command prints. Goes up only when a key changes
/// its meaning. Readers pass over keys that they don't know.
inline constexpr int kJsonFormatVersion = 1;
/// Of just those results that have a relation.
inline constexpr int kJsonFormatWithRelations = 2;

/// `[{"name": "A", "kind": "boolean"}, ...]`, with "values" or "min" and "max", and "description".
boost::json::value to_json(const Schema& schema);
/// `true`, `"Sunny"`, `42`, or `null` where unknown.
boost::json::value to_json(Value value, const Feature& feature);
/// `["A", "C"]`
boost::json::value to_json(const AttributeSet& attributes, const Schema& schema);
/// `{"Sky": "Sunny", "Wet": true, "Age": null}`
boost::json::value to_json(const Instance& instance, const Schema& schema);
/// `{"instance": {...}, "label": "yes"}`, with "name" and "note" unless they are empty.
boost::json::value to_json(const Example& example, const Schema& schema);
/// `{"if": ["A"], "then": ["B"], "impossible": false}`
boost::json::value to_json(const Rule& rule, const Schema& schema);
boost::json::value to_json(const HornTheory& rules, const Schema& schema);
/// `{"Sky": ["Sunny"], "Age": {"min": 3, "max": 9}}`, or `false` for the empty concept. With a
/// relation it has the first keys of a constraint.
boost::json::value to_json(const Conjunction& conjunction, const Schema& schema);
/// `{"exit": 2}`, `{"signal": "SIGSEGV"}`, `{"timeout": 1.5}` or `{"exception": "ValueError"}`.
boost::json::value to_json(const Outcome& outcome);
/// `{"never": {"Wet": [true]}, "certain": false, "reason": ""}`, with "example" and "command".
/// With a relation it has "when", "relation" and "text" in the place of "never".
boost::json::value to_json(const Constraint& constraint, const Schema& schema);
boost::json::value to_json(const std::vector<Constraint>& constraints, const Schema& schema);
boost::json::value to_json(const Answer& answer, const Schema& schema);
/// Where `schema` lists the attributes of a scaling of the `declared` features.
boost::json::value to_json(const Answer& answer, const Schema& schema, const Schema& declared);
boost::json::value to_json(const Guarantee& guarantee);
boost::json::value to_json(const QueryCounts& queries);
boost::json::value to_json(const Result& result);
/// Just the hypothesis, in its own form and as constraints, after so many questions.
boost::json::value snapshot_json(const Result& result, std::uint64_t questions);

/// Throws InputError with the line of a syntax error.
boost::json::value parse_json(std::string_view text, const std::string& source);

/// With a line for each key of the top object and for each object in its lists, and a final \n.
/// Unlike Boost's own text it has numbers as 0.25, not 2.5E-1, and is always valid UTF-8.
std::string json_text(const boost::json::value& json);
/// The same on one line, with a final \n.
std::string json_line(const boost::json::value& json);

}  // namespace querist
