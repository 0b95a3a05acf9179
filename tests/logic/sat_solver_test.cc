#include "querist/logic/sat/sat_solver.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace querist {
namespace {

TEST(SatSolver, ASearchThatWasGivenUpDoesNotNarrowTheNext) {
  // With variable 1 true, 9 pigeons must sit in 8 holes, which takes a long search to refute.
  constexpr int kHoles = 8;
  const auto sits = [](int pigeon, int hole) { return 2 + (pigeon * kHoles) + hole; };
  SatSolver solver(1 + ((kHoles + 1) * kHoles), {});
  for (int pigeon = 0; pigeon <= kHoles; ++pigeon) {
    std::vector<int> somewhere{-1};
    for (int hole = 0; hole < kHoles; ++hole) {
      somewhere.push_back(sits(pigeon, hole));
      for (int other = 0; other < pigeon; ++other)
        solver.add({-sits(pigeon, hole), -sits(other, hole)});
    }
    solver.add(somewhere);
  }
  const auto cancel = [] { throw std::runtime_error("cancelled"); };
  EXPECT_THROW(solver.solve(cancel, {}, std::vector{1}), std::runtime_error);
  EXPECT_TRUE(solver.solve({}, {-1}));
  EXPECT_THROW(solver.solve(cancel, {1}), std::runtime_error);
  EXPECT_TRUE(solver.solve({}, {-1}));
  EXPECT_EQ(solver.solve_within(1, {}, {1}), std::nullopt);
  EXPECT_TRUE(solver.solve({}, {-1}));
}

}  // namespace
}  // namespace querist
