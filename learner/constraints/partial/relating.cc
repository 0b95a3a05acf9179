// A relation is confirmed in one question, where boxes would take one rule for each step of
// its staircase. So a guess is put as soon as it fits, and a wrong one costs just that question.

#include "querist/learner/constraints/partial/relating.h"

#include <algorithm>

#include "querist/learner/constraints/partial/tuning.h"

namespace querist::partial {
namespace {

/// Collects the guesses that cover one refused point.
class RelationGuesses {
 public:
  RelationGuesses(const Conjunction& box, const Assignment& point, KnownCombinations& known)
      : box_(box), known_(known) {
    std::vector<Value> values(known.schema().size(), kUnknownValue);
    for (const auto& [feature, value] : point) values[feature] = value;
    point_ = Instance(std::move(values));
    for (const Feature& feature : known.schema()) everything_.push_back({feature.min, feature.max});
  }

  /// The conditions of the box on other features are its guard.
  void offer(const std::optional<Relation>& forbidden) {
    if (!forbidden || guesses_.size() == kMostRelationsPut ||
        classify(*forbidden, point_) != Label::kPositive ||
        classify(*forbidden, everything_) != Label::kUnknown) {
      return;
    }
    Conjunction never = box_;
    std::erase_if(never.conditions, [&](const Condition& each) {
      return std::ranges::count(forbidden->features(), each.feature) > 0;
    });
    never.relations = {*forbidden};
    never = normalised(never, known_.schema());
    if ((!known_.implied(never) || hangs_on_one_answer(never)) &&
        std::ranges::count(guesses_, never) == 0) {
      guesses_.push_back(std::move(never));
    }
  }

  [[nodiscard]] const std::vector<Conjunction>& all() const { return guesses_; }

 private:
  /// Whether one "yes" alone keeps `never` from taking the place of a rule and of this refusal.
  [[nodiscard]] bool hangs_on_one_answer(const Conjunction& never) const {
    const auto is_a_step = [&](const Conjunction& rule) {
      return known_.confirmations_of(rule) > 0 && rule != never &&
             forbids_all(never, rule, known_.schema());
    };
    return known_.answers_against(never) == 1 && !known_.was_put(never, PutAs::kRule) &&
           std::ranges::any_of(known_.forbidden(), is_a_step);
  }

