#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "querist/logic/cnf.h"
#include "querist/oracles/interfaces/oracle.h"

// Oracles that answer for a known target. Each answer is a function of the seed and the question,
// whatever was asked before. Equivalence is decided by logic, never by listing instances.
namespace querist {

/// Which counterexample to give: one with few true attributes, with any number, or with many.
enum class Policy : std::uint8_t { kSmallest, kRandom, kLargest };

/// "smallest", "random" or "largest".
std::string_view name_of(Policy policy);
std::optional<Policy> policy_named(std::string_view name);

struct Simulation {
  Policy policy = Policy::kRandom;
  std::uint64_t seed = 0;
  /// The chance that a membership answer is wrong, drawn anew for each Request::repetition.
  double noise = 0;
  /// The share of instances on which membership always says "cannot tell".
  double unknown = 0;
  /// The first of these that refutes a question is its counterexample; where none does, the policy
  /// finds one. The target labels them, so their own labels are not read.
  std::vector<Example> script;
  /// A "no" comes with a message: that of the first constraint broken, each of which has its own.
  bool gives_reasons = false;
};

/// Each of these answers all three kinds of question, and takes every form of hypothesis.
Oracle horn_oracle(const Schema& schema, HornTheory target, const Simulation& simulation = {});
Oracle cnf_oracle(const Cnf& target, const Simulation& simulation = {});
/// Rules need Boolean features: over others it has no implication oracle, and it throws InputError
/// for a Horn hypothesis.
Oracle concept_oracle(const Schema& schema, const Conjunction& target,
                      const Simulation& simulation = {});
/// Likewise. A constraint's reason, if it has one, is its message.
Oracle constraints_oracle(const Schema& schema, std::vector<Constraint> target,
                          const Simulation& simulation = {});

/// Puts the noise, the "cannot tell" and the script of `simulation` in front of an exact oracle.
Oracle simulated(Oracle exact, const Simulation& simulation);

}  // namespace querist
