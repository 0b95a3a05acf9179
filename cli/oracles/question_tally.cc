#include "querist/cli/oracles/question_tally.h"

#include <memory>
#include <utility>

#include "querist/logic/constraints/disagreement.h"

namespace querist::cli {
namespace {

class TalliedOracle final : public MembershipOracle,
                            public EquivalenceOracle,
                            public ConstraintOracle,
                            public CombinationOracle,
                            public ImplicationOracle {
 public:
  TalliedOracle(Oracle oracle, QuestionTally& tally) : oracle_(std::move(oracle)), tally_(tally) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    std::vector<Classification> answers = oracle_.membership->classify(instances, request);
    tally_.membership += answers.size();
    return answers;
  }

  Judgement check(const Hypothesis& hypothesis, const Excusal& excused,
                  const Request& request) override {
    return add(oracle_.equivalence->check(hypothesis, excused, request), tally_.equivalence);
  }

  Judgement check_constraints(const Constraints& hypothesis, const Request& request) override {
    return add(oracle_.constraint_equivalence->check_constraints(hypothesis, request),
               tally_.equivalence);
  }

  Judgement confirm(const Rule& rule, const Request& request) override {
    return add(oracle_.implication->confirm(rule, request), tally_.implication);
  }

  Label can_occur(const Conjunction& combination, const Request& request) override {
    const Label answer = oracle_.combination->can_occur(combination, request);
    ++(has_single_values(combination) ? tally_.membership : tally_.implication);
    return answer;
  }

 private:
  static Judgement add(Judgement answer, std::atomic<std::uint64_t>& count) {
    ++count;
    return answer;
  }

  Oracle oracle_;
  QuestionTally& tally_;
};

}  // namespace

Oracle tallied(Oracle oracle, QuestionTally& tally) {
  const auto counting = std::make_shared<TalliedOracle>(oracle, tally);
  if (oracle.membership) oracle.membership = counting;
  if (oracle.equivalence) oracle.equivalence = counting;
  if (oracle.constraint_equivalence) oracle.constraint_equivalence = counting;
  if (oracle.implication) oracle.implication = counting;
  if (oracle.combination) oracle.combination = counting;
  return oracle;
}

}  // namespace querist::cli
