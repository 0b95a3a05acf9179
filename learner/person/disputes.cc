#include "querist/learner/person/disputes.h"

#include <algorithm>

#include "querist/logic/constraints/disagreement.h"

namespace querist {

std::vector<ClashingFacts> disputes_among(std::span<const Answer> answers,
                                          const Groundwork& groundwork) {
  const auto& [schema, scaled_from, examples, constraints] = groundwork;
  const Schema& declared = scaled_from.empty() ? schema : scaled_from;

  std::vector<Assertion> assertions;
  for (const Answer& answer : answers) {
    assertions.push_back(answer.is_retracted ? Assertion{}
                                             : assertion_of(answer, schema, declared));
  }
  for (const Example& example : examples) {
    assertions.push_back(assertion_of({.example = example}, schema, declared));
  }
  for (const Conjunction& never : constraints.forbidden) assertions.push_back({{{never}}});

  std::vector<ClashingFacts> disputes;
  for (const std::vector<std::size_t>& places : disagreements(assertions, declared)) {
    ClashingFacts dispute;
    for (const std::size_t place : places) {
      if (place < answers.size()) {
        dispute.answers.push_back(answers[place]);
      } else if (const std::size_t given = place - answers.size(); given < examples.size()) {
        dispute.given.push_back(examples[given]);
      } else {
        dispute.given_constraints.forbidden.push_back(assertions[place].never.forbidden.front());
      }
    }
    if (!dispute.answers.empty()) disputes.push_back(std::move(dispute));
  }
  return disputes;
}

bool is_between_people(const ClashingFacts& dispute) {
  return std::ranges::any_of(dispute.answers, [&](const Answer& answer) {
    return answer.giver != dispute.answers.front().giver;
  });
}

}  // namespace querist
