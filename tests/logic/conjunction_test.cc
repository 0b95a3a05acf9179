#include "querist/logic/concepts/conjunction.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <set>

#include "querist/bench/families/families.h"
#include "querist/tests/support/brute_force.h"

namespace querist::testing {
namespace {

std::vector<Value> some_values() {
  return *rc::gen::container<std::vector<Value>>(rc::gen::inRange<Value>(-8, 9));
}

TEST(ValueSet, AgreesWithASetOfValues) {
  setenv("RC_PARAMS", "seed=1", 0);
  EXPECT_TRUE(rc::check([] {
    const std::vector<Value> left = some_values();
    const std::vector<Value> right = some_values();
    const ValueSet a = ValueSet::of(left);
    const ValueSet b = ValueSet::of(right);
    for (Value value = -9; value <= 9; ++value) {
      const bool in_a = std::ranges::count(left, value) > 0;
      const bool in_b = std::ranges::count(right, value) > 0;
      RC_ASSERT((a | b).contains(value) == (in_a || in_b));
      RC_ASSERT((a & b).contains(value) == (in_a && in_b));
      RC_ASSERT((a - b).contains(value) == (in_a && !in_b));
    }
    const std::set<Value> sorted(left.begin(), left.end());
    RC_ASSERT(a.count() == sorted.size());
    std::uint64_t index = 0;
    for (const Value value : sorted) RC_ASSERT(a.at(index++) == value);
    RC_ASSERT(((a - b) | (a & b)) == a);
  }));
}

TEST(Conjunction, SubsumesAndDiffersAsItsInstancesSay) {
  const Schema schema = {Feature::boolean("a"), Feature::nominal("b", {"x", "y", "z"}),
                         Feature::integer("c", -1, 2)};
  constexpr Language kLanguage = Language::kInternalDisjunction;
  const std::vector<Instance> instances = all_instances(schema);
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Conjunction a = families::random_conjunction(schema, seed % 4, seed, kLanguage);
    const Conjunction b = families::random_conjunction(schema, seed % 3, ~seed, kLanguage);
    const auto only_in_a = [&](const Instance& x) {
      return classify(a, x) == Label::kPositive && classify(b, x) == Label::kNegative;
    };
    ASSERT_EQ(subsumes(b, a), std::ranges::none_of(instances, only_in_a));
    const auto witness = covered_only_by(a, b, schema);
    ASSERT_EQ(subsumes(b, a), !witness || !only_in_a(*witness));
    const Conjunction both = generalised(a, b, schema, kLanguage);
    ASSERT_TRUE(subsumes(both, a) && subsumes(both, b));
    ASSERT_EQ(both == b, subsumes(b, a));
  }
}

}  // namespace
}  // namespace querist::testing
