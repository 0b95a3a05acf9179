#include "querist/learner/horn/offered_theory.h"

#include <gtest/gtest.h>

#include "querist/logic/random.h"

namespace querist::horn {
namespace {

TEST(OfferedTheory, IsTheCertainAndTheOfferedRulesWhetherOrNotChangesAreKnown) {
  constexpr std::size_t kSize = 8;
  Random random(1);
  const auto any_rule = [&] {
    Rule rule{AttributeSet(kSize, {random.below(4)}), AttributeSet(kSize)};
    if (random.chance(0.7)) rule.conclusion.insert(4 + random.below(4));
    return rule;
  };
  OfferedTheory offered;
  HornTheory certain;
  HornTheory offer;
  for (int step = 0; step < 500; ++step) {
    if (random.chance(0.03)) certain.push_back(any_rule());
    ChangedPlaces changed(std::in_place);
    while (random.chance(0.7)) {
      const std::size_t place = random.chance(0.2) ? offer.size() : random.below(offer.size() + 1);
      if (place == offer.size()) offer.emplace_back();
      offer[place] = any_rule();
      changed->push_back(place);
    }
    if (random.chance(0.1)) changed.reset();
    const Digest before = digest_of(offered.hypothesis());
    const bool differs = offered.update(certain, offer, changed);
    ASSERT_EQ(offered.rules(), with_certain_rules(certain, offer)) << step;
    ASSERT_EQ(differs, digest_of(offered.hypothesis()) != before) << step;
  }
}

}  // namespace
}  // namespace querist::horn
