#include "querist/logic/constraints/assessment.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "querist/tests/support/mixed_systems.h"

namespace querist::testing {
namespace {

Repair changes_between(const Instance& from, const Instance& to) {
  Repair repair;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (from[i] != kUnknownValue && from[i] != to[i]) repair.push_back({i, to[i]});
  }
  return repair;
}

std::set<Repair> smallest_by_listing(const Instance& instance, const MixedSystem& system) {
  std::set<Repair> smallest;
  for (const Instance& x : system.valid) {
    const Repair repair = changes_between(instance, x);
    if (!smallest.empty() && repair.size() < smallest.begin()->size()) smallest.clear();
    if (smallest.empty() || repair.size() == smallest.begin()->size()) smallest.insert(repair);
  }
  return smallest;
}

/// Of an ordered feature's new values just the side counts, since the nearest stands for others.
std::set<Repair> with_sides_only(const std::set<Repair>& repairs, const Instance& instance,
                                 const Schema& schema) {
  std::set<Repair> sides;
  for (Repair repair : repairs) {
    for (auto& [feature, value] : repair) {
      if (schema[feature].is_ordered()) value = value < instance[feature] ? -1 : 1;
    }
    sides.insert(repair);
  }
  return sides;
}

TEST(Repairs, AreAllTheSmallestOnes) {
  std::size_t longest = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    MixedSystem system = MixedSystem::of_either_kind(seed);
    const Instance instance = system.any_instance(seed % 4 == 0 ? 0.3 : 0);
    const std::set<Repair> expected = smallest_by_listing(instance, system);
    const Repairs found = smallest_repairs(instance, system.constraints, system.schema, 1000);
    const std::set<Repair> distinct(found.smallest.begin(), found.smallest.end());
    EXPECT_EQ(distinct.size(), found.smallest.size());
    EXPECT_TRUE(std::ranges::includes(expected, distinct));
    EXPECT_EQ(with_sides_only(distinct, instance, system.schema),
              with_sides_only(expected, instance, system.schema));
    EXPECT_FALSE(found.has_more);
    EXPECT_EQ(smallest_repairs(instance, system.constraints, system.schema, 1).has_more,
              distinct.size() > 1);
    if (!distinct.empty()) longest = std::max(longest, distinct.begin()->size());
  }
  EXPECT_GE(longest, 3U);
}

TEST(Repairs, OfManyFlagsThatExcludeEachOtherKeepOne) {
  const std::size_t flags = 9;
  Constraints constraints;
  for (std::size_t b = 0; b < flags; ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      constraints.forbidden.push_back({{{a, ValueSet::of({1})}, {b, ValueSet::of({1})}}});
    }
  }
  const Repairs found = smallest_repairs(Instance(std::vector<Value>(flags, 1)), constraints,
                                         numbered_schema(flags), 100);
  EXPECT_EQ(found.smallest.size(), flags);
  for (const Repair& repair : found.smallest) EXPECT_EQ(repair.size(), flags - 1);
}

std::vector<Instance> completions_under(const Constraints& constraints, const Instance& instance,
                                        const MixedSystem& system) {
  std::vector<Instance> completions = system.instances;
  std::erase_if(completions, [&](const Instance& x) {
    return !changes_between(instance, x).empty() || !MixedSystem::obeys(constraints, x);
  });
  return completions;
}

void expect_rightly_blamed(const Assessment& found, const Instance& instance,
                           const MixedSystem& system) {
  Constraints blamed;
  for (const std::size_t i : found.broken)
    blamed.forbidden.push_back(system.constraints.forbidden[i]);
  EXPECT_TRUE(completions_under(blamed, instance, system).empty());
  if (!found.are_broken_only_together) {
    const auto is_broken = [&](const Conjunction& never) {
      return completions_under({{never}}, instance, system).empty();
    };
    // With open values, intervals may not show that a relation is broken whatever they are.
    if (system.has_numbers && !instance.is_complete()) return;
    EXPECT_EQ(std::ranges::count_if(system.constraints.forbidden, is_broken),
              std::ssize(found.broken));
    return;
  }
  for (std::size_t i = 0; i < blamed.forbidden.size(); ++i) {
    Constraints fewer = blamed;
    fewer.forbidden[i] = Conjunction::nothing();
    EXPECT_FALSE(completions_under(fewer, instance, system).empty());
  }
}

TEST(Assessment, AgreesWithTheListOfCompletions) {
  int blamed_together = 0;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    MixedSystem system = MixedSystem::of_either_kind(seed);
    const Instance instance = system.any_instance(seed % 4 == 0 ? 0 : 0.5);
    const std::vector<Instance> completions =
        completions_under(system.constraints, instance, system);
    const Assessment found = Assessor(system.constraints, system.schema, 1).assess(instance);
    ASSERT_EQ(found.is_valid, !completions.empty());
    blamed_together += found.are_broken_only_together ? 1 : 0;
    if (!found.is_valid) expect_rightly_blamed(found, instance, system);
    if (!found.is_valid || instance.is_complete()) continue;
    EXPECT_EQ(std::ranges::count(completions, found.completion), 1);
    EXPECT_EQ(found.is_valid_anyhow, completions == completions_under({}, instance, system));
    for (const std::size_t feature : instance.unknown_features()) {
      std::vector<Value> left;
      left.reserve(completions.size());
      for (const Instance& x : completions) left.push_back(x[feature]);
      EXPECT_EQ(allowed_values(found.forced, feature, system.schema), ValueSet::of(left));
    }
  }
  EXPECT_GT(blamed_together, 5);
}

}  // namespace
}  // namespace querist::testing
