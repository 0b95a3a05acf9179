#include <gtest/gtest.h>

#include <algorithm>

#include "querist/bench/families/families.h"
#include "querist/logic/basis/basis_of_rows.h"
#include "querist/logic/basis/columns.h"
#include "querist/logic/canonical_basis.h"
#include "querist/tests/support/brute_force.h"

namespace querist {
namespace {

std::vector<AttributeSet> random_rows(std::size_t n, Random& random) {
  const double density = 0.2 + (0.7 * random.fraction());
  std::vector<AttributeSet> rows(random.below(14), AttributeSet(n));
  for (AttributeSet& row : rows) {
    for (std::size_t a = 0; a < n; ++a) {
      if (random.chance(density)) row.insert(a);
    }
  }
  return rows;
}

/// By the definition of a pseudo-intent. Counting upwards puts subsets first.
HornTheory basis_by_listing(std::size_t n, const std::vector<AttributeSet>& rows) {
  HornTheory basis;
  for (std::uint64_t mask = 0; mask < (1U << n); ++mask) {
    const AttributeSet x = testing::set_of_mask(n, mask);
    if (!is_model(basis, x)) continue;
    std::optional<AttributeSet> shared;
    for (const AttributeSet& row : rows) {
      if (x.is_subset_of(row)) shared = shared.value_or(row) & row;
    }
    if (shared != x) basis.push_back(Rule::concluding(x, shared));
  }
  std::ranges::sort(basis);
  return basis;
}

TEST(BasisOfRows, IsTheBasisThatListingGives) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const std::size_t n = seed % 9;
    const auto rows = random_rows(n, random);
    const RowBasis basis = basis_of_rows(n, rows);
    ASSERT_EQ(basis.rules, basis_by_listing(n, rows)) << seed;
    EXPECT_FALSE(basis.truncated);
  }
}

TEST(BasisOfRows, IsTheSameWhereManyRowsAreMerged) {
  constexpr std::size_t kSize = 11;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    std::vector<AttributeSet> rows;
    while (rows.size() < 400) {
      const std::uint64_t mask = random.below(1U << kSize);
      rows.push_back(testing::set_of_mask(kSize, mask | (mask >> 7 & mask >> 4)));
    }
    ASSERT_EQ(basis_of_rows(kSize, rows).rules, basis_by_listing(kSize, rows)) << seed;
  }
}

TEST(SolverSearch, ExploresItsWayToTheBasisThatListingGives) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const std::size_t n = seed % 9;
    const auto rows = random_rows(n, random);
    const auto search = PremiseSearch::by_solver(n, {});
    HornTheory confirmed;
    while (const std::optional<Rule> rule = search->next()) {
      const auto row = std::ranges::find_if(rows, [&](auto& x) { return rule->is_broken_by(x); });
      if (row != rows.end()) {
        search->add_row(*row, *row);
      } else {
        search->add_rule(confirmed.emplace_back(*rule));
      }
    }
    std::ranges::sort(confirmed);
    ASSERT_EQ(confirmed, basis_by_listing(n, rows)) << seed;
  }
}

TEST(SolverSearch, PassesEachUnsettledSetOnceAndAfterItsSubsets) {
  constexpr std::size_t kSize = 6;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const auto search = PremiseSearch::by_solver(kSize, {});
    std::vector<PositiveBounds> rows;
    for (const AttributeSet& row : random_rows(kSize, random)) {
      rows.push_back({row.without(random.below(kSize)), row});
      search->add_row(rows.back().certain, row);
    }
    HornTheory expected;
    for (std::uint64_t mask = 0; mask < (1U << kSize); ++mask) {
      const AttributeSet x = testing::set_of_mask(kSize, mask);
      std::optional<AttributeSet> shared;
      for (const auto& [certain, possible] : rows) {
        if (x.is_subset_of(certain)) shared = shared.value_or(possible) & possible;
      }
      if (shared != x) expected.push_back(Rule::concluding(x, shared));
    }
    HornTheory passed;
    for (; const std::optional<Rule> rule = search->next(); search->pass()) {
      for (const Rule& earlier : passed) ASSERT_FALSE(rule->premise.is_subset_of(earlier.premise));
      passed.push_back(*rule);
    }
    ASSERT_TRUE(std::ranges::is_permutation(passed, expected)) << seed;
  }
}

