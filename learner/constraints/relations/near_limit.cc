// The values that a product takes lie far apart on any one line, so this bisects many lines. A
// solver would be exact, but takes seconds to find three numbers with a given product.
#include "querist/learner/constraints/relations/near_limit.h"

#include <numeric>

#include "querist/learner/constraints/relations/walk.h"

namespace querist {

std::optional<Instance> nearest_to_the_limit(Inquiry& inquiry, Causes::Id id) {
  constexpr int kLines = 30'000;
  const Cause& cause = inquiry.causes.all().at(id);
  const TermLimit& limit = *cause.suspicion.suspects().front().limit;
  if (limit.possible.min == limit.possible.max) return std::nullopt;
  BorderWalk walk(inquiry, [id](Causes::Id other, const Cause&) { return other == id; });
  std::vector<Value> values = inquiry.cases.refusals[cause.refusals.back()].instance.values();
  const auto measure_with = [&](std::size_t feature, Value value) {
    values[feature] = value;
    return limit.term.measure(values, inquiry.cases.numbers);
  };
  std::optional<Instance> best;
  Value nearest = NumberTerm::kAlways;
  const auto consider = [&](std::size_t feature, Value value) {
    const Value measure = measure_with(feature, value);
    if (measure <= limit.possible.min || measure > limit.possible.max) return;
    const Value distance = std::max(measure - limit.likeliest - 1, limit.likeliest - measure);
    if (distance >= nearest) return;
    std::optional<Instance> instance =
        walk.repaired(Instance(values), features_of(cause.likeliest()));
    if (!instance || !covers({cause.likeliest().conditions}, *instance) ||
        !inquiry.is_new(*instance))
      return;
    nearest = distance;
    best = std::move(instance);
  };
  const Scope& features = limit.term.features;
  double lines = 0;
  double combinations = 1;
  for (const std::size_t f : features)
    combinations *= static_cast<double>(inquiry.schema[f].value_count());
  for (const std::size_t f : features)
    lines += 4 * combinations / static_cast<double>(inquiry.schema[f].value_count());
  for (int line = 0; line < std::min<double>(lines, kLines) && nearest > 0; ++line) {
    for (const std::size_t f : features)
      values[f] = inquiry.random.between(inquiry.schema[f].min, inquiry.schema[f].max);
    const std::size_t feature = features[inquiry.random.below(features.size())];
    Value low = inquiry.schema[feature].min;
    Value high = inquiry.schema[feature].max;
    const bool rises = measure_with(feature, high) > limit.likeliest;
    while (high - low > 1) {
      const Value middle = std::midpoint(low, high);
      ((measure_with(feature, middle) > limit.likeliest) == rises ? high : low) = middle;
    }
    consider(feature, low);
    consider(feature, high);
  }
  return best;
}

}  // namespace querist
