#include "querist/logic/constraints/counting.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "querist/tests/support/mixed_systems.h"

namespace querist::testing {
namespace {

ValidInstances numbered_instances(const Constraints& constraints, const Schema& schema) {
  SearchBudget unlimited;
  return ValidInstances::of(constraints, schema, unlimited).value_or(ValidInstances());
}

TEST(Counting, NumbersEachValidInstanceOnce) {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    const MixedSystem system = MixedSystem::of_either_kind(seed);
    const ValidInstances valid = numbered_instances(system.constraints, system.schema);
    ASSERT_EQ(valid.count(), system.valid.size());
    std::unordered_set<Instance> listed;
    for (std::size_t i = 0; i < system.valid.size(); ++i) listed.insert(valid.at(i));
    EXPECT_EQ(listed, std::unordered_set<Instance>(system.valid.begin(), system.valid.end()));
    std::vector<ValueSet> occurring(system.schema.size());
    for (const Instance& x : system.valid) {
      for (std::size_t i = 0; i < x.size(); ++i) occurring[i] = occurring[i] | ValueSet::of({x[i]});
    }
    EXPECT_EQ(valid.occurring_values(), occurring);
  }
}

TEST(Counting, DrawsUniformly) {
  constexpr std::size_t kDrawsEach = 30;
  double chi_square = 0;
  double freedom = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    MixedSystem system = MixedSystem::of_either_kind(seed);
    if (system.valid.empty()) continue;
    const ValidInstances valid = numbered_instances(system.constraints, system.schema);
    std::unordered_map<Instance, double> drawn;
    for (std::size_t i = 0; i < kDrawsEach * system.valid.size(); ++i) {
      ++drawn[valid.at(valid.draw(system.random))];
    }
    for (const Instance& x : system.valid)
      chi_square += std::pow(drawn[x] - kDrawsEach, 2) / kDrawsEach;
    freedom += static_cast<double>(system.valid.size()) - 1;
  }
  EXPECT_GT(freedom, 500);
  EXPECT_NEAR(chi_square, freedom, 4 * std::sqrt(2 * freedom));
}

TEST(Counting, DrawsUniformlyFromMoreThan64Bits) {
  const Value most = 999'999'999'999'999'999;
  const Schema schema = {Feature::integer("A", 0, most), Feature::integer("B", 0, most)};
  const ValueSet low = ValueSet::between(0, most / 2);
  const ValidInstances valid = numbered_instances({{Conjunction{{{0, low}, {1, low}}}}}, schema);
  EXPECT_EQ(valid.count().get_str(), "75" + std::string(34, '0'));
  Random random(1);
  std::map<std::pair<bool, bool>, int> quarters;
  for (int i = 0; i < 3000; ++i) {
    const Instance x = valid.at(valid.draw(random));
    ++quarters[{low.contains(x[0]), low.contains(x[1])}];
  }
  EXPECT_EQ(quarters.size(), 3U);
  for (const auto& [quarter, count] : quarters) EXPECT_NEAR(count, 1000, 100);
}

TEST(Counting, HalvesALongChain) {
  const std::size_t length = 2000;
  Constraints chain;
  for (std::size_t i = 1; i < length; ++i) {
    chain.forbidden.push_back({{{i - 1, ValueSet::of({1})}, {i, ValueSet::of({1})}}});
  }
  SearchBudget budget(2'000'000);
  const auto valid = ValidInstances::of(chain, numbered_schema(length), budget);
  EXPECT_EQ(valid ? valid->count() : 0, mpz_class::fibonacci(length + 2));
  SearchBudget small(1000);
  EXPECT_FALSE(ValidInstances::of(chain, numbered_schema(length), small));
}

}  // namespace
}  // namespace querist::testing
