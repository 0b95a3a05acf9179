#include "querist/formats/notation/conditions.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "querist/formats/steps.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"

namespace querist::notation {
namespace {

std::string_view mirrored(std::string_view sign) {
  if (is_one_of(sign, {"<=", "≤"})) return ">=";
  if (is_one_of(sign, {">=", "≥"})) return "<=";
  if (sign == "<") return ">";
  return sign == ">" ? "<" : sign;
}

ValueSet numbers_within(const Statement& statement, const Feature& of, std::string_view sign,
                        std::string_view text) {
  constexpr Value kBeyond = limits::kInteger + 1;
  if (text.empty()) statement.fail("a value is missing");
  const std::string name = statement.name(text);
  std::optional<Value> number = number_in<Value>(name);
  if (!number) number = integer_in(name);
  if (!number) {
    statement.fail(fmt::format("{} is neither a whole number nor a feature to compare {} with{}",
                               shown(name), shown(of.name), arithmetic_hint(name)));
  }
  const Value bound = std::clamp(*number, -kBeyond, kBeyond);
  const Value gap = sign == "<" || sign == ">" ? 1 : 0;
  return ValueNumbers(of).values_within(is_one_of(sign, {"<", "<=", "≤"})
                                            ? Interval{-kBeyond, bound - gap}
                                            : Interval{bound + gap, kBeyond});
}

}  // namespace

std::vector<Piece> sides_of_comparison(const Statement& statement, std::string_view text) {
  std::vector<Piece> parts =
      statement.split(text, {"<=", "≤", ">=", "≥", "!=", "≠", "<>", "==", "=", "<", ">"});
  if (parts.size() == 1) parts = statement.split(text, {"∈", "∉", "not in", "in"});
  if (parts.size() == 1) parts = statement.split(text, {"is not", "is"}, 2);
  return parts;
}

Condition ConditionReader::read(const Statement& statement, std::string_view text) {
  if (declarations_.find(text)) return boolean_condition(statement, text);
  const std::vector<Piece> parts = sides_of_comparison(statement, text);
  if (parts.size() == 1) return boolean_condition(statement, text);
  if (parts.size() > 3) statement.fail(shown(text) + " is more than one condition; put & between");
  if (declarations_.schema().empty() || may_add_) {
    statement.fail(shown(text) + " needs its feature declared, as in `Sky: Sunny, Rainy`");
  }
  const bool is_value_first = parts.size() == 3 || (!declarations_.find(parts[0].text) &&
                                                    declarations_.find(parts[1].text));
  const std::size_t place = declarations_.require(statement, parts[is_value_first ? 1 : 0].text);
  ValueSet allowed = ValueSet::all_of(declarations_.schema()[place]);
  if (is_value_first) {
    allowed = compared(statement, place, mirrored(parts[0].separator), parts[0].text);
  }
  if (!is_value_first || parts.size() == 3) {
    const std::string_view sign = parts[parts.size() - 2].separator;
    allowed = allowed & compared(statement, place, sign, parts.back().text);
  }
  return {place, allowed};
}

Condition ConditionReader::boolean_condition(const Statement& statement, std::string_view name) {
  if (!declarations_.find(name)) {
    const std::string typed = statement.name(name);
    if (auto scaled = meaning_of(typed, declarations_.schema())) return std::move(*scaled);
    for (const Feature& feature : declarations_.schema()) {
      if (std::ranges::find(feature.values, typed) == feature.values.end()) continue;
      statement.fail(
          fmt::format("{0} is not a feature, but a value; write `{1} = {2}`, or list "
                      "several as `{1} = [{2}, ...]`",
                      shown(typed), quoted_name(feature.name), quoted_name(typed)));
    }
  }
  const std::size_t place = may_add_ ? declarations_.find_or_add(statement, name)
                                     : declarations_.require(statement, name);
  const Feature& named = declarations_.schema()[place];
  if (named.kind != FeatureKind::kBoolean) {
    statement.fail(fmt::format("{0} is not Boolean; give it a value, as in `{0} = {1}`",
                               quoted_name(named.name), named.value_name(named.min)));
  }
  return {place, ValueSet::between(1, 1)};
}

ValueSet ConditionReader::compared(const Statement& statement, std::size_t place,
                                   std::string_view sign, std::string_view text) {
  const Feature& of = declarations_.schema()[place];
  if (is_one_of(sign, {"=", "==", "∈", "in", "is"})) return listed(statement, place, text);
  if (is_one_of(sign, {"!=", "≠", "<>", "∉", "not in", "is not"})) {
    return ValueSet::all_of(of) - listed(statement, place, text);
  }
  if (of.kind != FeatureKind::kOrdinal && of.is_numeric()) {
    if (!decimal_in(text) && declarations_.find(text)) {
      statement.fail("only a constraint can compare a feature with a feature");
    }
    return numbers_within(statement, of, sign, text);
  }
  if (!of.is_ordered()) {
    statement.fail(shown(of.name) + " has no order; declare its values as `low < high`");
  }
  if (const auto real = decimal_in(text)) {  // It may lie between two steps.
    const bool is_upper = is_one_of(sign, {"<", "<=", "≤"});
    if (const auto below = numbers_below(of, *real, is_one_of(sign, {"<=", "≤", ">"})))
      return is_upper ? *below : ValueSet::all_of(of) - *below;
  }
  const Value bound = value(statement, place, text);
  if (sign == "<") return ValueSet::between(of.min, bound - 1);
  if (sign == ">") return ValueSet::between(bound + 1, of.max);
  return is_one_of(sign, {"<=", "≤"}) ? ValueSet::between(of.min, bound)
                                      : ValueSet::between(bound, of.max);
}

ValueSet ConditionReader::listed(const Statement& statement, std::size_t place,
                                 std::string_view text) {
  const Feature& of = declarations_.schema()[place];
  if (text == "?") return ValueSet::all_of(of);
  text = unbracketed(text, statement.parentheses_group ? "[{(" : "[{");
  std::vector<Value> singles;
  ValueSet ranges;
  for (const Piece& piece : statement.split(text, {",", "|", "∨", "or"})) {
    const std::vector<Piece> ends = statement.split(piece.text, {"...", "..", "…"});
    if (!of.is_ordered() || ends.size() != 2) {
      singles.push_back(value(statement, place, piece.text));
      continue;
    }
    const Value min = value(statement, place, ends[0].text);
    const Value max = value(statement, place, ends[1].text);
    if (min > max) {
      statement.fail(fmt::format("a range goes upwards: write {}..{}", ends[1].text, ends[0].text));
    }
    ranges = ranges | ValueSet::between(min, max);
  }
  return ranges | ValueSet::of(singles);
}

Value ConditionReader::value(const Statement& statement, std::size_t place,
                             std::string_view piece) {
  if (piece.empty()) statement.fail("a value is missing");
  const ValueNames& names = names_.try_emplace(place, declarations_.schema()[place]).first->second;
  const std::string name = statement.name(piece);
  const std::optional<Value> found = names.find(name);
  if (!found) statement.fail(names.complaint(name));
  return *found;
}

}  // namespace querist::notation
