#include "querist/bench/families/families.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/random.h"

namespace querist::families {
namespace {

void require_within(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) {
    throw InputError(fmt::format("{} {} are past the limit of {}", count, what, limit));
  }
}

Rule random_rule(const HornShape& shape, Random& random) {
  // The sum of two draws peaks in the middle.
  const std::size_t spare = std::min(shape.max_premise, shape.attributes - 1) - 1;
  const std::size_t size =
      1 + random.below((spare / 2) + 1) + random.below(spare - (spare / 2) + 1);
  const std::size_t head = random.below(shape.attributes);
  AttributeSet premise(shape.attributes);
  while (premise.count() < size) {
    if (const std::size_t drawn = random.below(shape.attributes); drawn != head) {
      premise.insert(drawn);
    }
  }
  if (random.chance(shape.impossible_share)) return Rule::forbidding(premise);
  return {premise, AttributeSet(shape.attributes, {head})};
}

ValueSet random_condition(const Feature& feature, Language language, Random& random) {
  const ValueSet all = ValueSet::all_of(feature);
  const auto any_value = [&] { return random.between(feature.min, feature.max); };
  while (true) {
    const Value first = any_value();
    ValueSet allowed = ValueSet::between(first, first);
    if (feature.is_ordered()) {
      const Value second = any_value();
      allowed = ValueSet::between(std::min(first, second), std::max(first, second));
    } else if (language == Language::kInternalDisjunction) {
      std::vector<Value> more = all.values();
      std::erase_if(more, [&](Value) { return random.chance(0.5); });
      allowed = allowed | ValueSet::of(more);
    }
    if (allowed != all) return allowed;
  }
}

Feature random_option(const std::string& name, std::size_t max_values, Random& random) {
  constexpr Value kLargestNumber = 19;
  const double kind = random.fraction();
  if (max_values == 2 || kind < 0.5) return Feature::boolean(name);
  if (kind >= 0.9) return Feature::integer(name, 0, kLargestNumber);
  std::vector<std::string> values(3 + random.below(max_values - 2));
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = fmt::format("v{}", i + 1);
  return Feature::nominal(name, std::move(values));
}

/// One value, now and then several; for a number, all from a threshold up or down.
ValueSet random_choice(const Feature& feature, Random& random) {
  if (!feature.is_ordered()) {
    return random_condition(
        feature, random.chance(0.25) ? Language::kInternalDisjunction : Language::kConjunctions,
        random);
  }
  const Value threshold = random.between(feature.min, feature.max - 1);
  return random.chance(0.5) ? ValueSet::between(feature.min, threshold)
                            : ValueSet::between(threshold + 1, feature.max);
}

Conjunction random_combination(const Schema& schema, std::size_t max_conditions, Random& random) {
  const std::size_t most = std::min(max_conditions, schema.size());
  const std::size_t size = most == 2 || random.chance(0.75) ? 2 : 3 + random.below(most - 2);
  AttributeSet features(schema.size());
  while (features.count() < size) features.insert(random.below(schema.size()));
  Conjunction combination;
  for (const std::size_t i : features)
    combination.conditions.push_back({i, random_choice(schema[i], random)});
  return combination;
}

}  // namespace

Schema numbered_attributes(std::size_t attributes) {
  require_within(attributes, limits::kFeatures, "features");
  Schema schema;
  for (std::size_t i = 1; i <= attributes; ++i) {
    schema.push_back(Feature::boolean(fmt::format("x{}", i)));
  }
  return schema;
}

HornTheory random_horn(const HornShape& shape, std::uint64_t seed) {
  require_within(shape.attributes, limits::kFeatures, "features");
  require_within(shape.rules, limits::kRules, "rules");
  if (shape.attributes < 2 || shape.max_premise == 0) {
    throw InputError("a random rule needs at least 2 attributes and a premise of at least 1");
  }
  Random random(seed);
  HornTheory theory;
  while (theory.size() < shape.rules) theory.push_back(random_rule(shape, random));
  return theory;
}

Conjunction random_conjunction(const Schema& schema, std::size_t conditions, std::uint64_t seed,
                               Language language) {
  std::vector<std::size_t> features;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (schema[i].value_count() > 1) features.push_back(i);
  }
  if (conditions > features.size()) {
    throw InputError(fmt::format("{} conditions need as many features, but there are only {}",
                                 conditions, features.size()));
  }
  Random random(seed);
  random.shuffle(features);
  features.resize(conditions);
  Conjunction conjunction;
  for (const std::size_t i : features) {
    conjunction.conditions.push_back({i, random_condition(schema[i], language, random)});
  }
  return normalised(conjunction, schema);
}

ConstraintSystem random_system(const SystemShape& shape, std::uint64_t seed) {
  constexpr std::size_t kMostValues = 1000;
  require_within(shape.constraints, limits::kRules, "constraints");
  require_within(shape.max_values, kMostValues, "values");
  if (shape.features < 2 || shape.max_values < 2 || shape.max_conditions < 2) {
    throw InputError("a random system needs at least 2 features, 2 values and 2 conditions");
  }
  Random random(seed);
  ConstraintSystem system{numbered_attributes(shape.features)};
  std::vector<Value> values;
  for (Feature& feature : system.schema) {
    feature = random_option(feature.name, shape.max_values, random);
    values.push_back(random.between(feature.min, feature.max));
  }
  const Instance planted(std::move(values));
  while (system.constraints.forbidden.size() < shape.constraints) {
    Conjunction never = random_combination(system.schema, shape.max_conditions, random);
    if (classify(never, planted) == Label::kNegative)
      system.constraints.forbidden.push_back(std::move(never));
  }
  return system;
}

HornTheory chain(std::size_t attributes) {
  require_within(attributes, limits::kFeatures, "features");
  HornTheory theory;
  for (std::size_t i = 1; i < attributes; ++i) {
    theory.push_back({AttributeSet(attributes, {i - 1}), AttributeSet(attributes, {i})});
  }
  return theory;
}

HornTheory exclusive_pairs(std::size_t pairs) {
  require_within(pairs, limits::kFeatures / 2, "pairs");
  HornTheory theory;
  for (std::size_t i = 0; i < pairs; ++i) {
    theory.push_back(Rule::forbidding(AttributeSet(2 * pairs, {2 * i, (2 * i) + 1})));
  }
  return theory;
}

std::vector<AttributeSet> exponential_basis_rows(std::size_t pairs) {
  require_within(pairs, (limits::kFeatures - 1) / 2, "pairs");
  // Any choice of one attribute from every pair implies the last, and nothing less does.
  const AttributeSet all = AttributeSet::full((2 * pairs) + 1);
  std::vector<AttributeSet> rows;
  for (std::size_t i = 0; i < pairs; ++i) {
    rows.push_back(all.without(2 * i));
    rows.push_back(all.without((2 * i) + 1));
    rows.push_back(all.without(2 * i).without((2 * i) + 1).without(2 * pairs));
  }
  return rows;
}

std::vector<Example> exponential_boundary_examples(std::size_t pairs) {
  require_within(pairs, limits::kFeatures / 2, "pairs");
  const AttributeSet all = AttributeSet::full(2 * pairs);
  std::vector<Example> examples{{Instance(all), Label::kPositive}};
  for (std::size_t i = 0; i < pairs; ++i) {
    examples.push_back({Instance(all.without(2 * i).without((2 * i) + 1)), Label::kNegative});
  }
  return examples;
}

}  // namespace querist::families
