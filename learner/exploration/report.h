#pragma once

#include <optional>
#include <vector>

#include "querist/learner/exploration/explored_facts.h"
#include "querist/logic/result.h"

namespace querist::exploration {

/// How far an exploration has come.
struct Exploration {
  explicit Exploration(std::size_t attributes) : known(attributes) {}

  ExploredFacts known;
  HornTheory tested;  ///< An oracle searched for a counterexample and found none.
  HornTheory open;    ///< It could not tell. Each concludes one attribute, or false.
  std::vector<Witness> witnesses;
  std::optional<Disobedience> conflict;
  std::vector<Example> twins;  ///< One instance with both labels.
  bool is_finished = false;
};

Result result_of(const Exploration& state);

}  // namespace querist::exploration