  const Conjunction& box_;
  KnownCombinations& known_;
  Instance point_;
  std::vector<Interval> everything_;
  std::vector<Conjunction> guesses_;
};

std::vector<std::size_t> numbers_in(const Conjunction& box, const Schema& schema) {
  std::vector<std::size_t> features = features_of(box);
  std::erase_if(features, [&](std::size_t feature) { return !schema[feature].is_numeric(); });
  return features;
}

/// The limit of a condition that says "at least" or "at most".
struct Bound {
  std::size_t feature = 0;
  Value value = 0;
  bool is_least = false;
};

std::optional<Bound> bound_of(const Conjunction& box, std::size_t feature, const Schema& schema) {
  const ValueSet& values = *values_in(box, feature);
  const Feature& declared = schema[feature];
  const bool reaches_top = values.max() == declared.max;
  if (reaches_top == (values.min() == declared.min)) return std::nullopt;
  const Value limit = reaches_top ? values.min() : values.max();
  if (!declared.number_of(limit)) return std::nullopt;
  return Bound{feature, limit, reaches_top};
}

/// `point` with the number that it has for `from` given to `to` instead, if that can have it.
std::optional<Conjunction> with_number_moved(Conjunction point, std::size_t from, std::size_t to,
                                             const Schema& schema) {
  const std::optional<Value> number = schema[from].number_of(values_in(point, from)->min());
  const ValueSet value =
      number ? ValueNumbers(schema[to]).values_within({*number, *number}) : ValueSet();
  if (value.count() != 1) return std::nullopt;
  *std::ranges::find(point.conditions, from, &Condition::feature) = {to, value};
  return normalised(point, schema);
}

}  // namespace

std::vector<Conjunction> comparisons_behind(const Conjunction& point, KnownCombinations& known) {
  const Schema& schema = known.schema();
  const Assignment values = single_values_of(point);
  RelationGuesses guesses(point, values, known);
  const std::vector<std::size_t> numbers = numbers_in(point, schema);
  for (std::size_t i = 0; numbers.size() == 3 && i < 3; ++i) {
    guesses.offer(Relation{Expression::of(numbers[i == 0 ? 1 : 0], schema) +
                               Expression::of(numbers[i == 2 ? 1 : 2], schema),
                           Sign::kAbove, Expression::of(numbers[i], schema)});
  }
  // Where the two values are equal, those of "above" do not fit, and the next ones are tried.
  for (const Sign sign : {Sign::kAbove, Sign::kAtLeast, Sign::kEqual}) {
    for (const auto& [left, left_value] : values) {
      for (const auto& [right, right_value] : values) {
        const bool are_alike =
            (schema[left].is_numeric() && schema[right].is_numeric()) ||
            (!schema[left].values.empty() && schema[right].kind == schema[left].kind);
        if (!are_alike || left == right || (sign == Sign::kEqual && left > right)) continue;
        if (sign == Sign::kAtLeast &&
            schema[left].value_name(left_value) != schema[right].value_name(right_value)) {
          continue;
        }
        guesses.offer(Relation::between(left, sign, right, schema));
      }
    }
  }
  return guesses.all();
}

std::vector<Conjunction> comparisons_that_pass_on(const Conjunction& point,
                                                  KnownCombinations& known) {
  const Schema& schema = known.schema();
  std::vector<Conjunction> guesses;
  for (const Conjunction& never : known.forbidden()) {
    for (const std::size_t own : numbers_in(point, schema)) {
      for (const std::size_t other : numbers_in(never, schema)) {
        if (!never.relations.empty() || values_in(point, other) != nullptr) continue;
        const std::optional<Conjunction> moved = with_number_moved(point, own, other, schema);
        const std::optional<Bound> bound = bound_of(never, other, schema);
        if (!moved || !bound || !subsumes(never, *moved)) continue;
        const auto forbidden = bound->is_least
                                   ? Relation::between(own, Sign::kAbove, other, schema)
                                   : Relation::between(other, Sign::kAbove, own, schema);
        const Conjunction guess{.relations = {forbidden.value()}};
        if (guesses.empty() && !known.implied(guess) && !known.was_put(guess, PutAs::kRule))
          guesses.push_back(guess);
      }
    }
  }
  return guesses;
}

std::vector<Conjunction> causes_behind(const Conjunction& point, std::optional<std::size_t> hub,
                                       KnownCombinations& known) {
  const Schema& schema = known.schema();
  std::vector<Conjunction> forced;
  for (const Conjunction& never : known.forbidden()) {
    const std::vector<std::size_t> pair = features_of(never);
    if (never.relations.empty() || numbers_in(never, schema).size() != 2 || pair.size() != 2)
      continue;
    for (const auto& [own, other] : {std::pair(pair[0], pair[1]), {pair[1], pair[0]}}) {
      if (values_in(point, own) == nullptr || values_in(point, other) != nullptr) continue;
      if (auto moved = with_number_moved(point, own, other, schema))
        forced.push_back(std::move(*moved));
    }
  }
  if (!hub || values_in(point, *hub) != nullptr || point.conditions.size() < 2) return forced;
  const auto with_hub = [&](Conjunction values, Value value) {
    values.conditions.push_back({*hub, ValueSet::of({value})});
    return normalised(values, schema);
  };
  std::vector<Value> left = ValueSet::all_of(schema[*hub]).values();
  const std::size_t ruled_out = std::erase_if(
      left, [&](Value value) { return !known.is_allowed_by_rules(with_hub(point, value)); });
  if (ruled_out == 0 || left.size() > kMostRelationsPut) return forced;
  for (std::size_t place = 0; place < point.conditions.size(); ++place) {
    const ValueSet any = ValueSet::all_of(schema[point.conditions[place].feature]);
    for (const Value value : left)
      forced.push_back(with_hub(with_values(point, place, any), value));
  }
  return forced;
}

std::vector<Conjunction> slopes_behind(const Conjunction& suggested, KnownCombinations& known) {
  const Schema& schema = known.schema();
  const std::vector<std::size_t> numbers = numbers_in(suggested, schema);
  if (numbers.size() != 2) return {};
  std::optional<Bound> x = bound_of(suggested, numbers[0], schema);
  std::optional<Bound> y = bound_of(suggested, numbers[1], schema);
  const bool is_thin = std::ranges::any_of(
      numbers, [&](std::size_t feature) { return values_in(suggested, feature)->count() == 1; });
  const bool is_second = std::ranges::any_of(known.forbidden(), [&](const Conjunction& never) {
    return features_of(never) == features_of(suggested) && !subsumes(suggested, never);
  });
  if (!x || !y || !(is_thin || is_second)) return {};
  if (!x->is_least && y->is_least) std::swap(x, y);

  const Expression left = Expression::of(x->feature, schema);
  const Expression right = Expression::of(y->feature, schema);
  const Value a = *schema[x->feature].number_of(x->value);
  const Value b = *schema[y->feature].number_of(y->value);
  RelationGuesses guesses(suggested, {{x->feature, x->value}, {y->feature, y->value}}, known);
  if (x->is_least == y->is_least) {
    guesses.offer(x->is_least ? Relation{left + right, Sign::kAbove, Expression(a + b - 1)}
                              : Relation{left + right, Sign::kBelow, Expression(a + b + 1)});
    return guesses.all();
  }
  const Value gap = a - 1 - b;
  if (gap > 0) guesses.offer(Relation{left, Sign::kAbove, right + Expression(gap)});
  if (gap == 0) guesses.offer(Relation{left, Sign::kAbove, right});
  if (gap < 0) guesses.offer(Relation{right, Sign::kBelow, left + Expression(-gap)});
  if (b > 0 && (a - 1) / b > 1) {
    guesses.offer(Relation{left, Sign::kAbove, Expression((a - 1) / b) * right});
  }
  if (a > 0 && (b + a) / a > 1) {
    guesses.offer(Relation{right, Sign::kBelow, Expression((b + a) / a) * left});
  }
  return guesses.all();
}

}  // namespace querist::partial
