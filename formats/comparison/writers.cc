#include <fmt/core.h>

#include <boost/json/value.hpp>

#include "querist/formats/comparison.h"
#include "querist/formats/escape.h"
#include "querist/formats/json.h"
#include "querist/logic/notation.h"

namespace querist {

std::string comparison_text(const Comparison& comparison) {
  std::vector<std::string> lines = {"equivalent"};
  if (const auto& difference = comparison.difference) {
    lines = {"different on " + to_text(difference->instance, comparison.schema),
             "  yes in " + difference->accepted_by,
             fmt::format("  no in {}, which has {}", difference->rejected_by, difference->reason)};
  }
  lines.insert(lines.end(), comparison.notes.begin(), comparison.notes.end());
  std::string text;
  for (const std::string& line : lines) text += printable(line) + '\n';
  return text;
}

std::string comparison_json(const Comparison& comparison) {
  boost::json::object json;
  json["format_version"] = kJsonFormatVersion;
  json["equivalent"] = !comparison.difference;
  if (const auto& difference = comparison.difference) {
    json["instance"] = to_json(difference->instance, comparison.schema);
    json["accepted_by"] = difference->accepted_by;
    json["rejected_by"] = difference->rejected_by;
    json["reason"] = difference->reason;
  }
  boost::json::array& notes = json["notes"].emplace_array();
  for (const std::string& note : comparison.notes) notes.emplace_back(note);
  return json_text(std::move(json));
}

}  // namespace querist
