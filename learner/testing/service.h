#pragma once

#include <cstdint>
#include <functional>

#include "querist/learner/testing/testing.h"

namespace querist {

struct TestingServiceOptions {
  TestPlan plan;
  std::uint64_t seed = 0;
  std::size_t jobs = 1;  ///< Questions in flight to the membership oracle at once.
  std::function<void(const std::string&)> announce = [](auto&) {};
};

/// An oracle that answers equivalence by testing against the membership oracle of `behind`, and
/// passes membership questions on to it. It asks nothing twice, unless a request is a deliberate
/// repeat. No learner can count the questions that it asks, so it does: each guarantee ends with
/// the count, and so does a last announcement. It is thread-safe, and takes one call at a time.
///
/// Throws InputError where `behind` is a person, or answers no membership questions.
Oracle testing_service(Oracle behind, TestingServiceOptions options);

}  // namespace querist
