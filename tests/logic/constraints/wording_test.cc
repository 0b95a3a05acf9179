#include "querist/logic/constraints/wording.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "querist/logic/constraints/grouping.h"
#include "querist/logic/random.h"

namespace querist::wording_test {
namespace {

using ::testing::ElementsAre;

const Schema kSchema{Feature::boolean("-a"),
                     Feature::boolean("-b=x"),
                     Feature::boolean("-c"),
                     Feature::boolean("-n 1"),
                     Feature::boolean("-e"),
                     Feature::nominal("std", {"default", "c89", "c99", "c11"}),
                     Feature::integer("Copies", 1, 1'000'000)};

Condition on(std::size_t feature) { return {feature, ValueSet::of({1})}; }
Condition off(std::size_t feature) { return {feature, ValueSet::of({0})}; }
Condition copies(Value min, Value max) { return {6, ValueSet::between(min, max)}; }

std::string said(std::vector<Condition> never) {
  return phrase_of(normalised({std::move(never)}, kSchema), kSchema);
}

std::vector<std::string> grouped(const std::vector<std::vector<Condition>>& forbidden) {
  std::vector<Constraint> constraints;
  for (const auto& never : forbidden) constraints.push_back({normalised({never}, kSchema)});
  std::vector<std::string> texts;
  for (const ConstraintGroup& group : groups_of(constraints, kSchema)) texts.push_back(group.text);
  return texts;
}

TEST(Wording, SaysEachShapeTheNaturalWay) {
  EXPECT_EQ(said({}), "nothing works");
  EXPECT_EQ(said({on(1)}), "-b=x never works");
  EXPECT_EQ(said({off(0)}), "-a is always needed");
  EXPECT_EQ(said({off(0), off(2)}), "always needs one of -a, -c");
  EXPECT_EQ(said({on(0), on(3)}), "-a does not go with \"-n 1\"");
  EXPECT_EQ(said({on(0), on(2), on(4)}), "never all of -a, -c and -e");
  EXPECT_EQ(said({off(0), on(2)}), "-c only with -a");
  EXPECT_EQ(said({off(0), off(2), on(4)}), "-e needs one of -a, -c");
  EXPECT_EQ(said({on(0), on(2), off(4)}), "-a together with -c needs -e");
  EXPECT_EQ(said({on(0), {5, ValueSet::of({1, 2})}}), "-a does not go with std = c89 or c99");
  EXPECT_EQ(said({on(0), {5, ValueSet::of({0, 1, 2})}}), "-a only with std = c11");
  EXPECT_EQ(said({on(0), copies(10, 1'000'000)}), "-a only with Copies <= 9");
  EXPECT_EQ(said({copies(10, 500)}), "Copies = 10..500 never works");
  EXPECT_EQ(said({on(0), {6, ValueSet::all_of(kSchema[6]) - ValueSet::between(10, 500)}}),
            "-a only with Copies = 10..500");
}

TEST(Grouping, RecognisesEachKindOfGroup) {
  std::vector<std::vector<Condition>> modes{{on(0), on(1)}, {on(0), on(2)}, {on(1), on(2)}};
  EXPECT_THAT(grouped(modes), ElementsAre("at most one of -a, -b=x, -c"));
  modes.push_back({off(0), off(1), off(2)});
  EXPECT_THAT(grouped(modes), ElementsAre("exactly one of -a, -b=x, -c"));
  modes.erase(modes.begin());
  EXPECT_THAT(grouped(modes),
              ElementsAre("-c goes with none of -a, -b=x", "always needs one of -a, -b=x, -c"));
  EXPECT_THAT(grouped({{on(0), off(2)}, {off(0), on(2)}}), ElementsAre("-a and -c only together"));
  EXPECT_THAT(grouped({{on(0), off(2)}, {on(0), off(4)}}), ElementsAre("-a only with -c and -e"));
}

bool obeys(const ConstraintGroup& group, const std::vector<Constraint>& all, const Instance& x) {
  using enum ConstraintGroup::Kind;
  const auto holds = [&](const Condition& term) { return term.matching.contains(x[term.feature]); };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(group.terms, holds));
  switch (group.kind) {
    case kAtMostOne: return count <= 1;
    case kExactlyOne: return count == 1;
    case kTogether: return count != 1;
    case kExcludes: return !holds(group.terms[0]) || count == 1;
    case kRequires: return !holds(group.terms[0]) || count == group.terms.size();
    case kSingle: break;
  }
  return classify(all[group.members.at(0)].never, x) == Label::kNegative;
}

TEST(Grouping, SaysJustWhatTheConstraintsSay) {
  const Schema schema = boolean_schema({"a", "b", "c", "d", "e"});
  std::set<ConstraintGroup::Kind> kinds;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    std::vector<Constraint> constraints(random.below(10));
    for (Constraint& each : constraints) {
      const auto size = random.chance(0.8) ? 2U : 3U;
      while (each.never.conditions.size() < size) {
        const std::size_t feature = random.below(schema.size());
        if (std::ranges::count(each.never.conditions, feature, &Condition::feature) > 0) continue;
        each.never.conditions.push_back(random.chance(0.7) ? on(feature) : off(feature));
      }
      each.never = normalised(each.never, schema);
    }
    const std::vector<ConstraintGroup> groups = groups_of(constraints, schema);
    std::vector<int> times_said(constraints.size());
    for (const ConstraintGroup& group : groups) {
      kinds.insert(group.kind);
      for (const std::size_t i : group.members) ++times_said[i];
    }
    EXPECT_THAT(times_said, ::testing::Each(1)) << seed;
    for (Value bits = 0; bits < 32; ++bits) {
      const Instance x{bits & 1, bits >> 1 & 1, bits >> 2 & 1, bits >> 3 & 1, bits >> 4};
      const auto is_obeyed = [&](const ConstraintGroup& g) { return obeys(g, constraints, x); };
      ASSERT_EQ(label_of(std::ranges::all_of(groups, is_obeyed)),
                classify(forbidden_by(constraints), x))
          << seed;
    }
  }
  EXPECT_EQ(kinds.size(), 6);
}

}  // namespace
}  // namespace querist::wording_test
