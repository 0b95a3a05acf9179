#include "querist/learner/session/scrutiny.h"

#include <fmt/format.h>

#include <algorithm>

#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist {
namespace {

std::optional<std::string> judgement_problem(const Judgement& judgement,
                                             const Hypothesis& hypothesis, const Schema& schema) {
  if (judgement.verdict != Verdict::kRefuted) {
    if (!judgement.counterexample) return std::nullopt;
    return fmt::format("both the verdict \"{}\" and a counterexample", name_of(judgement.verdict));
  }
  if (!judgement.counterexample) return "a refutation that has no counterexample";
  const Example& example = *judgement.counterexample;
  if (const auto problem = instance_problem(example.instance, schema)) {
    return "a counterexample that does not fit the features: " + *problem;
  }
  if (example.label == Label::kUnknown) return "a counterexample that has no label";
  const Label claimed = classify(hypothesis, example.instance);
  if (claimed == label_of(example.label == Label::kNegative)) return std::nullopt;
  const bool agrees = claimed == example.label;
  return fmt::format("the counterexample {} labelled \"{}\", which is none: {}",
                     to_text(example.instance, schema), name_of(example.label),
                     agrees ? "the hypothesis gives it the same label"
                            : "whether it refutes anything hangs on its unknown values");
}

/// What the oracle gave, if that is no answer to the question.
std::optional<std::string> problem_of(const Reply& reply, const Question& question,
                                      const Oracle& oracle, const Schema& schema) {
  if (question.kind() == QuestionKind::kCombination) return std::nullopt;
  if (question.kind() == QuestionKind::kMembership) {
    if (reply.labels.size() == question.size()) return std::nullopt;
    return fmt::format("{} for {}", counted(reply.labels.size(), "label"),
                       counted(question.size(), "instance"));
  }
  const Rule* rule = question.rule();
  auto problem = rule != nullptr
                     ? judgement_problem(reply.judgement, HornTheory{*rule}, schema)
                     : judgement_problem(reply.judgement, *question.hypothesis(), schema);
  const std::optional<Example>& example = reply.judgement.counterexample;
  if (problem || !example || example->label == Label::kPositive) return problem;
  if (rule != nullptr) return "a negative counterexample, though only a positive can break a rule";
  if (!oracle.description.honours_excusals ||
      std::ranges::count(question.excused.instances, example->instance) == 0)
    return std::nullopt;
  return fmt::format("the counterexample {}, which was excused, so the run makes no progress",
                     to_text(example->instance, schema));
}

}  // namespace

Oracle scrutinised(Oracle oracle, const Schema& schema) {
  return intercepted(std::move(oracle), [schema](const Oracle& inner, const Question& question) {
    Reply reply = ask(inner, question);
    if (const auto problem = problem_of(reply, question, inner, schema)) {
      throw OracleError(fmt::format(
          "the oracle {} answered {} with {}. Mend the oracle; {} lists its faults", inner.name,
          text_of(question, schema), *problem, setting_names().oracle_check));
    }
    return reply;
  });
}

std::string text_of(const Question& question, const Schema& schema) {
  const std::string subject = std::visit(
      ByForm{
          [&](std::span<const Instance> instances) { return to_text(instances.front(), schema); },
          [&](const Hypothesis* hypothesis) { return brief_text(*hypothesis, schema); },
          [&](const auto* other) { return to_text(*other, schema); }},
      question.subject);
  return fmt::format("the {} query on {}", name_of(question.kind()), subject);
}

}  // namespace querist
