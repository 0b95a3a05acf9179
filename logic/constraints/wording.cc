#include "querist/logic/constraints/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "querist/logic/constraints/relation_text.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

/// An option such as `-std=c99` reads best as it is typed, so only what would blur a sentence is
/// put in quotes.
std::string name_in_prose(const std::string& name) {
  const auto blurs = [](unsigned char c) { return c <= ' ' || c == ',' || c == '"'; };
  return name.empty() || std::ranges::any_of(name, blurs) ? quoted_name(name) : name;
}

bool is_one_sided(const Condition& condition, const Feature& feature) {
  const ValueSet& values = condition.matching;
  return feature.is_ordered() && values.intervals().size() == 1 && values.count() > 1 &&
         values.min() >= feature.lowest() &&
         (values.min() == feature.lowest() || values.max() == feature.max);
}

bool reads_as_missing(const Condition& condition, const Feature& feature) {
  const ValueSet others = ValueSet::all_of(feature) - condition.matching;
  if (feature.kind == FeatureKind::kBoolean) return others.contains(1);
  if (feature.is_ordered()) {
    return stretches_of(others, feature).size() <
               stretches_of(condition.matching, feature).size() ||
           (others.count() == 1 && condition.matching.count() > 1 && others.min() != feature.min);
  }
  return others.count() < condition.matching.count();
}

Condition opposite_of(const Condition& condition, const Schema& schema) {
  return {condition.feature, ValueSet::all_of(schema[condition.feature]) - condition.matching};
}

}  // namespace

std::string phrase_of(const Condition& condition, const Schema& schema) {
  const Feature& feature = schema[condition.feature];
  const ValueSet& values = condition.matching;
  const std::string name = name_in_prose(feature.name);
  const auto value = [&](Value v) { return name_in_prose(feature.value_name(v)); };
  if (feature.kind == FeatureKind::kBoolean) {
    if (values.count() == 2) return name + " on or off";
    return values.contains(1) ? name : "no " + name;
  }
  if (is_one_sided(condition, feature) && values.count() < feature.value_count()) {
    return values.max() != feature.max ? fmt::format("{} <= {}", name, value(values.max()))
                                       : fmt::format("{} >= {}", name, value(values.min()));
  }
  return fmt::format("{} = {}", name, fmt::join(value_parts(values, feature, "..", value), " or "));
}

std::string brief_phrase_of(const Condition& condition, const Schema& schema) {
  constexpr std::size_t kMostStretches = 20;
  constexpr std::size_t kShown = 4;
  const std::vector<Interval>& all = condition.matching.intervals();
  if (all.size() <= kMostStretches) return phrase_of(condition, schema);
  const ValueSet shown = ValueSet::merging({all.begin(), all.begin() + kShown});
  return fmt::format("{} or {} more values", phrase_of(Condition{condition.feature, shown}, schema),
                     condition.matching.count() - shown.count());
}

std::string phrase_of(const Relation& relation, const Schema& schema) {
  const auto words = [&](const Expression& side) {
    return infix_text(side, [&](const Expression& part) {
      return part.is_feature() ? std::optional(name_in_prose(schema[part.feature()].name))
                               : std::nullopt;
    });
  };
  const auto& [left, sign, right] = relation;
  if (!has_right_side(sign)) return fmt::format("{} {}", words(left), symbol_of(sign));
  if ((sign == Sign::kEqual || sign == Sign::kUnequal) &&
      left.kind() == Expression::Kind::kRemainder && right == Expression(0)) {
    return fmt::format("{} is {}a multiple of {}", words(left.left()),
                       sign == Sign::kEqual ? "" : "not ", words(left.right()));
  }
  constexpr std::array<std::string_view, 6> kVerbs = {
      "is at most", "is more than", "is at least", "is less than", "equals", "differs from"};
  return fmt::format("{} {} {}", words(left), kVerbs.at(static_cast<std::size_t>(sign)),
                     words(right));
}

std::string phrase_of(const std::vector<Condition>& conditions, const Schema& schema,
                      const std::string& last_word) {
  std::vector<std::string> phrases;
  for (const Condition& each : conditions) phrases.push_back(phrase_of(each, schema));
  return listed(phrases, last_word);
}

Requirement requirement_of(const Conjunction& never, const Schema& schema) {
  Requirement requirement;
  for (const Condition& condition : never.conditions) {
    if (reads_as_missing(condition, schema[condition.feature])) {
      requirement.needed.push_back(opposite_of(condition, schema));
    } else {
      requirement.chosen.push_back(condition);
    }
  }
  // "Staple only with Copies <= 9" says what to do, and "not with Copies >= 10" does not.
  std::vector<Condition>& chosen = requirement.chosen;
  const auto is_bound = [&](const Condition& c) { return is_one_sided(c, schema[c.feature]); };
  if (chosen.size() == 2 && requirement.needed.empty() &&
      std::ranges::count_if(chosen, is_bound) == 1) {
    const auto bound = std::ranges::find_if(chosen, is_bound);
    requirement.needed.push_back(opposite_of(*bound, schema));
    chosen.erase(bound);
  }
  return requirement;
}

std::string phrase_of(const Conjunction& never, const Schema& schema) {
  if (never.empty) return "nothing is forbidden";
  if (!never.relations.empty()) {
    std::vector<std::string> ways;
    for (const Relation& each : never.relations) ways.push_back(phrase_of(each.negated(), schema));
    const std::string guard = phrase_of(never.conditions, schema, "and");
    return fmt::format("{}{}", guard.empty() ? "" : "with " + guard + ", ",
                       fmt::join(ways, ", or "));
  }
  if (never.conditions.empty()) return "nothing works";
  const auto [chosen, needed] = requirement_of(never, schema);
  const std::string alternatives = phrase_of(needed, schema, "");
  if (chosen.empty()) {
    return needed.size() == 1 ? alternatives + " is always needed"
                              : "always needs one of " + alternatives;
  }
  const std::string first = phrase_of(chosen.front(), schema);
  const std::string others = phrase_of({chosen.begin() + 1, chosen.end()}, schema, "and");
  if (needed.empty()) {
    if (chosen.size() == 1) return first + " never works";
    if (chosen.size() == 2) return first + " does not go with " + others;
    return "never all of " + phrase_of(chosen, schema, "and");
  }
  const std::string subject = chosen.size() == 1 ? first : first + " together with " + others;
  if (needed.size() > 1) return subject + " needs one of " + alternatives;
  return subject + (chosen.size() == 1 ? " only with " : " needs ") + alternatives;
}

}  // namespace querist
