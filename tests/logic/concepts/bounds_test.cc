#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "querist/logic/bounds/exact_number.h"
#include "querist/logic/bounds/language_size.h"
#include "querist/logic/bounds/sample_bounds.h"
#include "querist/logic/bounds/shattering.h"
#include "querist/logic/error.h"
#include "small_worlds.h"

namespace querist {
namespace {

TEST(SampleBounds, HaveTheTextbookValues) {
  EXPECT_EQ(samples_by_size(81, 0.1, 0.05), 74);
  EXPECT_EQ(samples_by_size(81, 0.1, 0.05, PacSetting::kAgnostic), 370);
  EXPECT_EQ(samples_by_dimension(0, 0.1, 0.05), 213);
  EXPECT_EQ(samples_by_dimension(1, 0.1, 0.05), 562);
  EXPECT_EQ(samples_by_dimension(10, 0.1, 0.05), 5618);
  EXPECT_EQ(samples_by_size(mpz_class(1) << 100'000, 0.5, 0.5), 138'631);
}

TEST(SampleBounds, TheAgnosticVcBoundIsTheLeastThatMeetsItsInequality) {
  for (const int dimension : {1, 4, 100}) {
    const auto log_risk = [&](double m) {
      return std::log(4) + (dimension * std::log(2 * std::numbers::e * m / dimension)) -
             (m * 0.01 / 8);
    };
    const double samples = samples_by_dimension(dimension, 0.1, 0.05, PacSetting::kAgnostic);
    EXPECT_LE(log_risk(samples), std::log(0.05));
    EXPECT_GT(log_risk(samples - 1), std::log(0.05));
  }
}

TEST(SampleBounds, RefuseWhatHasNoBound) {
  EXPECT_THROW(samples_by_size(81, 0, 0.05), InputError);
  EXPECT_THROW(samples_by_size(0, 0.1, 0.05), InputError);
  EXPECT_THROW(samples_by_dimension(3, 0.1, 1), InputError);
  EXPECT_THROW(samples_by_dimension(3, 1e-200, 0.1, PacSetting::kAgnostic), InputError);
  EXPECT_THROW(concept_count(testing::numbered_schema(40), Language::kUnbiased), InputError);
}

std::set<std::uint64_t> labellings_of(const std::vector<Instance>& instances,
                                      const std::vector<Conjunction>& concepts) {
  std::set<std::uint64_t> masks;
  for (const Conjunction& c : concepts) masks.insert(testing::covered_mask(c, instances));
  return masks;
}

/// The size of the largest shattered set that adds instances from `next` on to `chosen`.
int largest_shattered(const std::set<std::uint64_t>& concepts, std::uint64_t chosen,
                      std::size_t next, std::size_t instances) {
  std::set<std::uint64_t> labellings;
  for (const std::uint64_t covered : concepts) labellings.insert(covered & chosen);
  if (labellings.size() != std::size_t{1} << std::popcount(chosen)) return 0;
  int largest = std::popcount(chosen);
  for (; next < instances; ++next) {
    largest = std::max(largest, largest_shattered(concepts, chosen | (std::uint64_t{1} << next),
                                                  next + 1, instances));
  }
  return largest;
}

TEST(VcDimension, AndTheSizeOfALanguageAreThoseOfBruteForce) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Schema schema = testing::tiny_schema(random);
    const auto language = static_cast<Language>(seed % 2);
    const auto concepts = testing::every_concept(schema, language);
    const auto instances = testing::all_instances(schema);
    EXPECT_EQ(concept_count(schema, language), concepts.size() - 1);
    EXPECT_EQ(instance_count(schema), instances.size());
    if (instances.size() > 12) continue;
    const auto [dimension, shattered] = vc_dimension(schema, language, 100);
    EXPECT_EQ(dimension,
              largest_shattered(labellings_of(instances, concepts), 0, 0, instances.size()));
    EXPECT_EQ(dimension, shattered.size());
    EXPECT_EQ(labellings_of(shattered, concepts).size(), std::size_t{1} << shattered.size());
    const auto all = vc_dimension(schema, Language::kUnbiased, 100).shattered;
    EXPECT_EQ(all, instances);
  }
}

TEST(Shattering, NamesALabellingJustWhenNoConceptGivesIt) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Schema schema = testing::tiny_schema(random, 3);
    const auto language = static_cast<Language>(seed % 2);
    const auto all = testing::all_instances(schema);
    std::vector<Instance> chosen(1 + random.below(4));
    for (Instance& instance : chosen) instance = all[random.below(all.size())];
    const auto possible = labellings_of(chosen, testing::every_concept(schema, language));
    const auto impossible = impossible_labelling(chosen, schema, language);
    ASSERT_EQ(!impossible, possible.size() == std::size_t{1} << chosen.size());
    if (!impossible) continue;
    std::uint64_t mask = 0;
    for (std::size_t i = 0; i < chosen.size(); ++i) mask |= ((*impossible)[i] ? 1U : 0U) << i;
    EXPECT_FALSE(possible.contains(mask));
  }
}

