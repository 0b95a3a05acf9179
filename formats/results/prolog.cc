#include "querist/formats/results/prolog.h"

#include <fmt/core.h>

#include "querist/formats/results/exports.h"
#include "querist/formats/text.h"

namespace querist::results::prolog {

std::string atom(std::string_view name) {
  std::string text = "'";
  for (const char c : name) {
    if (c == '\'' || c == '\\') text += '\\';
    const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7f';
    text += is_control ? fmt::format("\\x{:x}\\", static_cast<int>(c)) : std::string(1, c);
  }
  return text + '\'';
}

std::string clause(const std::string& head, const std::vector<std::string>& body) {
  return body.empty() ? head + ".\n" : fmt::format("{} :- {}.\n", head, joined(body, ", "));
}

std::string test_of(const std::string& variable, const ValueSet& allowed, const Feature& feature) {
  std::vector<std::string> options;
  if (feature.kind == FeatureKind::kInteger) {
    for (const auto& [min, max] : allowed.intervals()) {
      options.push_back(fmt::format("between({}, {}, {})", min, max, variable));
    }
    return options.size() == 1 ? options[0] : "(" + joined(options, " ; ") + ")";
  }
  for (const Value value : allowed.values()) options.push_back(atom(feature.value_name(value)));
  return fmt::format("memberchk({}, [{}])", variable, joined(options, ", "));
}

std::string file_of(const Result& result, const std::string& program) {
  return ":- encoding(utf8).\n" + comment_on(result, "%") + program;
}

}  // namespace querist::results::prolog
