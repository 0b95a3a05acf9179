#pragma once

#include <span>
#include <vector>

#include "querist/oracles/interfaces/dialogue.h"

namespace querist {

/// What answers are about, and what was known before them.
struct Groundwork {
  Schema schema;
  Schema declared;  ///< Empty unless `schema` lists the attributes of a Scaling.
  std::vector<Example> examples;
  Constraints constraints;
};

/// Each smallest group of facts that cannot all be true, whatever form the rules take. Retracted
/// answers are passed over, and each group has at least one answer.
std::vector<ClashingFacts> disputes_among(std::span<const Answer> answers,
                                          const Groundwork& groundwork);

/// Whether its answers came from more than one person.
bool is_between_people(const ClashingFacts& dispute);

}  // namespace querist