TEST(Shattering, ConjunctionsShatterTheInstancesWithOneFeatureTrue) {
  const Schema schema = testing::numbered_schema(50);
  std::vector<Instance> one_hot;
  for (std::size_t i = 0; i < 50; ++i) one_hot.emplace_back(AttributeSet(50, {i}));
  EXPECT_FALSE(impossible_labelling(one_hot, schema, Language::kConjunctions));
  EXPECT_EQ(vc_dimension(schema, Language::kConjunctions, 50).shattered, one_hot);
}

TEST(Shattering, LinearClassifiersHaveOneMoreThanTheDimensions) {
  SearchBudget budget;
  for (std::size_t d = 1; d <= 6; ++d) {
    const Schema schema = testing::numbered_schema(d);
    auto [dimension, shattered] = linear_vc_dimension(schema, 100);
    EXPECT_EQ(dimension, d + 1);
    EXPECT_FALSE(impossible_linear_labelling(points_of(shattered, schema), budget));
    shattered.emplace_back(AttributeSet::full(d));
    EXPECT_TRUE(impossible_linear_labelling(points_of(shattered, schema), budget));
  }
}

/// Small whole weights are enough for a grid of 3 by 3.
std::set<Labelling> labellings_by_lines(const std::vector<std::pair<int, int>>& points) {
  std::set<Labelling> possible;
  for (int weights = 0; weights < 7 * 7; ++weights) {
    for (int threshold = -13; threshold <= 12; ++threshold) {
      Labelling labelling;
      for (const auto& [x, y] : points) {
        labelling.push_back((((weights / 7) - 3) * x) + (((weights % 7) - 3) * y) > threshold);
      }
      possible.insert(labelling);
    }
  }
  return possible;
}

TEST(Shattering, ByLinesAgreesWithTryingEveryLine) {
  Random random(5);
  SearchBudget budget;
  for (int round = 0; round < 40; ++round) {
    std::vector<std::pair<int, int>> grid(2 + random.below(3));
    std::vector<Point> points;
    for (auto& [x, y] : grid) {
      x = static_cast<int>(random.below(3));
      y = static_cast<int>(random.below(3));
      points.push_back({x, y});
    }
    const auto possible = labellings_by_lines(grid);
    const auto impossible = impossible_linear_labelling(points, budget);
    ASSERT_EQ(!impossible, possible.size() == std::size_t{1} << points.size());
    EXPECT_FALSE(impossible && possible.contains(*impossible));
  }
}

TEST(Shattering, ReadsDecimalsExactly) {
  EXPECT_EQ(exact_number("-1.25"), mpq_class(-5, 4));
  EXPECT_EQ(exact_number("010"), 10);
  EXPECT_EQ(exact_number("3e-2"), mpq_class(3, 100));
  for (const char* bad : {"", ".", "1e", "1.2.3", "0x10", "1e99999", "--1"}) {
    EXPECT_FALSE(exact_number(bad)) << bad;
  }
}

}  // namespace
}  // namespace querist
