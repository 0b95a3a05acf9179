#include "querist/logic/concepts/version_space/version_space.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "querist/bench/families/families.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/table_file.h"
#include "querist/logic/concepts/version_space/boundaries.h"
#include "querist/logic/concepts/version_space/tolerant_space.h"
#include "querist/logic/notation.h"
#include "querist/tests/support/concept_cases.h"

namespace querist::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

std::vector<std::string> texts(const std::vector<Conjunction>& hypotheses, const Schema& schema) {
  std::vector<std::string> all;
  for (const Conjunction& hypothesis : hypotheses) all.push_back(to_text(hypothesis, schema));
  return all;
}

std::vector<Conjunction> most_general(const std::vector<Conjunction>& members) {
  std::vector<Conjunction> maximal;
  for (const Conjunction& member : members) {
    const auto is_above = [&](const Conjunction& other) { return subsumes(other, member); };
    if (std::ranges::any_of(maximal, is_above)) continue;
    std::erase_if(maximal, [&](const Conjunction& other) { return subsumes(member, other); });
    maximal.push_back(member);
  }
  return maximal;
}

Label agreed_label(const std::vector<Conjunction>& members, const Instance& instance) {
  if (members.empty()) return Label::kUnknown;
  const Label first = classify(members[0], instance);
  const auto agrees = [&](const Conjunction& member) {
    return classify(member, instance) == first;
  };
  return std::ranges::all_of(members, agrees) ? first : Label::kUnknown;
}

struct SmallCase {
  SmallCase(std::uint64_t seed, double unknown)
      : random(seed),
        schema(mixed_schema(random)),
        language(random.chance(0.5) ? Language::kConjunctions : Language::kInternalDisjunction),
        all(every_conjunction(schema, language)) {
    for (std::uint64_t i = random.below(8); i > 0; --i) {
      examples.push_back({any_instance(schema, random, unknown), label_of(random.chance(0.3))});
    }
  }

  Random random;
  Schema schema;
  Language language;
  std::vector<Conjunction> all;
  std::vector<Example> examples;
};

TEST(VersionSpace, EnjoySportHas973HypothesesAndEndsWithSixInEveryOrder) {
  const auto [schema, rows] = enjoy_sport();
  EXPECT_EQ(all_instances(schema).size(), 96);
  EXPECT_EQ(VersionSpace(schema, Language::kConjunctions).size().value, 973);
  std::vector<std::size_t> order{0, 1, 2, 3};
  int orders = 0;
  do {
    VersionSpace space(schema, Language::kConjunctions);
    Boundaries lists(schema, Language::kConjunctions);
    for (const std::size_t i : order) {
      space.add(facts_of({&rows[i], 1}));
      ASSERT_TRUE(lists.add(rows[i], 100));
    }
    EXPECT_EQ(space.size().value, 6);
    EXPECT_EQ(to_text(*space.specific(), schema), "Sky = Sunny & AirTemp = Warm & Wind = Strong");
    EXPECT_THAT(texts(space.general(10).hypotheses, schema),
                ElementsAre("Sky = Sunny", "AirTemp = Warm"));
    EXPECT_EQ(lists.specific(), space.specific());
    EXPECT_EQ(lists.general(), space.general(10).hypotheses);
    ++orders;
  } while (std::ranges::next_permutation(order).found);
  EXPECT_EQ(orders, 24);
}

TEST(VersionSpace, TheDolphinsLeaveFourThenTwoOrSixHypotheses) {
  const auto [schema, rows] =
      read_table(
          "examples/dolphins/dolphins.csv",
          {.label = "dolphin", .schema = read_features("examples/dolphins/dolphins.features")})
          .table;
  std::vector<Example> seen(rows.begin(), rows.begin() + 3);
  EXPECT_EQ(VersionSpace(schema, Language::kConjunctions).size().value, 108 + 1);
  EXPECT_EQ(VersionSpace(schema, Language::kInternalDisjunction).size().value, 189 + 1);
  EXPECT_EQ(VersionSpace(schema, Language::kConjunctions, seen).size().value, 4);
  seen.push_back(rows[5]);
  EXPECT_EQ(VersionSpace(schema, Language::kConjunctions, seen).size().value, 2);
  const VersionSpace wider(schema, Language::kInternalDisjunction, seen);
  EXPECT_EQ(wider.size().value, 6);
  EXPECT_EQ(to_text(*wider.specific(), schema), "Length = [3, 4] & not Gills & Beak");
  EXPECT_THAT(texts(wider.general(10).hypotheses, schema),
              UnorderedElementsAre("Length = [3, 4]", "not Gills"));
  EXPECT_TRUE(VersionSpace(schema, Language::kInternalDisjunction, rows).is_empty());
}

TEST(VersionSpace, CountsAnExponentialBoundaryWithoutListingIt) {
  const VersionSpace small(numbered_schema(12), Language::kConjunctions,
                           families::exponential_boundary_examples(6));
  EXPECT_EQ(small.general(100).hypotheses.size(), 64);
  const VersionSpace large(numbered_schema(200), Language::kConjunctions,
                           families::exponential_boundary_examples(100));
  mpz_class expected;
  mpz_ui_pow_ui(expected.get_mpz_t(), 3, 100);
  EXPECT_EQ(large.size().value, expected);
  EXPECT_FALSE(large.size().is_estimate);
  EXPECT_EQ(large.general(5).hypotheses.size(), 5);
  EXPECT_TRUE(large.general(5).truncated);
}

