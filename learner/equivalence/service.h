#pragma once

#include <cstdint>
#include <functional>

#include "querist/learner/equivalence/testing.h"
#include "querist/learner/session/answer_store.h"

namespace querist {

struct TestingServiceOptions {
  TestPlan plan;
  std::uint64_t seed = 0;
  std::size_t jobs = 1;  ///< Questions in flight to the membership oracle at once.
  /// Keeps the membership oracle's answers, and brings those of earlier services. May be null.
  std::shared_ptr<AnswerStore> store;
  std::function<void(const std::string&)> announce = [](auto&) {};
  /// As in SessionSetup, for the questions that the service asks.
  std::optional<double> repeat_confidence;
  std::optional<double> assumed_noise;
};

/// Throws InputError where `behind` is a person, or answers no membership questions.
void require_sampleable(const Oracle& behind);

/// An oracle that answers equivalence by testing against the membership oracle of `behind`, and
/// passes membership questions on to it. It asks nothing twice, unless a request is a deliberate
/// repeat. No learner can count the questions that it asks, so it does: each guarantee ends with
/// the count, and so does a last announcement. It is thread-safe, and takes one call at a time.
/// Throws as require_sampleable() does.
Oracle testing_service(Oracle behind, TestingServiceOptions options);

}  // namespace querist
