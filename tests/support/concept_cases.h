#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "querist/logic/table.h"
#include "querist/tests/support/brute_force.h"

// The textbook data sets, and version spaces by listing every conjunction.
namespace querist::testing {

inline Example yes(const Instance& instance) { return {instance, Label::kPositive}; }
inline Example no(const Instance& instance) { return {instance, Label::kNegative}; }

inline Table enjoy_sport() {
  return {
      {Feature::nominal("Sky", {"Sunny", "Cloudy", "Rainy"}),
       Feature::nominal("AirTemp", {"Warm", "Cold"}),
       Feature::nominal("Humidity", {"Normal", "High"}),
       Feature::nominal("Wind", {"Strong", "Light"}), Feature::nominal("Water", {"Warm", "Cool"}),
       Feature::nominal("Forecast", {"Same", "Change"})},
      {yes({0, 0, 0, 0, 0, 0}), yes({0, 0, 1, 0, 0, 0}), no({2, 1, 1, 0, 0, 1}),
       yes({0, 0, 1, 0, 1, 1})}};
}

/// One to three features of any kind, with one to four values each.
inline Schema mixed_schema(Random& random) {
  Schema schema;
  for (std::uint64_t i = 1 + random.below(3); i > 0; --i) {
    const std::string name = "f" + std::to_string(i);
    std::vector<std::string> values{"a", "b", "c"};
    values.resize(random.chance(0.1) ? 1 : 3);
    switch (random.below(schema.size() < 2 ? 4 : 3)) {
      case 0: schema.push_back(Feature::boolean(name)); break;
      case 1: schema.push_back(Feature::nominal(name, values)); break;
      case 2: schema.push_back(Feature::ordinal(name, values)); break;
      default: schema.push_back(Feature::integer(name, -1, 2));
    }
  }
  return schema;
}

inline Instance any_instance(const Schema& schema, Random& random, double unknown = 0) {
  std::vector<Value> values;
  for (const Feature& feature : schema) {
    values.push_back(random.chance(unknown) ? kUnknownValue
                                            : random.between(feature.min, feature.max));
  }
  return Instance(values);
}

/// Every concept of the language in ascending order, the empty one too.
inline std::vector<Conjunction> every_conjunction(const Schema& schema, Language language) {
  std::vector<Conjunction> all(1);
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const Feature& feature = schema[i];
    const std::size_t without = all.size();
    for (std::uint64_t mask = 1; mask + 1 < std::uint64_t{1} << feature.value_count(); ++mask) {
      const bool is_interval = std::has_single_bit((mask >> std::countr_zero(mask)) + 1);
      const bool is_value = std::has_single_bit(mask) || language != Language::kConjunctions;
      if (!(feature.is_ordered() ? is_interval : is_value)) continue;
      std::vector<Value> values;
      for (Value value = feature.min; value <= feature.max; ++value) {
        if (((mask >> (value - feature.min)) & 1) != 0) values.push_back(value);
      }
      for (std::size_t j = 0; j < without; ++j) {
        all.push_back(all[j]);
        all.back().conditions.push_back({i, ValueSet::of(values)});
      }
    }
  }
  all.push_back(Conjunction::nothing());
  std::ranges::sort(all);
  return all;
}

/// Those that contradict at most `tolerance` examples, however their unknown values are filled in.
inline std::vector<Conjunction> fitting(std::vector<Conjunction> hypotheses,
                                        const std::vector<Example>& examples,
                                        std::ptrdiff_t tolerance = 0) {
  std::erase_if(hypotheses, [&](const Conjunction& hypothesis) {
    return tolerance < std::ranges::count_if(
                           examples,
                           [&](const Example& example) {
                             const Label label = classify(hypothesis, example.instance);
                             return label != Label::kUnknown && label != example.label;
                           });
  });
  return hypotheses;
}

}  // namespace querist::testing
