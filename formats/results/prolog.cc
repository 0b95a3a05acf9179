#include "querist/formats/results/prolog.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "querist/formats/results/exports.h"
#include "querist/formats/values.h"
#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/constraints/relation_text.h"
#include "querist/system/text.h"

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

/// Prolog tells 1 from 1.0, and reads 3.10 as 3.1. So a value that is a number has each spelling
/// that no other value has, and is understood as an atom too.
class PrologSpellings {
 public:
  explicit PrologSpellings(const Feature& feature) : feature_(feature) {
    for (const std::string& name : feature.values) {
      if (is_plain_number(name)) ++namesakes_[loose_spelling(name)];
    }
  }

  [[nodiscard]] std::vector<std::string> of(Value value) const {
    const std::string name = feature_.value_name(value);
    if (!is_plain_number(name)) return {atom(name)};
    const std::string number = loose_spelling(name);
    const bool is_whole = integer_in(name).has_value();
    const auto alike = namesakes_.find(number);
    if (alike != namesakes_.end() && alike->second > 1) {
      const bool is_own = name == number || (is_whole && name == number + ".0");
      return is_own ? std::vector{name, atom(name)} : std::vector{atom(name)};
    }
    if (!is_whole) return {name, atom(name)};
    return {name, name == number ? number + ".0" : number, atom(name)};
  }

 private:
  const Feature& feature_;
  std::map<std::string, int> namesakes_;
};

/// Goals for one relation. Each variable that they bind has a number of its own in the clause.
class RelationGoals {
 public:
  RelationGoals(const Schema& schema, std::vector<std::string>& goals)
      : schema_(schema), goals_(goals) {}

  void add(const Relation& relation) {
    constexpr std::array<std::string_view, 6> kSigns = {"=<", ">", ">=", "<", "=:=", "=\\="};
    const std::string left = side(relation.left);
    if (has_right_side(relation.sign)) {
      const std::string right = side(relation.right);
      goals_.push_back(fmt::format("\n  {} {} {}", left,
                                   kSigns.at(static_cast<std::size_t>(relation.sign)), right));
      return;
    }
    goals_.push_back(fmt::format("\n  N{0} is {1}, {2}(N{0} > 0, N{0} /\\ (N{0} - 1) =:= 0)",
                                 goals_.size(), left,
                                 relation.sign == Sign::kPowerOfTwo ? "" : "\\+ "));
  }

 private:
  std::string side(const Expression& whole) {
    return infix_text(whole, [this](const Expression& part) -> std::optional<std::string> {
      if (part.is_feature()) return number_of(part);
      if (part.kind() != Expression::Kind::kRemainder) return std::nullopt;
      const std::string x = side(part.left());
      const std::string y = side(part.right());
      if (always_has(part.right(), Sign::kUnequal)) return fmt::format("(({}) mod ({}))", x, y);
      goals_.push_back(fmt::format("\n  ({2} =:= 0 -> N{0} is {1} ; N{0} is ({1}) mod ({2}))",
                                   goals_.size(), x, y));
      return fmt::format("N{}", goals_.size() - 1);
    });
  }

  std::string number_of(const Expression& part) {
    const auto [known, is_new] =
        variables_.try_emplace(part.feature(), fmt::format("N{}", goals_.size()));
    const std::string& number = known->second;
    if (!is_new) return number;
    const Feature& feature = schema_[part.feature()];
    if (feature.kind == FeatureKind::kInteger) {
      goals_.push_back(
          fmt::format("\n  value(X, {0}, {1}), integer({1})", atom(feature.name), number));
      return number;
    }
    const PrologSpellings spellings(feature);
    std::vector<std::string> pairs;
    for (const Value value : part.numbers().with_numbers().values()) {
      for (const std::string& spelling : spellings.of(value)) {
        pairs.push_back(fmt::format("{} - {}", spelling, part.numbers().at(value).value_or(0)));
      }
    }
    goals_.push_back(fmt::format("\n  value(X, {0}, W{1}), memberchk(W{1} - {2}, [{3}])",
                                 atom(feature.name), goals_.size(), number, joined(pairs, ", ")));
    return number;
  }

  const Schema& schema_;
  std::vector<std::string>& goals_;
  std::map<std::size_t, std::string> variables_;
};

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

std::string test_of(const std::string& variable, const ValueSet& allowed, const Feature& feature) {
  std::vector<std::string> options;
  if (feature.kind == FeatureKind::kInteger) {
    const std::string is_number = "integer(" + variable + "), ";
    for (const auto& [min, max] : stretches_of(allowed, feature)) {
      options.push_back(feature.number_of(min)
                            ? fmt::format("{}between({}, {}, {})", is_number, min, max, variable)
                            : variable + " == " + atom(feature.value_name(min)));
    }
    return options.size() == 1 ? options[0] : "(" + joined(options, " ; ") + ")";
  }
  const PrologSpellings spellings(feature);
  for (const Value value : allowed.values()) options.push_back(joined(spellings.of(value), ", "));
  return fmt::format("memberchk({}, [{}])", variable, joined(options, ", "));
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
  for (const Relation& relation : conjunction.relations) RelationGoals(schema, goals).add(relation);
  return goals;
}

std::string file_of(const Result& result, const std::string& program) {
  return ":- encoding(utf8).\n" + comment_on(result, "%") + program;
}

}  // namespace querist::results::prolog
