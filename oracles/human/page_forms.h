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
/// What the form for a rule forbids. Here the message of the InputError is for the person.
///
/// "ranges" has for each feature a list of [least, greatest] as they were typed, which is empty for
/// any value. "comparison" may have [feature, sign, feature, number added to the second].
Conjunction stated_rule(const boost::json::value& body, const Schema& features);

}  // namespace querist
