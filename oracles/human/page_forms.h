#pragma once

#include <boost/json/fwd.hpp>
#include <string>
#include <string_view>

#include "querist/logic/concepts/conjunction.h"

// The fields of what the page sends. Each throws InputError for one that the page would never send.
namespace querist {

std::string text_field(const boost::json::value& body, std::string_view key);
std::int64_t number_field(const boost::json::value& body, std::string_view key);
/// "label": "yes", "no" or "unknown".
Label label_field(const boost::json::value& body);
/// "values": for each feature a whole number in a string, or null.
Instance values_field(const boost::json::value& body);
/// "ranges": for each feature a list of [least, greatest], which is empty for any value.
Conjunction ranges_field(const boost::json::value& body, const Schema& features);

}  // namespace querist
