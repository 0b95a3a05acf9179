#include <fmt/core.h>

#include <boost/json/value.hpp>

#include "querist/formats/comparison.h"
#include "querist/formats/json.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist {

std::string comparison_text(const Comparison& comparison) {
  std::vector<std::string> lines = {"equivalent"};
  if (const auto& difference = comparison.difference) {
    lines = {"different on " + to_text(difference->instance, comparison.schema),
             "  yes in " + difference->accepted_by,
             fmt::format("  no in {}, which has {}", difference->rejected_by, difference->reason)};
  }
  for (const Comparison::Side* side : {&comparison.first, &comparison.second}) {
    if (side->own.empty()) continue;
    lines.push_back(
        fmt::format("{} that only {} has:", counted(side->own.size(), "constraint"), side->path));
    for (const Constraint& each : side->own) {
      lines.push_back("  " + phrase_of(each.never, comparison.schema));
      if (!each.reason.empty()) lines.push_back("    " + each.reason);
    }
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
  json["only_in_first"] = to_json(comparison.first.own, comparison.schema);
  json["only_in_second"] = to_json(comparison.second.own, comparison.schema);
  boost::json::array& notes = json["notes"].emplace_array();
  for (const std::string& note : comparison.notes) notes.emplace_back(note);
  return json_text(std::move(json));
}

}  // namespace querist
