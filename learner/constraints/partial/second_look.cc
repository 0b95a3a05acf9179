// One answer alone never makes a rule, nor keeps a simpler one out. What was asked as values is
// asked again as a rule, and the other way round. Two answers that clash are put back to the
// oracle.

#include "querist/learner/constraints/partial/second_look.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "querist/learner/constraints/partial/tuning.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/constraints/simplify.h"

namespace querist::partial {
namespace {

/// The values at which a condition only just holds.
std::vector<Value> limits_of(const ValueSet& values, const Feature& feature) {
  std::vector<Value> limits;
  for (const auto& [min, max] : values.intervals()) {
    if (!feature.is_ordered() || min > feature.min) limits.push_back(min);
    if (!feature.is_ordered() || max < feature.max) limits.push_back(max);
  }
  return limits;
}

/// Points that only just break `never`, and between them have each limit that no "no" has yet.
std::vector<Conjunction> corners_to_check(const Conjunction& never,
                                          const KnownCombinations& known) {
  std::vector<Conjunction> corners;
  Conjunction first = never;
  for (auto& [feature, values] : first.conditions) {
    values = ValueSet::of({limits_of(values, known.schema()[feature]).front()});
  }
  for (std::size_t place = 0; place < never.conditions.size(); ++place) {
    const std::size_t feature = never.conditions[place].feature;
    for (const Value limit : limits_of(never.conditions[place].matching, known.schema()[feature])) {
      const auto has_it = [&](const LabelledCombination& answer) {
        return answer.label == Label::kNegative && answer.put_as == PutAs::kSome &&
               has_single_values(answer.combination) && subsumes(never, answer.combination) &&
               values_in(answer.combination, feature)->min() == limit;
      };
      if (std::ranges::any_of(known.answers(), has_it)) continue;
      corners.push_back(with_values(first, place, ValueSet::of({limit})));
    }
  }
  return corners;
}

/// A point that only just breaks the relations of `never`, and its neighbour that does not. They
/// are in the middle of the ranges, unless `others` forbid that.
std::vector<Conjunction> points_at_the_border(const Conjunction& never, const Constraints& others,
                                              const Schema& schema) {
  std::vector<Value> middle;
  for (const Feature& feature : schema) middle.push_back(std::midpoint(feature.min, feature.max));
  ConstraintSolver solver(schema, others);
  const std::optional<Instance> found = solver.find_near(Instance(middle), never);
  if (!found) return {};
  const auto point_of = [&](const Instance& instance) {
    Assignment values;
    for (const std::size_t each : features_of(never)) values.push_back({each, instance[each]});
    return combination_of(values);
  };
  for (const std::size_t feature : never.relations.front().features()) {
    const auto breaks = [&](Value value) {
      return classify(never, found->with(feature, value)) == Label::kPositive;
    };
    for (const Value end : {schema[feature].max, schema[feature].min}) {
      if (breaks(end)) continue;
      const Value last = last_value_that((*found)[feature], end, breaks);
      std::vector<Conjunction> points{point_of(found->with(feature, last)),
                                      point_of(found->with(feature, last + (last < end ? 1 : -1)))};
      if (solver.allows(points[0]) && solver.allows(points[1])) return points;
    }
  }
  return {point_of(*found)};
}

/// `never` with a condition less, with a band made a limit, or joined with one of `others`.
std::vector<Conjunction> simpler_than(const Conjunction& never,
                                      const std::vector<Conjunction>& others,
                                      const Schema& schema) {
  std::vector<Conjunction> simpler;
  for (std::size_t place = 0; place < never.conditions.size(); ++place) {
    const auto& [feature, values] = never.conditions[place];
    const Feature& declared = schema[feature];
    simpler.push_back(with_values(never, place, ValueSet::all_of(declared)));
    if (declared.is_ordered() && values.min() > declared.min && values.max() < declared.max) {
      simpler.push_back(with_values(never, place, ValueSet::between(declared.min, values.max())));
      simpler.push_back(with_values(never, place, ValueSet::between(values.min(), declared.max)));
    }
    for (const Conjunction& other : others) {
      const ValueSet* theirs = values_in(other, feature);
      if (theirs == nullptr || other == never || with_values(never, place, *theirs) != other)
        continue;
      const ValueSet both = values | *theirs;
      simpler.push_back(with_values(
          never, place, declared.is_ordered() ? ValueSet::between(both.min(), both.max()) : both));
    }
  }
  return simpler;
}

/// `never` with one value more.
std::vector<Conjunction> one_wider_than(const Conjunction& never, const Schema& schema) {
  std::vector<Conjunction> wider;
  for (std::size_t place = 0; place < never.conditions.size(); ++place) {
    const auto& [feature, values] = never.conditions[place];
    ValueSet next = ValueSet::all_of(schema[feature]) - values;
    if (schema[feature].is_ordered())
      next = next & ValueSet::of({values.min() - 1, values.max() + 1});
    for (const Value value : next.values()) {
      wider.push_back(with_values(never, place, values | ValueSet::of({value})));
    }
  }
  return wider;
}

/// The same comparison with its sides swapped.
Relation mirrored(const Relation& relation) {
  constexpr std::array kMirrored = {Sign::kAtLeast, Sign::kBelow, Sign::kAtMost,
                                    Sign::kAbove,   Sign::kEqual, Sign::kUnequal};
  const auto sign = static_cast<std::size_t>(relation.sign);
  return sign < kMirrored.size() ? Relation{relation.right, kMirrored.at(sign), relation.left}
                                 : relation;
}

}  // namespace

std::optional<SecondLook::Check> SecondLook::confirmation_of(const Conjunction& never) const {
  if (known_.confirmations_of(never) > 0 || known_.was_put(never, PutAs::kRule))
    return std::nullopt;
  return Check{never, PutAs::kRule};
}

std::optional<SecondLook::Check> SecondLook::check_at_a_limit(const Conjunction& never) {
  if (known_.confirmations_of(never) != 1 || checked_at_limits_.contains(never))
    return std::nullopt;
  Constraints rest{known_.forbidden()};
  std::erase(rest.forbidden, never);
  Possibilities by_others(known_.schema(), rest);
  for (const Conjunction& point : never.relations.empty()
                                      ? corners_to_check(never, known_)
                                      : points_at_the_border(never, rest, known_.schema())) {
    if (!known_.was_put(point, PutAs::kSome) && by_others.allows(point) &&
        known_.answers_against(point) == 0) {
      return Check{point};
    }
  }
  checked_at_limits_.insert(never);
  return std::nullopt;
}

std::optional<SecondLook::Check> SecondLook::check_of_wider(const std::vector<Conjunction>& wider) {
  for (const Conjunction& each : wider) {
    const Conjunction never = normalised(each, known_.schema());
    if (!features_of(never).empty() && known_.answers_against(never) == 1 &&
        !known_.was_put(never, PutAs::kRule) && known_.is_worth_asking(never)) {
      return Check{never, PutAs::kRule};
    }
  }
  return std::nullopt;
}

// The rules that follow a slip on a relation are the steps of its staircase.
std::optional<SecondLook::Check> SecondLook::check_of_a_rejected_relation() const {
  for (const auto& [never, label, put_as] : known_.answers()) {
    if (label != Label::kPositive || never.relations.size() != 1) continue;
    const auto is_a_step = [&, &whole = never](const Conjunction& rule) {
      return forbids_all(whole, rule, known_.schema());
    };
    Conjunction reworded = never;
    reworded.relations = {mirrored(never.relations.front())};
    if (std::ranges::count_if(known_.forbidden(), is_a_step) > 1 &&
        known_.answers_against(never) == 1 && !known_.was_put(reworded, PutAs::kRule)) {
      return Check{reworded, PutAs::kRule};
    }
  }
  return std::nullopt;
}

std::optional<SecondLook::Check> SecondLook::urgent_check() {
  const std::vector<Conjunction>& rules = known_.forbidden();
  const auto unconfirmed = std::ranges::count_if(
      rules, [&](const Conjunction& never) { return confirmation_of(never).has_value(); });
  for (const Conjunction& never : rules) {
    if (known_.is_avoided(never)) continue;
    if (auto check = confirmation_of(never); check && unconfirmed <= kMostConfirmedAtOnce)
      return check;
    if (auto check = check_at_a_limit(never)) return check;
  }
  for (const Conjunction& never : rules) {
    if (known_.confirmations_of(never) != 1) continue;
    // Where a "yes" was a slip, the rule that it cuts comes in pieces.
    std::vector<Conjunction> simpler = simpler_than(never, rules, known_.schema());
    std::erase_if(simpler, [&](const Conjunction& each) {
      const Conjunction wider = normalised(each, known_.schema());
      return features_of(wider).size() < 3 &&
             std::ranges::count_if(
                 rules, [&](const Conjunction& rule) { return subsumes(wider, rule); }) < 2;
    });
    if (auto check = check_of_wider(simpler)) return check;
  }
  return check_of_a_rejected_relation();
}

std::optional<SecondLook::Check> SecondLook::last_check() {
  const Schema& schema = known_.schema();
  const std::vector<Conjunction> rules =
      forbidden_by(simplified(annotated({known_.forbidden()}, true), schema)).forbidden;
  for (const Conjunction& never : rules) {
    if (known_.is_avoided(never)) continue;
    if (auto check = check_of_wider(simpler_than(never, rules, schema))) return check;
    if (auto check = check_of_wider(one_wider_than(never, schema))) return check;
    if (auto check = confirmation_of(never)) return check;
  }
  return std::nullopt;
}

}  // namespace querist::partial
