#include <gtest/gtest.h>

#include "querist/logic/horn/theory_edit.h"
#include "querist/logic/random.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist {
namespace {

TEST(TheoryEdit, ChangesNoAnswerEvenIfSomeAreMissedOrOfAnotherTheory) {
  constexpr std::size_t kSize = 7;
  Random random(1);
  const auto any_rule = [&] {
    return Rule{AttributeSet(kSize, {random.below(4), random.below(4)}),
                AttributeSet(kSize, {4 + random.below(3)})};
  };
  Schema schema;
  while (schema.size() < kSize) schema.push_back(Feature::boolean(std::to_string(schema.size())));
  const HornTheory target{any_rule(), any_rule(), any_rule(), any_rule()};
  const Oracle follower = horn_oracle(schema, target, {});

  Hypothesis hypothesis;
  auto& rules = std::get<HornTheory>(hypothesis);
  TheoryEdit edit;
  for (int step = 0; step < 300; ++step) {
    HornTheory next = rules;
    std::erase_if(next, [&](const Rule&) { return random.chance(0.2); });
    while (random.chance(0.6))
      next.insert(next.begin() + random.between(0, std::ssize(next)), any_rule());
    edit.apply(splices_between(rules, next), rules);
    ASSERT_EQ(rules, next);
    ASSERT_EQ(edit.digest(), digest_of(hypothesis));
    if (random.chance(0.1)) continue;
    const Hypothesis other = HornTheory{any_rule()};
    const Hypothesis& asked = random.chance(0.1) ? other : hypothesis;
    ASSERT_EQ(follower.equivalence->check(asked, {}, {.edit = &edit}),
              horn_oracle(schema, target, {}).equivalence->check(asked, {}, {}))
        << step;
  }
}

}  // namespace
}  // namespace querist
