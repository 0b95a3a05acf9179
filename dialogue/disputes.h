#pragma once

#include <span>
#include <vector>

#include "querist/oracles/interfaces/dialogue.h"

namespace querist {

/// What answers are about, and what was known before them.
struct GivenFacts {
  Schema schema;
  Schema declared;  ///< Empty unless `schema` lists the attributes of a Scaling.
  std::vector<Example> examples;
  Constraints constraints;
};

/// The groups of facts that cannot all be true, whatever form the rules take. Where one rule is to
/// blame, a group has that rule, with all the answers for and against it; these groups come first.
/// Any other is as small as can be. Retracted answers are passed over, and each group has an
/// answer.
std::vector<ClashingFacts> disputes_among(std::span<const Answer> answers,
                                          const GivenFacts& given_facts);

/// The answers that are wrong if the rule that forbids `never` does not hold.
std::vector<Answer> answers_resting_on(const Conjunction& never, std::span<const Answer> answers,
                                       const GivenFacts& given_facts);

/// Whether its answers came from more than one person.
bool is_between_people(const ClashingFacts& dispute);

}  // namespace querist
