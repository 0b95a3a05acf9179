#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "querist/logic/answer.h"

// Answers of any kind say just two things: that no positive has a combination, or that one has.
// In that form they can all be compared, whoever gave them and whichever learner asked.
namespace querist {

/// Covers the instances that have every known value of `instance`.
Conjunction known_values_of(const Instance& instance, const Schema& schema);

/// Whether it allows one value for each feature that it names, and has no relation.
bool has_single_values(const Conjunction& combination);

/// Whether a person gets the question on `combination` as the rule that forbids it.
bool reads_as_a_rule(const Conjunction& combination, PutAs put_as);

/// Whether the answer says that something can occur.
bool says_possible(const Answer& answer);

/// What an answer says, over the declared features.
struct Assertion {
  Constraints never;
  std::optional<Conjunction> possible;
};

/// The answer is about `schema`, which is `declared` or a scaling of it.
Assertion assertion_of(const Answer& answer, const Schema& schema, const Schema& declared);

}  // namespace querist
