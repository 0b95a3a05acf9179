// The values that a product takes lie far apart on any one line, so this bisects many lines. A
// solver would be exact, but takes seconds to find three numbers with a given product.
#include "querist/learner/constraints/relations/near_limit.h"

#include <numeric>

#include "querist/learner/constraints/relations/walk.h"

namespace querist::constraints {

namespace {

/// Variable i stands for `features[i]`. Nothing for an expression with a remainder or a rank.
std::optional<Polynomial> polynomial_of(const Expression& expression, const Scope& features) {
  using Kind = Expression::Kind;
  const Kind kind = expression.kind();
  if (kind == Kind::kRank || kind == Kind::kRemainder || !expression.is_small())
    return std::nullopt;
  if (kind == Kind::kConstant) return expression.constant();
  if (kind == Kind::kNumber) {
    return Polynomial::variable(static_cast<std::size_t>(
        std::ranges::find(features, expression.feature()) - features.begin()));
  }
  const auto left = polynomial_of(expression.left(), features);
  const auto right = polynomial_of(expression.right(), features);
  if (!left || !right) return std::nullopt;
  return kind == Kind::kProduct ? *left * *right : *left + (*right * (kind == Kind::kSum ? 1 : -1));
}

/// For a relation of an earlier result: how far the answers of this run leave its limit open.
std::optional<TermLimit> presumed_limit(const Cause& cause, const KnownCases& cases) {
  const Relation& breach = cause.likeliest().relations.front();
  const Scope features = breach.features();
  if (breach.sign > Sign::kBelow || features.size() > TermShape::kMostVariables)
    return std::nullopt;
  auto left = polynomial_of(breach.left, features);
  auto right = polynomial_of(breach.right, features);
  if (!left || !right) return std::nullopt;
  if (breach.sign == Sign::kAtMost || breach.sign == Sign::kBelow) std::swap(left, right);
  TermLimit limit{
      {std::make_shared<TermShape>(TermShape{.left = *left, .right = *right}), features}};
  if (!limit.term.is_sound(cases.numbers)) return std::nullopt;
  limit.likeliest = breach.sign == Sign::kAbove || breach.sign == Sign::kBelow ? 0 : -1;
  limit.possible = limit.term.limits(cases.numbers);
  for (const Instance& positive : cases.positives) {
    if (covers({cause.likeliest().conditions}, positive))
      limit.possible.min =
          std::max(limit.possible.min, limit.term.measure(positive, cases.numbers));
  }
  for (const std::size_t i : cause.refusals) {
    limit.possible.max = std::min(
        limit.possible.max, limit.term.measure(cases.refusals[i].instance, cases.numbers) - 1);
  }
  return limit;
}

/// Enough to meet most of the lines through the term's features, if they are not too many.
double lines_to_draw(const Scope& features, const Schema& schema) {
  constexpr double kMostLines = 30'000;
  double lines = 0;
  double combinations = 1;
  for (const std::size_t f : features) combinations *= static_cast<double>(schema[f].value_count());
  for (const std::size_t f : features)
    lines += 4 * combinations / static_cast<double>(schema[f].value_count());
  return std::min(lines, kMostLines);
}

std::optional<Instance> nearest_on_lines(Inquiry& inquiry, Causes::Id id, const TermLimit& limit,
                                         int lines) {
  const Cause& cause = inquiry.causes.all().at(id);
  BorderWalk walk(inquiry, [id](Causes::Id other, const Cause&) { return other == id; });
  std::vector<Value> values = inquiry.cases.refusals[cause.refusals.back()].instance.values();
  std::vector<Value> row = inquiry.cases.refusals[cause.refusals.back()].numbers;
  const auto measure_with = [&](std::size_t feature, Value value) {
    values[feature] = value;
    row[feature] = inquiry.cases.numbers.of[feature].at(value).value_or(kUnknownValue);
    return limit.term.measure(row.data());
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
  for (int line = 0; line < lines && nearest > 0; ++line) {
    for (const std::size_t f : features)
      measure_with(f, inquiry.random.between(inquiry.schema[f].min, inquiry.schema[f].max));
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

}  // namespace

std::optional<Instance> nearest_to_the_limit(Inquiry& inquiry, Causes::Id id) {
  const Cause& cause = inquiry.causes.all().at(id);
  const std::optional<TermLimit> open = cause.presumed ? presumed_limit(cause, inquiry.cases)
                                                       : cause.suspicion.suspects().front().limit;
  if (!open || open->possible.min >= open->possible.max) return std::nullopt;
  return nearest_on_lines(inquiry, id, *open,
                          static_cast<int>(lines_to_draw(open->term.features, inquiry.schema)));
}

std::optional<Instance> somewhere_near_the_limit(Inquiry& inquiry, Causes::Id id) {
  constexpr int kFewLines = 200;
  TermLimit limit = *inquiry.causes.all().at(id).suspicion.suspects().front().limit;
  limit.possible = limit.term.limits(inquiry.cases.numbers);
  return nearest_on_lines(inquiry, id, limit, kFewLines);
}

}  // namespace querist::constraints
