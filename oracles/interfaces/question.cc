#include "querist/oracles/interfaces/question.h"

#include <memory>
#include <utility>

#include "querist/logic/constraints/disagreement.h"

namespace querist {
namespace {

class QuestionAdapter final : public MembershipOracle,
                              public EquivalenceOracle,
                              public ConstraintOracle,
                              public ImplicationOracle,
                              public CombinationOracle {
 public:
  explicit QuestionAdapter(Answerer answerer) : answer_(std::move(answerer)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    if (instances.empty()) return {};
    return answer_({instances, request}).labels;
  }
  Judgement check(const Hypothesis& hypothesis, const Excusal& excused,
                  const Request& request) override {
    return answer_({&hypothesis, request, excused}).judgement;
  }
  Judgement check_constraints(const Constraints& hypothesis, const Request& request) override {
    return check(hypothesis, {}, request);
  }
  Judgement confirm(const Rule& rule, const Request& request) override {
    return answer_({&rule, request}).judgement;
  }
  Label can_occur(const Conjunction& combination, const Request& request) override {
    return label_of_combination(answer_({&combination, request}).judgement.verdict);
  }

 private:
  Answerer answer_;
};

Judgement judgement_of(const Oracle& oracle, const Question& question) {
  const Request& request = question.request;
  if (const Rule* rule = question.rule()) return oracle.implication->confirm(*rule, request);
  if (const Conjunction* combination = question.combination()) {
    const Label label = oracle.combination->can_occur(*combination, request);
    return {verdict_on_constraint(label, request.put_as)};
  }
  if (const auto* constraints = std::get_if<Constraints>(question.hypothesis()))
    return oracle.constraint_equivalence->check_constraints(*constraints, request);
  return oracle.equivalence->check(*question.hypothesis(), question.excused, request);
}

}  // namespace

Reply ask(const Oracle& oracle, const Question& question) {
  if (question.kind() != QuestionKind::kMembership) return {{}, judgement_of(oracle, question)};
  return {oracle.membership->classify(question.instances(), question.request)};
}

Oracle oracle_answering(Answerer answerer) {
  const auto adapter = std::make_shared<QuestionAdapter>(std::move(answerer));
  return {.membership = adapter,
          .equivalence = adapter,
          .implication = adapter,
          .constraint_equivalence = adapter,
          .combination = adapter};
}

Oracle intercepted(Oracle oracle, std::function<Reply(const Oracle&, const Question&)> answerer) {
  oracle.over_attributes = nullptr;
  const auto adapter = std::make_shared<QuestionAdapter>(
      [inner = oracle, answer = std::move(answerer)](const Question& question) {
        return answer(inner, question);
      });
  if (oracle.membership) oracle.membership = adapter;
  if (oracle.equivalence) oracle.equivalence = adapter;
  if (oracle.implication) oracle.implication = adapter;
  if (oracle.constraint_equivalence) oracle.constraint_equivalence = adapter;
  if (oracle.combination) oracle.combination = adapter;
  return oracle;
}

void count(const Question& question, QueryCounts& counts) {
  const Conjunction* combination = question.combination();
  if (question.hypothesis() != nullptr) {
    ++counts.equivalence;
  } else if (question.rule() != nullptr ||
             (combination != nullptr && reads_as_a_rule(*combination, question.request.put_as))) {
    ++counts.implication;
  } else {
    counts.membership += question.size();
  }
  if (question.request.repetition > 0) counts.repeated += question.size();
}

}  // namespace querist
