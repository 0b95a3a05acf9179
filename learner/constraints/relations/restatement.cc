#include "querist/learner/constraints/relations/restatement.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "querist/logic/constraints/solver.h"

namespace querist::constraints {
namespace {

/// With fewer names, the constraints say it as well, and more tools can read them.
constexpr std::size_t kLeastNamesCompared = 3;

Conjunction without_condition(Conjunction never, std::size_t place) {
  never.conditions.erase(never.conditions.begin() + static_cast<std::ptrdiff_t>(place));
  return never;
}

bool is_single_inner_values(const Condition& condition, const Schema& schema) {
  const Feature& feature = schema[condition.feature];
  return feature.is_ordered() &&
         condition.matching.count() == condition.matching.intervals().size() &&
         condition.matching.min() > feature.min && condition.matching.max() < feature.max;
}

/// A guard and two features.
using NamePair = std::tuple<Conjunction, std::size_t, std::size_t>;

std::map<NamePair, std::vector<std::size_t>> by_pairs_of_names(
    const std::vector<Constraint>& constraints, const Schema& schema) {
  std::map<NamePair, std::vector<std::size_t>> groups;
  for (std::size_t place = 0; place < constraints.size(); ++place) {
    const Conjunction& never = constraints[place].never;
    for (std::size_t j = 0; j < never.conditions.size() && never.relations.empty(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const std::size_t a = never.conditions[i].feature;
        const std::size_t b = never.conditions[j].feature;
        if (schema[a].values.size() >= kLeastNamesCompared &&
            std::ranges::is_permutation(schema[a].values, schema[b].values))
          groups[{without_condition(without_condition(never, j), i), a, b}].push_back(place);
      }
    }
  }
  return groups;
}

}  // namespace

void join_single_values(std::vector<Constraint>& constraints, const Schema& schema) {
  std::map<std::pair<Conjunction, std::size_t>, std::size_t> first_with;
  for (std::size_t place = 0; place < constraints.size(); ++place) {
    Constraint& constraint = constraints[place];
    const std::vector<Condition>& conditions = constraint.never.conditions;
    const auto single = std::ranges::find_if(
        conditions, [&](const Condition& each) { return is_single_inner_values(each, schema); });
    if (single == conditions.end()) continue;
    const auto i = static_cast<std::size_t>(single - conditions.begin());
    const auto [first, is_new] =
        first_with.try_emplace({without_condition(constraint.never, i), single->feature}, place);
    if (is_new) continue;
    Constraint& joined = constraints[first->second];
    joined.never.conditions[i].matching = joined.never.conditions[i].matching | single->matching;
    joined.certain = joined.certain && constraint.certain;
    constraint.never = Conjunction::nothing();
  }
  std::erase_if(constraints, [](const Constraint& each) { return each.never.empty; });
}

void state_equalities(std::vector<Constraint>& constraints, const Schema& schema) {
  for (const auto& [pair, places] : by_pairs_of_names(constraints, schema)) {
    const auto& [guard, a, b] = pair;
    const auto is_gone = [&](std::size_t i) {
      return constraints[i].never.empty || !constraints[i].never.relations.empty();
    };
    if (places.size() < kLeastNamesCompared || std::ranges::any_of(places, is_gone)) continue;
    // One slice of a larger pattern on the two features reads no better as a relation.
    const auto is_on_both = [both = std::vector{a, b}](const Constraint& each) {
      return std::ranges::includes(features_of(each.never), both);
    };
    if (std::ranges::count_if(constraints, is_on_both) > std::ssize(places)) continue;
    Constraints spelt_out;
    for (const std::size_t i : places) spelt_out.forbidden.push_back(constraints[i].never);
    for (const Sign sign : {Sign::kUnequal, Sign::kEqual}) {
      const std::optional<Relation> relation = Relation::between(a, sign, b, schema);
      if (!relation || find_difference(spelt_out, {{breach_of(*relation, guard)}}, schema))
        continue;
      Constraint& first = constraints[places.front()];
      for (const std::size_t i : places) {
        first.certain = first.certain && constraints[i].certain;
        constraints[i].never = Conjunction::nothing();
      }
      first.never = breach_of(*relation, guard);
    }
  }
  std::erase_if(constraints, [](const Constraint& each) { return each.never.empty; });
}

}  // namespace querist::constraints
