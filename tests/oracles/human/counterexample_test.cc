#include "querist/oracles/human/counterexample.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "querist/tests/support/brute_force.h"

namespace querist {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Source = Prefill::Source;

DeskView view_with(const HornTheory& certain) {
  return {.progress = std::make_shared<Progress>(Progress{.certain_rules = certain})};
}

TEST(Counterexample, IsTakenJustWhereItBreaksTheRuleAndCanObeyTheCertainOnes) {
  constexpr std::size_t kAttributes = 4;
  const Wording wording(testing::numbered_schema(kAttributes), "", true);
  Random random(3);
  for (int round = 0; round < 60; ++round) {
    HornTheory certain = testing::small_theory(kAttributes, 4, random);
    if (certain.empty()) continue;
    const Rule rule = certain.back();
    certain.pop_back();
    const DeskView view = view_with(certain);
    const std::vector<bool> obeys_rule = testing::truth_table({rule}, kAttributes);
    const std::vector<bool> obeys_certain = testing::truth_table(certain, kAttributes);
    const std::vector<Prefill> prefill = prefilled(rule, view, wording);

    for (const Instance& code : testing::all_instances(Schema(4, Feature::integer("", 0, 2)))) {
      std::vector<Value> values = code.values();
      std::ranges::replace(values, 2, kUnknownValue);
      const Instance instance(values);
      bool must_break = true;
      bool can_obey = false;
      for (std::uint64_t x = 0; x < obeys_rule.size(); ++x) {
        const AttributeSet filled = testing::set_of_mask(kAttributes, x);
        if (filled - instance.unknown_features() != instance.true_attributes()) continue;
        must_break = must_break && !obeys_rule[x];
        can_obey = can_obey || obeys_certain[x];
      }
      const bool is_taken = !objection_to(instance, rule, view, wording);
      ASSERT_EQ(is_taken, must_break && can_obey);
      for (std::size_t i = 0; is_taken && instance.is_complete() && i < kAttributes; ++i) {
        ASSERT_TRUE(prefill[i].source == Source::kOpen || prefill[i].value == instance[i]);
      }
    }
  }
}

TEST(Counterexample, StartsWithThePremiseAndWhatCertainRulesForce) {
  const auto set = [](std::size_t attribute) { return AttributeSet(5, {attribute}); };
  const HornTheory certain = {{set(0), set(1)}, Rule::forbidding(set(1) | set(3))};
  EXPECT_THAT(prefilled({set(0), set(2)}, view_with(certain),
                        Wording(testing::numbered_schema(5), "", true)),
              ElementsAre(Prefill{1, Source::kPremise}, Prefill{1, Source::kForced},
                          Prefill{0, Source::kConclusion}, Prefill{0, Source::kForced}, Prefill{}));
}

TEST(Counterexample, MustFitTheFeaturesAsWritten) {
  const Wording wording({Feature::integer("Age", 0, 3)}, "", true);
  const Rule at_least_two{AttributeSet(3), AttributeSet(3, {0, 1})};
  EXPECT_EQ(wording.sentence(at_least_two), "Always Age is at least 2");
  EXPECT_FALSE(objection_to({1}, at_least_two, {}, wording));
  EXPECT_THAT(objection_to({2}, at_least_two, {}, wording)->reason, HasSubstr("does not break"));
  EXPECT_THAT(objection_to({4}, at_least_two, {}, wording)->reason, HasSubstr("does not fit"));
  EXPECT_THAT(objection_to({1, 1}, at_least_two, {}, wording)->reason, HasSubstr("does not fit"));
}

}  // namespace
}  // namespace querist
