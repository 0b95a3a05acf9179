#pragma once

#include <functional>
#include <memory>
#include <unordered_set>

#include "querist/logic/random.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist::testing {

/// What goes wrong with a real program.
struct Trouble {
  double false_refusals = 0;  ///< The share of runs.
  double false_successes = 0;
  std::uint64_t outage_from = 0;  ///< From this run, counted from 1, to before that one, all fail.
  std::uint64_t outage_until = 0;
  bool has_state = false;  ///< A case fails once it has worked, as mkdir does.
};

/// Answers as a program does: it asks for controls, and has its troubles.
class TroubledProgram final : public MembershipOracle {
 public:
  TroubledProgram(std::function<bool(const Instance&)> accepts, Trouble given, std::uint64_t seed)
      : works(std::move(accepts)), trouble(given), random_(seed) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& /*request*/) override {
    std::vector<Classification> answers;
    for (const Instance& instance : instances) {
      ++runs;
      bool is_yes = works(instance) ? !random_.chance(trouble.false_refusals)
                                    : random_.chance(trouble.false_successes);
      if (is_yes && trouble.has_state) is_yes = used_.insert(instance).second;
      const bool is_out = trouble.outage_from <= runs && runs < trouble.outage_until;
      answers.push_back({label_of(is_yes && !is_out), is_out ? "no space left" : ""});
    }
    return answers;
  }

  std::function<bool(const Instance&)> works;
  Trouble trouble;
  std::uint64_t runs = 0;

 private:
  Random random_;
  std::unordered_set<Instance> used_;
};

inline Oracle oracle_of(std::shared_ptr<MembershipOracle> program, const Schema& schema) {
  return {.name = "program",
          .description = {.schema = schema, .needs_controls = true},
          .membership = std::move(program)};
}

}  // namespace querist::testing
