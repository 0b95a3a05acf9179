#pragma once

#include <cstddef>
#include <optional>
#include <set>

#include "querist/learner/equivalence/known_answers.h"
#include "querist/learner/equivalence/rule_probes.h"
#include "querist/learner/learner.h"

namespace querist {

/// Checks Horn hypotheses with a person: first that each rule holds, then that none is missing.
class RuleInterview {
 public:
  RuleInterview(Context& context, std::size_t most_cases)
      : context_(context), most_cases_(most_cases), known_(context) {}

  /// `hypothesis` must be a HornTheory.
  Judgement check(const Hypothesis& hypothesis, const Excusal& excused);

 private:
  struct Cases {
    std::optional<Example> counterexample;
    std::size_t tried = 0;
    std::size_t passed = 0;    ///< Those with the expected answer, from now or from before.
    bool is_complete = false;  ///< Each one there is has a yes or a no.
  };

  static Cases cases_so_far(const tester::TestedHypothesis& tested);
  std::optional<Example> put_rules(const HornTheory& rules);
  Cases put_allowed_cases(const tester::TestedHypothesis& tested);
  Cases put_allowed_rows(const tester::TestedHypothesis& tested);
  Cases put_cases(const tester::TestedHypothesis& tested, const tester::Candidates& next,
                  Cases so_far);

  Context& context_;
  std::size_t most_cases_;
  tester::KnownAnswers known_;
  tester::RuleProbes probes_;
  HornTheory doubted_;   // The person could not tell.
  std::set<Rule> seen_;  // Asked, or counted as saved.
};

}  // namespace querist
