#include "querist/learner/session/scrutiny.h"

#include <fmt/format.h>

#include <algorithm>

#include "querist/logic/form.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

class Scrutiny final : public MembershipOracle,
                       public EquivalenceOracle,
                       public ImplicationOracle,
                       public ConstraintOracle {
 public:
  Scrutiny(Oracle oracle, Schema schema) : oracle_(std::move(oracle)), schema_(std::move(schema)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    auto answers = oracle_.membership->classify(instances, request);
    if (answers.size() != instances.size()) {
      reject("the membership query on " + to_text(instances.front(), schema_),
             fmt::format("{} for {}", counted(answers.size(), "label"),
                         counted(instances.size(), "instance")));
    }
    return answers;
  }

  Judgement check(const Hypothesis& hypothesis, const Excusal& excused,
                  const Request& request) override {
    Judgement judgement = oracle_.equivalence->check(hypothesis, excused, request);
    auto problem = judgement_problem(judgement, hypothesis);
    if (!problem && judgement.counterexample && oracle_.description.honours_excusals &&
        judgement.counterexample->label == Label::kNegative &&
        std::ranges::count(excused.instances, judgement.counterexample->instance) > 0) {
      problem =
          fmt::format("the counterexample {}, which was excused, so the run makes no progress",
                      to_text(judgement.counterexample->instance, schema_));
    }
    if (problem) reject(equivalence_query_text(hypothesis, schema_), *problem);
    return judgement;
  }

  Judgement check_constraints(const Constraints& hypothesis, const Request& request) override {
    Judgement judgement = oracle_.constraint_equivalence->check_constraints(hypothesis, request);
    if (const auto problem = judgement_problem(judgement, hypothesis)) {
      reject(equivalence_query_text(hypothesis, schema_), *problem);
    }
    return judgement;
  }

  Judgement confirm(const Rule& rule, const Request& request) override {
    Judgement judgement = oracle_.implication->confirm(rule, request);
    auto problem = judgement_problem(judgement, HornTheory{rule});
    if (!problem && judgement.counterexample &&
        judgement.counterexample->label != Label::kPositive) {
      problem = "a negative counterexample, though only a positive can break a rule";
    }
    if (problem) reject("the implication query on " + to_text(rule, schema_), *problem);
    return judgement;
  }

 private:
  template <typename AnyForm>
  [[nodiscard]] std::optional<std::string> judgement_problem(const Judgement& judgement,
                                                             const AnyForm& hypothesis) const {
    if (judgement.verdict != Verdict::kRefuted) {
      if (!judgement.counterexample) return std::nullopt;
      return fmt::format("both the verdict \"{}\" and a counterexample",
                         name_of(judgement.verdict));
    }
    if (!judgement.counterexample) return "a refutation that has no counterexample";
    const Example& example = *judgement.counterexample;
    if (const auto problem = instance_problem(example.instance, schema_)) {
      return "a counterexample that does not fit the features: " + *problem;
    }
    if (example.label == Label::kUnknown) return "a counterexample that has no label";
    const Label claimed = querist::classify(hypothesis, example.instance);
    if (claimed == label_of(example.label == Label::kNegative)) return std::nullopt;
    const bool agrees = claimed == example.label;
    return fmt::format("the counterexample {} labelled \"{}\", which is none: {}",
                       to_text(example.instance, schema_), name_of(example.label),
                       agrees ? "the hypothesis gives it the same label"
                              : "whether it refutes anything hangs on its unknown values");
  }

  [[noreturn]] void reject(const std::string& question, const std::string& answer) const {
    throw OracleError(
        fmt::format("the oracle {} answered {} with {}. Mend the oracle; `querist check-oracle` "
                    "lists its faults",
                    oracle_.name, question, answer));
  }

  Oracle oracle_;
  Schema schema_;
};

}  // namespace

Oracle scrutinised(Oracle oracle, const Schema& schema) {
  const auto scrutiny = std::make_shared<Scrutiny>(oracle, schema);
  if (oracle.membership) oracle.membership = scrutiny;
  if (oracle.equivalence) oracle.equivalence = scrutiny;
  if (oracle.implication) oracle.implication = scrutiny;
  if (oracle.constraint_equivalence) oracle.constraint_equivalence = scrutiny;
  return oracle;
}

std::string equivalence_query_text(const Constraints& hypothesis, const Schema& schema) {
  const std::vector<Conjunction>& forbidden = hypothesis.forbidden;
  return "the equivalence query on " +
         (forbidden.size() == 1 ? "never: " + to_text(forbidden.front(), schema)
                                : "a hypothesis of " + counted(forbidden.size(), "constraint"));
}

std::string equivalence_query_text(const Hypothesis& hypothesis, const Schema& schema) {
  return "the equivalence query on " + brief_text(hypothesis, schema);
}

}  // namespace querist
