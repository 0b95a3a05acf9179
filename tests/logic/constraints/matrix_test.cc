#include "querist/logic/constraints/covering/matrix.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <set>

#include "querist/logic/error.h"
#include "querist/tests/support/mixed_systems.h"

namespace querist::testing {
namespace {

/// Each is a row with all other values unknown.
std::set<std::vector<Value>> tuples_held_by(const std::vector<Instance>& rows, std::size_t size) {
  std::set<std::vector<Value>> tuples;
  for (const Instance& row : rows) {
    for (unsigned mask = 0; mask < 1U << row.size(); ++mask) {
      if (static_cast<std::size_t>(std::popcount(mask)) != std::min(size, row.size())) continue;
      std::vector<Value> tuple = row.values();
      for (std::size_t i = 0; i < row.size(); ++i) {
        if ((mask >> i & 1) == 0) tuple[i] = kUnknownValue;
      }
      tuples.insert(tuple);
    }
  }
  return tuples;
}

TestMatrix matrix_for(const Constraints& constraints, const Schema& schema,
                      const CoverSettings& settings, const std::vector<Instance>& given = {}) {
  SearchBudget unlimited;
  return covering_matrix(constraints, schema, given, settings, unlimited).value_or(TestMatrix());
}

TEST(Matrix, HoldsEveryValidCombinationInValidRowsAfterTheGivenOnes) {
  for (std::uint64_t seed = 0; seed < 160; ++seed) {
    SCOPED_TRACE(seed);
    MixedSystem system = MixedSystem::of_either_kind(seed);
    const std::size_t strength = 1 + (seed % 4);
    system.random.shuffle(system.valid);
    std::vector<Instance> given = system.valid;
    given.resize(std::min<std::size_t>(given.size(), seed % 3));
    const TestMatrix matrix = matrix_for(system.constraints, system.schema,
                                         {.strength = strength, .effort = 0.002}, given);
    for (const Instance& row : matrix.rows)
      ASSERT_TRUE(MixedSystem::obeys(system.constraints, row));
    const auto expected = tuples_held_by(system.valid, strength);
    ASSERT_EQ(tuples_held_by(matrix.rows, strength), expected);
    EXPECT_EQ(matrix.combinations, expected.size());
    EXPECT_LE(matrix.lower_bound, matrix.rows.size());
    EXPECT_TRUE(std::equal(given.begin(), given.end(), matrix.rows.begin()));
  }
}

TEST(Matrix, ReportsJustWhatRowsMiss) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    MixedSystem system = MixedSystem::of_either_kind(seed);
    const std::size_t strength = 1 + (seed % 3);
    std::vector<Instance> rows = system.valid;
    system.random.shuffle(rows);
    rows.resize(std::min<std::size_t>(rows.size(), system.random.below(8)));
    const auto held = tuples_held_by(rows, strength);
    std::multiset<Conjunction> expected;
    for (const std::vector<Value>& tuple : tuples_held_by(system.valid, strength)) {
      if (held.contains(tuple)) continue;
      expected.insert(generalised(Conjunction::nothing(), Instance(tuple), system.schema,
                                  Language::kConjunctions));
    }
    std::multiset<Conjunction> reported;
    SearchBudget unlimited;
    EXPECT_EQ(find_missing(system.constraints, system.schema, rows, {.strength = strength},
                           unlimited, [&](const Conjunction& each) { reported.insert(each); }),
              held.size());
    EXPECT_EQ(reported, expected);
  }
}

TEST(Matrix, FindsTheKnownSmallestOnes) {
  EXPECT_EQ(matrix_for({}, numbered_schema(10), {.effort = 0.02}).rows.size(), 6U);
  EXPECT_EQ(matrix_for({}, numbered_schema(4), {.strength = 3}).rows.size(), 8U);
  Schema square;
  for (const char* name : {"A", "B", "C", "D"}) square.push_back(Feature::integer(name, 1, 3));
  EXPECT_EQ(matrix_for({}, square, {}).rows.size(), 9U);
}

TEST(Matrix, TriesAWideRangeOnBothSidesOfEachBound) {
  const Schema schema = {Feature::integer("N", 1, 1'000'000), Feature::boolean("Fast")};
  const Conjunction never{{{0, ValueSet::between(5000, 1'000'000)}, {1, ValueSet::of({1})}}};
  const std::vector<Instance> rows = matrix_for({{never}}, schema, {}).rows;
  EXPECT_LT(rows.size(), 20U);
  for (const Instance& row : {Instance{1, 1}, {4999, 1}, {4999, 0}, {5000, 0}, {1'000'000, 0}}) {
    EXPECT_EQ(std::ranges::count(rows, row), 1);
  }
}

TEST(Matrix, IsWholeOrAbsentWhenTheBudgetIsSpent) {
  const Schema schema = numbered_schema(8);
  std::set<bool> outcomes;
  for (std::uint64_t steps = 1; steps < 2'000'000; steps *= 3) {
    SearchBudget budget(steps);
    const auto matrix = covering_matrix({}, schema, {}, {}, budget);
    outcomes.insert(matrix.has_value());
    EXPECT_EQ(matrix ? tuples_held_by(matrix->rows, 2).size() : 112, 112U);
  }
  EXPECT_EQ(outcomes.size(), 2U);
  EXPECT_THROW(matrix_for({}, numbered_schema(1000), {.strength = 3}), InputError);
}

}  // namespace
}  // namespace querist::testing
