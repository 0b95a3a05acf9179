#include "querist/learner/constraints/relations/walk.h"

#include <array>
#include <numeric>

namespace querist::constraints {

Value telling_value(Inquiry& inquiry, const Instance& instance, std::size_t feature) {
  Random& random = inquiry.random;
  const Feature& declared = inquiry.schema[feature];
  const FeatureNumbers& numbers = inquiry.cases.numbers;
  const Value any = random.between(declared.min, declared.max);
  const std::uint64_t way = random.below(8);
  if (!numbers.has(feature)) return any;
  const ValueNumbers& own = numbers.of[feature];
  const auto value_for = [&](Value number) {
    const ValueSet values = own.values_within({number, number});
    return values.empty() ? any : values.min();
  };
  if (way < 3)
    return std::array{declared.min, declared.max, value_for(numbers.ranges[feature].min)}[way];
  if (way < 5) {
    const std::vector<Value>& round = numbers.round[feature];
    return round.empty() ? any : round[random.below(round.size())];
  }
  const std::size_t other = numbers.features[random.below(numbers.features.size())];
  const Value number = numbers.of[other].at(instance[other]).value_or(0);
  if (way < 7) return value_for(number + (other == feature ? (way == 5 ? 1 : -1) : 0));
  const Value target = own.at(any).value_or(0);
  if (number <= 0 || target <= 0) return any;
  return value_for(target >= number ? target / number * number : std::gcd(target, number));
}

bool is_beside_border(const Conjunction& never, const Instance& instance, const Schema& schema) {
  const bool is_covered = covers(never, instance);
  const Scope features =
      never.relations.empty() ? features_of(never) : never.relations.front().features();
  for (const std::size_t feature : features) {
    for (const Value value : {instance[feature] - 1, instance[feature] + 1}) {
      if (schema[feature].is_ordered() && schema[feature].has(value) &&
          covers(never, instance.with(feature, value)) != is_covered)
        return true;
    }
  }
  return false;
}

BorderWalk::BorderWalk(Inquiry& inquiry,
                       const std::function<bool(Causes::Id, const Cause&)>& is_own)
    : inquiry_(inquiry), others_on_(inquiry.schema.size()) {
  for (const Conjunction& never : inquiry.background.forbidden) others_.push_back(&never);
  for (const auto& [id, cause] : inquiry.causes.all())
    (is_own(id, cause) ? own_ : others_).push_back(&cause.likeliest());
  for (const Conjunction* never : others_) {
    for (const std::size_t feature : features_of(*never)) others_on_[feature].push_back(never);
  }
}

std::size_t BorderWalk::trespasses(const Instance& instance) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      others_, [&](const Conjunction* never) { return covers(*never, instance); }));
}

bool BorderWalk::is_inside(const Instance& instance) const {
  return own_.empty() || std::ranges::any_of(own_, [&](const Conjunction* never) {
           return covers(*never, instance);
         });
}

bool BorderWalk::fits(const Instance& instance) const {
  return is_inside(instance) && trespasses(instance) == 0;
}

bool BorderWalk::fits_after_change(const Instance& instance, std::size_t feature) const {
  return is_inside(instance) && std::ranges::none_of(others_on_[feature], [&](const auto* never) {
           return covers(*never, instance);
         });
}

std::optional<Instance> BorderWalk::start() {
  if (own_.empty()) return inquiry_.any_positive();
  const std::vector<RefusedCase>& refusals = inquiry_.cases.refusals;
  const std::size_t offset = inquiry_.random.below(refusals.size() + 1);
  for (std::size_t i = 0; i < refusals.size(); ++i) {
    const Instance& refusal = refusals[(i + offset) % refusals.size()].instance;
    if (fits(refusal)) return refusal;
  }
  return std::nullopt;
}

std::optional<Instance> BorderWalk::repaired(Instance instance, const Scope& kept) {
  constexpr int kChanges = 12;
  for (int change = 0; change < kChanges; ++change) {
    const auto broken = std::ranges::find_if(
        others_, [&](const Conjunction* never) { return covers(*never, instance); });
    if (broken == others_.end()) return instance;
    Scope free;
    std::ranges::set_difference(features_of(**broken), kept, std::back_inserter(free));
    if (free.empty()) break;
    const std::size_t feature = free[inquiry_.random.below(free.size())];
    instance = instance.with(feature, telling_value(inquiry_, instance, feature));
  }
  return std::nullopt;
}

Instance BorderWalk::scattered(Instance instance, double telling_share) {
  constexpr int kDraws = 6;
  Random& random = inquiry_.random;
  std::vector<std::size_t> order(instance.size());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  for (const std::size_t feature : order) {
    const Feature& declared = inquiry_.schema[feature];
    for (int draw = 0; draw < kDraws; ++draw) {
      Instance next = instance.with(feature, draw > 2 || random.chance(telling_share)
                                                 ? telling_value(inquiry_, instance, feature)
                                                 : random.between(declared.min, declared.max));
      if (!fits_after_change(next, feature)) continue;
      instance = std::move(next);
      break;
    }
  }
  return instance;
}

std::optional<Instance> BorderWalk::at_a_border(const Instance& instance, std::size_t feature) {
  constexpr int kDraws = 12;
  const auto is_within = [&](Value value) {
    const Instance moved = instance.with(feature, value);
    return own_.empty() ? fits_after_change(moved, feature) : is_inside(moved);
  };
  for (int draw = 0; draw < kDraws; ++draw) {
    Value in = instance[feature];
    Value out = telling_value(inquiry_, instance, feature);
    if (is_within(out)) continue;
    while (std::midpoint(in, out) != in) {
      const Value middle = std::midpoint(in, out);
      (is_within(middle) ? in : out) = middle;
    }
    if (Instance last = instance.with(feature, in); fits_after_change(last, feature)) return last;
  }
  return std::nullopt;
}

}  // namespace querist::constraints
