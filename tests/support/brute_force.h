#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "querist/logic/hypothesis.h"
#include "querist/logic/random.h"

// Small random targets, and checks by listing that share no code with what they check.
namespace querist::testing {

/// Boolean features x0, x1, ...
inline Schema numbered_schema(std::size_t n) {
  Schema schema;
  for (std::size_t i = 0; i < n; ++i) schema.push_back(Feature::boolean("x" + std::to_string(i)));
  return schema;
}

inline AttributeSet set_of_mask(std::size_t n, std::uint64_t mask) {
  AttributeSet set(n);
  if (n > 0) set.words()[0] = mask;
  return set;
}

inline std::vector<Instance> all_instances(const Schema& schema) {
  std::vector<std::vector<Value>> rows(1);
  for (const Feature& feature : schema) {
    std::vector<std::vector<Value>> longer;
    for (const auto& row : rows) {
      for (Value value = feature.min; value <= feature.max; ++value) {
        longer.push_back(row);
        longer.back().push_back(value);
      }
    }
    rows = std::move(longer);
  }
  return {rows.begin(), rows.end()};
}

/// For each set of attributes, as a bit mask, whether it obeys `theory`.
inline std::vector<bool> truth_table(const HornTheory& theory, std::size_t n) {
  std::vector<bool> table(std::size_t{1} << n, true);
  for (const Rule& rule : theory) {
    const std::uint64_t premise = rule.premise.words()[0];
    const std::uint64_t conclusion = rule.conclusion.words()[0];
    for (std::uint64_t x = 0; x < table.size(); ++x) {
      if ((x & premise) == premise && (rule.impossible || (x & conclusion) != conclusion)) {
        table[x] = false;
      }
    }
  }
  return table;
}

/// Up to `most_rules` rules of every shape: empty premises, `false`, tautologies and repeats.
inline HornTheory small_theory(std::size_t n, std::size_t most_rules, Random& random) {
  const auto some = [&](std::uint64_t most) {
    AttributeSet set(n);
    for (std::uint64_t i = random.chance(0.05) ? 0 : 1 + random.below(most); i > 0; --i) {
      set.insert(random.below(n));
    }
    return set;
  };
  HornTheory theory;
  for (std::uint64_t i = random.below(most_rules + 1); i > 0; --i) {
    const AttributeSet premise = some(4);
    theory.push_back(random.chance(0.2) ? Rule::forbidding(premise) : Rule{premise, some(2)});
  }
  return theory;
}

}  // namespace querist::testing