TEST(BasisOfRows, IsTheSameAtEveryWidthOfSet) {
  Random random(5);
  const auto rows = random_rows(8, random);
  for (const std::size_t n : {64, 65, 128, 200, 300}) {
    // Spreads the attributes out, among others that no row has.
    const auto spread = [n](const AttributeSet& x) {
      AttributeSet wide(n);
      for (const std::size_t a : x) wide.insert(a * (n - 1) / 7);
      return wide;
    };
    std::vector<AttributeSet> wide_rows;
    for (const AttributeSet& row : rows) wide_rows.push_back(spread(row));
    HornTheory expected;
    for (const Rule& rule : basis_by_listing(8, rows)) {
      expected.push_back({spread(rule.premise), spread(rule.conclusion), rule.impossible});
    }
    for (const std::size_t unused : (~spread(AttributeSet::full(8))).members()) {
      expected.push_back(Rule::forbidding(AttributeSet(n, {unused})));
    }
    EXPECT_EQ(basis_of_rows(n, wide_rows).rules, canonical_basis(expected)) << n;
  }
}

TEST(BasisOfRows, IsTheSameWhereEachAttributeHasManyTwins) {
  constexpr std::size_t kTwins = 40;
  constexpr std::size_t kSize = 7 * kTwins;
  const auto widened = [](const AttributeSet& x) {
    AttributeSet wide(kSize);
    for (std::size_t a = 0; a < kSize; ++a) {
      if (x.contains(a % 7)) wide.insert(a);
    }
    return wide;
  };
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const auto rows = random_rows(7, random);
    std::vector<AttributeSet> wide_rows;
    for (const AttributeSet& row : rows) wide_rows.push_back(widened(row));
    HornTheory expected;
    for (const Rule& rule : basis_by_listing(7, rows)) {
      expected.push_back({widened(rule.premise), widened(rule.conclusion), rule.impossible});
    }
    for (std::size_t a = 0; a < kSize; ++a) {
      expected.push_back({AttributeSet(kSize, {a}), AttributeSet(kSize, {(a + 7) % kSize})});
    }
    ASSERT_EQ(basis_of_rows(kSize, wide_rows).rules, canonical_basis(expected)) << seed;
  }
}

TEST(BasisOfRows, SelectsByPremiseSizeAndSupport) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const auto rows = random_rows(7, random);
    const SearchLimits limits{.max_premise = random.below(6), .min_support = random.below(4)};
    const Columns columns(7, rows);
    HornTheory expected = basis_by_listing(7, rows);
    std::erase_if(expected, [&](const Rule& rule) {
      return rule.premise.count() > limits.max_premise ||
             columns.rows_with(rule.premise).count() < limits.min_support;
    });
    ASSERT_EQ(basis_of_rows(7, rows, {limits}).rules, expected) << seed;
  }
}

TEST(BasisOfRows, AddsJustWhatTheBackgroundLacks) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const auto rows = random_rows(7, random);
    HornTheory given;
    HornTheory rest;
    for (const Rule& rule : basis_by_listing(7, rows)) {
      (random.chance(0.5) ? given : rest).push_back(rule);
    }
    ASSERT_EQ(basis_of_rows(7, rows, {.background = given}).rules, rest) << seed;
  }
}

TEST(BasisOfRows, SaysWhenACapCutIt) {
  const auto rows = families::exponential_basis_rows(8);
  const HornTheory whole = basis_of_rows(17, rows).rules;
  EXPECT_EQ(whole.size(), 256 + 1);
  EXPECT_FALSE(basis_of_rows(17, rows, {.max_rules = 257}).truncated);
  for (const BasisOptions& cap : {BasisOptions{.max_rules = 256}, BasisOptions{{.max_work = 2000}},
                                  BasisOptions{{.should_stop = [] { return true; }}}}) {
    const RowBasis part = basis_of_rows(17, rows, cap);
    EXPECT_TRUE(part.truncated);
    EXPECT_LT(part.rules.size(), whole.size());
    EXPECT_TRUE(std::ranges::includes(whole, part.rules));
  }
}

TEST(BasisOfRows, PassesOverClosedSetsThatHideNoRule) {
  std::vector<AttributeSet> rows;  // Every one of the 2^60 sets is an intersection of these.
  for (std::size_t a = 0; a < 60; ++a) rows.push_back(AttributeSet::full(60).without(a));
  const RowBasis basis = basis_of_rows(60, rows, {{.max_work = 1'000'000}});
  EXPECT_FALSE(basis.truncated);
  EXPECT_EQ(basis.rules, HornTheory{Rule::forbidding(AttributeSet::full(60))});
}

}  // namespace
}  // namespace querist
