#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "querist/logic/basis/basis_of_rows.h"
#include "querist/logic/basis/columns.h"
#include "querist/logic/basis/exclusions.h"
#include "querist/logic/concepts/formal_lattice.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/random.h"

namespace querist {
namespace {

constexpr std::size_t kCrossAttributes = 6;

AttributeSet crosses_of_bits(std::uint64_t bits) {
  AttributeSet set(kCrossAttributes);
  set.words()[0] = bits;
  return set;
}

std::vector<AttributeSet> random_cross_table(Random& random) {
  std::vector<AttributeSet> rows(random.below(14));
  for (AttributeSet& row : rows)
    row = crosses_of_bits(random.below(64) & (random.below(64) | random.below(64)));
  return rows;
}

std::set<std::pair<AttributeSet, AttributeSet>> covering_pairs(
    const std::set<AttributeSet>& intents) {
  const auto is_above = [](const AttributeSet& a, const AttributeSet& b) {
    return a != b && a.is_subset_of(b);
  };
  std::set<std::pair<AttributeSet, AttributeSet>> pairs;
  for (const AttributeSet& upper : intents) {
    for (const AttributeSet& lower : intents) {
      const auto is_between = [&](const AttributeSet& set) {
        return is_above(upper, set) && is_above(set, lower);
      };
      if (is_above(upper, lower) && std::ranges::none_of(intents, is_between))
        pairs.emplace(upper, lower);
    }
  }
  return pairs;
}

TEST(FormalLattice, HasEveryClosedSetAndEveryCoverOnce) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const std::vector<AttributeSet> rows = random_cross_table(random);
    const Columns columns(kCrossAttributes, rows);
    const std::size_t min_support = seed % 3;
    const std::size_t most = seed % 4 == 0 ? 5 : 100;
    std::set<AttributeSet> all;
    for (std::uint64_t bits = 0; bits < 64; ++bits) {
      if (columns.rows_with(crosses_of_bits(bits)).count() < min_support) continue;
      all.insert(columns.close(crosses_of_bits(bits)).value_or(crosses_of_bits(63)));
    }
    SearchBudget budget;
    const FormalLattice lattice = formal_lattice(kCrossAttributes, rows, min_support, most, budget);
    std::set<AttributeSet> found;
    for (const FormalConcept& each : lattice.concepts) {
      ASSERT_TRUE(all.contains(each.intent) && found.insert(each.intent).second) << seed;
      for (const std::size_t row : each.own_rows) EXPECT_EQ(rows[row], each.intent);
      for (const std::size_t own : each.own_attributes) {
        EXPECT_EQ(columns.rows_with(AttributeSet(kCrossAttributes, {own})).count(), each.support);
      }
    }
    EXPECT_EQ(found.size(), std::min(all.size(), most)) << seed;
    EXPECT_EQ(lattice.truncated, all.size() > most) << seed;
    std::set<std::pair<AttributeSet, AttributeSet>> edges;
    for (const auto& [upper, lower] : lattice.edges)
      edges.emplace(lattice.concepts[upper].intent, lattice.concepts[lower].intent);
    EXPECT_EQ(edges.size(), lattice.edges.size());
    EXPECT_TRUE(edges == covering_pairs(found)) << seed;
  }
}

TEST(Exclusions, ForbidEverySetThatNoRowHasThoughItsPartsAreFrequent) {
  std::size_t seen = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const std::vector<AttributeSet> rows = random_cross_table(random);
    const Columns columns(kCrossAttributes, rows);
    const SearchLimits limits{.min_support = 2 + (seed % 2)};
    const HornTheory frequent = basis_of_rows(kCrossAttributes, rows, {limits}).rules;
    const Exclusions found = frequent_exclusions(kCrossAttributes, rows, frequent, limits);
    EXPECT_FALSE(found.complete_up_to);
    ClosureIndex theory(kCrossAttributes, frequent);
    for (const Rule& rule : found.rules) {
      EXPECT_TRUE(columns.rows_with(rule.premise).empty() && !theory.entails(rule)) << seed;
      theory.add(rule);
    }
    for (std::uint64_t bits = 1; bits < 64; ++bits) {
      const AttributeSet set = crosses_of_bits(bits);
      const auto is_frequent = [&](std::size_t i) {
        return columns.rows_with(set.without(i)).count() >= limits.min_support;
      };
      if (!columns.rows_with(set).empty() || !std::ranges::all_of(set.members(), is_frequent))
        continue;
      EXPECT_FALSE(theory.close(set)) << seed;
      ++seen;
    }
  }
  EXPECT_GT(seen, 100);
}

}  // namespace
}  // namespace querist
