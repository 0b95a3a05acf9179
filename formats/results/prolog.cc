#include "querist/formats/results/prolog.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/results/exports.h"
#include "querist/formats/text.h"

namespace querist::results::prolog {
namespace {

/// `1.5` and `-3` are numbers as they stand, but `007` and `1e3` would not come back the same.
bool is_plain_number(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::vector<std::string> sides = trimmed_parts(text, '.');
  return text.find_first_not_of("0123456789.") == std::string_view::npos && sides.size() <= 2 &&
         !text.empty() && std::ranges::none_of(sides, &std::string::empty) &&
         (sides.front() == "0" || !text.starts_with('0'));
}

std::string test_of(const std::string& variable, const ValueSet& allowed, const Feature& feature) {
  std::vector<std::string> options;
  if (feature.kind == FeatureKind::kInteger) {
    for (const auto& [min, max] : allowed.intervals()) {
      options.push_back(fmt::format("between({}, {}, {})", min, max, variable));
    }
    return options.size() == 1 ? options[0] : "(" + joined(options, " ; ") + ")";
  }
  for (const Value value : allowed.values()) {
    const std::string name = feature.value_name(value);
    // A program that asserts a number as an atom is understood too.
    if (is_plain_number(name)) options.push_back(name);
    options.push_back(atom(name));
  }
  return fmt::format("memberchk({}, [{}])", variable, joined(options, ", "));
}

}  // namespace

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

std::vector<std::string> goals_of(const Conjunction& conjunction, const Schema& schema) {
  std::vector<std::string> goals;
  if (conjunction.empty) goals.emplace_back("fail");
  for (const auto& [place, allowed] : conjunction.conditions) {
    const std::string variable = fmt::format("V{}", place + 1);
    goals.push_back(fmt::format("\n  value(X, {}, {}), {}", atom(schema[place].name), variable,
                                test_of(variable, allowed, schema[place])));
  }
  return goals;
}

std::string file_of(const Result& result, const std::string& program) {
  return ":- encoding(utf8).\n" + comment_on(result, "%") + program;
}

}  // namespace querist::results::prolog
