#include "querist/learner/culprits/culprit_search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "querist/logic/random.h"

namespace querist {
namespace {

TEST(CulpritSearch, FindsOneWholeCauseWhateverIsSuspected) {
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    ItemSet items(1 + random.below(40));
    std::iota(items.begin(), items.end(), 0);
    const auto some = [&](double share) {
      ItemSet chosen;
      std::ranges::copy_if(items, std::back_inserter(chosen),
                           [&](auto) { return random.chance(share); });
      return chosen;
    };
    const std::vector<ItemSet> causes{some(0.1), some(0.3)};
    const auto fails = [&](const ItemSet& on) {
      return std::ranges::any_of(causes,
                                 [&](auto& cause) { return std::ranges::includes(on, cause); });
    };
    const ItemSet found = narrow_failure(items, some(0.1), fails);
    EXPECT_TRUE(fails(found));
    for (const std::size_t item : found) EXPECT_FALSE(fails(without(found, {item}))) << round;
  }
}

}  // namespace
}  // namespace querist
