#pragma once

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <vector>

#include "querist/logic/table.h"
#include "querist/tests/support/brute_force.h"

// Tiny random tables, with every concept listed and known by the bit masks of what it covers.
namespace querist::testing {

/// Up to three features of any kind, with at most 64 instances.
inline Schema tiny_schema(Random& random, std::int64_t most_values = 4) {
  Schema schema;
  for (std::uint64_t i = 1 + random.below(3); i > 0; --i) {
    const std::string name = "f" + std::to_string(i);
    std::vector<std::string> values = {"a", "b", "c", "d"};
    values.resize(static_cast<std::size_t>(random.between(1, most_values)));
    const std::vector kinds = {Feature::boolean(name), Feature::nominal(name, values),
                               Feature::ordinal(name, values),
                               Feature::integer(name, -1, random.between(-1, most_values - 2))};
    schema.push_back(kinds[random.below(kinds.size())]);
  }
  return schema;
}

inline std::vector<ValueSet> every_condition(const Feature& feature, Language language) {
  std::vector<ValueSet> all;
  for (std::uint64_t mask = 1; mask + 1 < (1U << feature.value_count()); ++mask) {
    std::vector<Value> values;
    for (Value v = feature.min; v <= feature.max; ++v) {
      if (((mask >> (v - feature.min)) & 1) != 0) values.push_back(v);
    }
    const ValueSet set = ValueSet::of(values);
    if (feature.is_ordered() ? set.intervals().size() == 1
                             : language != Language::kConjunctions || values.size() == 1) {
      all.push_back(set);
    }
  }
  return all;
}

/// The empty concept is last.
inline std::vector<Conjunction> every_concept(const Schema& schema, Language language) {
  std::vector<Conjunction> all(1);
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    const std::size_t earlier = all.size();
    for (const ValueSet& allowed : every_condition(schema[feature], language)) {
      for (std::size_t i = 0; i < earlier; ++i) {
        all.push_back(all[i]);
        all.back().conditions.push_back({feature, allowed});
      }
    }
  }
  all.push_back(Conjunction::nothing());
  return all;
}

inline std::uint64_t covered_mask(const Conjunction& conjunction,
                                  const std::vector<Instance>& instances) {
  std::uint64_t mask = 0;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    if (classify(conjunction, instances[i]) == Label::kPositive) mask |= std::uint64_t{1} << i;
  }
  return mask;
}

struct SmallWorld {
  struct Known {
    [[nodiscard]] bool is_within(const Known& other) const {
      return (instances & ~other.instances) == 0;
    }
    [[nodiscard]] std::size_t support() const { return std::popcount(positives | negatives); }

    Conjunction conjunction;
    std::uint64_t instances;
    std::uint64_t positives;
    std::uint64_t negatives;
  };

  explicit SmallWorld(std::uint64_t seed)
      : random(seed),
        language(seed % 2 == 0 ? Language::kConjunctions : Language::kInternalDisjunction) {
    constexpr std::size_t kMostConcepts = 200;
    do {
      table.schema = tiny_schema(random);
    } while (every_concept(table.schema, language).size() > kMostConcepts);
    const std::vector<Instance> instances = all_instances(table.schema);
    std::vector<Instance> rows;
    for (std::uint64_t i = random.below(9); i > 0; --i) {
      Instance row = instances[random.below(instances.size())];
      if (random.chance(0.2)) row = row.with(random.below(row.size()), kUnknownValue);
      const bool is_positive = random.chance(0.5);
      if (is_positive) positives |= std::uint64_t{1} << rows.size();
      table.rows.push_back({row, label_of(is_positive)});
      rows.push_back(row);
    }
    for (const Conjunction& next : every_concept(table.schema, language)) {
      const std::uint64_t covered = covered_mask(next, rows);
      concepts.push_back(
          {next, covered_mask(next, instances), covered & positives, covered & ~positives});
    }
  }

  const Known& any_concept() { return concepts[random.below(concepts.size())]; }

  template <typename Test>
  [[nodiscard]] std::vector<Known> those(Test test) const {
    std::vector<Known> passing;
    std::ranges::copy_if(concepts, std::back_inserter(passing), test);
    return passing;
  }

  /// No smaller concept covers the same rows.
  [[nodiscard]] bool is_closed(const Known& c) const {
    return std::ranges::none_of(concepts, [&](const Known& d) {
      return d.positives == c.positives && d.negatives == c.negatives && !c.is_within(d);
    });
  }

  static std::vector<Known> most_general(const std::vector<Known>& some) {
    std::vector<Known> tops;
    std::ranges::copy_if(some, std::back_inserter(tops), [&](const Known& c) {
      return std::ranges::none_of(
          some, [&](const Known& d) { return c.is_within(d) && !d.is_within(c); });
    });
    return tops;
  }

  static std::multiset<Conjunction> as_set(const std::vector<Known>& some) {
    std::multiset<Conjunction> set;
    for (const Known& c : some) set.insert(c.conjunction);
    return set;
  }

  Random random;
  Language language;
  Table table;
  std::uint64_t positives = 0;
  std::vector<Known> concepts;
};

}  // namespace querist::testing