TEST(VersionSpace, AgreesWithBruteForce) {
  for (std::uint64_t seed = 0; seed < 250; ++seed) {
    SCOPED_TRACE(seed);
    SmallCase c(seed, seed % 2 == 0 ? 0 : 0.3);
    const std::vector<Conjunction> members = fitting(c.all, c.examples);
    VersionSpace space(c.schema, c.language);
    for (const Fact& fact : facts_of(c.examples)) space.add(fact);
    ASSERT_EQ(space.is_empty(), members.empty());
    ASSERT_EQ(space.has_one_member(), members.size() == 1);
    ASSERT_EQ(space.size().value, members.size());
    ASSERT_EQ(space.members(c.all.size()).hypotheses, members);
    ASSERT_EQ(space.members(3).truncated, members.size() > 3);
    ASSERT_EQ(space.general(c.all.size()).hypotheses, most_general(members));
    if (space.has_positive() && !space.is_empty()) {
      const Conjunction least = *space.specific();
      ASSERT_EQ(std::ranges::count_if(members, [&](auto& h) { return subsumes(least, h); }), 1);
      ASSERT_TRUE(std::ranges::binary_search(members, least));
    }
    for (int i = 0; i < 5; ++i) {
      const Instance instance = any_instance(c.schema, c.random, 0.2);
      ASSERT_EQ(space.classify(instance), agreed_label(members, instance));
    }
  }
}

TEST(VersionSpace, ExcludesWhateverBreaksARule) {
  const Schema schema = numbered_schema(4);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const HornTheory rules = small_theory(4, 2, random);
    std::vector<Example> examples(seed % 2, yes(any_instance(schema, random, 0.3)));
    VersionSpace space(schema, Language::kConjunctions, examples);
    for (const Rule& rule : rules) space.add(facts_of(rule));
    for (const Instance& instance : all_instances(schema)) {
      if (!is_model(rules, instance.true_attributes())) examples.push_back(no(instance));
    }
    const auto members = fitting(every_conjunction(schema, Language::kConjunctions), examples);
    EXPECT_EQ(space.members(100).hypotheses, members) << seed;
    EXPECT_EQ(space.size().value, members.size()) << seed;
  }
}

TEST(VersionSpace, LabelsAnEstimateAndComesClose) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Random random(seed);
    std::vector<Example> examples{yes(Instance(AttributeSet::full(26)))};
    for (int i = 0; i < 60; ++i) {
      Instance negative = examples[0].instance;
      for (int j = 0; j < 4; ++j) negative = negative.with(random.below(26), 0);
      examples.push_back(no(negative));
    }
    const VersionSpace space(numbered_schema(26), Language::kConjunctions, examples);
    const Count exact = space.size(UINT32_MAX);
    const Count estimate = space.size(200'000);
    EXPECT_FALSE(exact.is_estimate);
    EXPECT_TRUE(estimate.is_estimate);
    EXPECT_NEAR(estimate.value.get_d() / exact.value.get_d(), 1, 0.1);
  }
}

TEST(VersionSpace, CountsTheWidestRanges) {
  const Value big = 1'000'000'000'000'000'000;
  VersionSpace space({Feature::integer("n", -big, big)}, Language::kConjunctions);
  const mpz_class values = (mpz_class(big) * 2) + 1;
  EXPECT_EQ(space.size().value, (values * (values + 1) / 2) + 1);
  space.add({{0}, true});
  space.add({{10}, false});
  EXPECT_EQ(space.size().value, mpz_class(big + 1) * 10);
}

TEST(Boundaries, AgreeWithBruteForceAndKeepToTheirCap) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const SmallCase c(seed, 0);
    Boundaries lists(c.schema, c.language);
    for (const Example& example : c.examples) ASSERT_TRUE(lists.add(example, 1000));
    EXPECT_EQ(lists.general(), most_general(fitting(c.all, c.examples))) << seed;
  }
  const Schema schema = numbered_schema(8);
  Boundaries lists(schema, Language::kConjunctions);
  std::vector<bool> fitted;
  for (const Example& example : families::exponential_boundary_examples(4))
    fitted.push_back(lists.add(example, 8));
  EXPECT_THAT(fitted, ElementsAre(true, true, true, true, false));
}

TEST(TolerantSpace, AgreesWithBruteForce) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    SmallCase c(seed, seed % 2 == 0 ? 0 : 0.25);
    const std::uint64_t tolerance = 1 + c.random.below(2);
    const auto members = fitting(c.all, c.examples, static_cast<std::ptrdiff_t>(tolerance));
    TolerantSpace space(c.schema, c.language, tolerance);
    space.add(facts_of(c.examples));
    ASSERT_EQ(space.size().value, members.size());
    ASSERT_EQ(space.general(c.all.size()).hypotheses, most_general(members));
    const Instance instance = any_instance(c.schema, c.random);
    ASSERT_EQ(space.classify(instance), agreed_label(members, instance));
    ASSERT_EQ(space.support({instance, true}).value, fitting(members, {yes(instance)}).size());
  }
}

TEST(Conflict, ClashesAndHasNothingToSpare) {
  int conflicts = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const SmallCase c(seed, 0.1);
    const std::ptrdiff_t tolerance = seed % 4 == 0 ? 1 : 0;
    if (!fitting(c.all, c.examples, tolerance).empty()) continue;
    ++conflicts;
    const std::vector<Example> clash =
        minimal_conflict(c.schema, c.language, c.examples, {}, static_cast<std::size_t>(tolerance))
            .examples;
    EXPECT_TRUE(fitting(c.all, clash, tolerance).empty()) << seed;
    for (std::ptrdiff_t i = 0; i < std::ssize(clash); ++i) {
      std::vector<Example> fewer = clash;
      fewer.erase(fewer.begin() + i);
      EXPECT_FALSE(fitting(c.all, fewer, tolerance).empty()) << seed;
    }
  }
  EXPECT_GT(conflicts, 20);
}

}  // namespace
}  // namespace querist::testing
