#include "querist/logic/hypothesis.h"

#include "querist/logic/constraints/solver.h"
#include "querist/logic/form.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/random.h"

namespace querist {
namespace {

/// A model of `a` that breaks a rule of `b`.
std::optional<Instance> model_only_of(const HornTheory& a, const HornTheory& b, std::size_t size) {
  const ClosureIndex index(size, a);
  for (const Rule& rule : b) {
    const auto model = index.close(rule.premise);
    if (model && rule.is_broken_by(*model)) return Instance(*model);
  }
  return std::nullopt;
}

std::optional<Instance> positive_only_in(const Hypothesis& a, const Hypothesis& b,
                                         const Schema& schema) {
  if (std::holds_alternative<Conjunction>(a) && std::holds_alternative<Conjunction>(b)) {
    return covered_only_by(std::get<Conjunction>(a), std::get<Conjunction>(b), schema);
  }
  return model_only_of(rules_of(a, schema), rules_of(b, schema), schema.size());
}

void fold_into(Digest& digest, std::uint64_t value) {
  digest = {mix(digest[0], value), mix(digest[1], ~value)};
}

Digest digest_of_rule(const Rule& rule) {
  Digest digest{rule.impossible ? 1U : 2U, rule.impossible ? 3U : 4U};
  std::uint64_t place = 0;
  for (const AttributeSet* side : {&rule.premise, &rule.conclusion}) {
    for (const AttributeSet::Word word : side->words()) {
      ++place;
      if (word != 0) digest = {mix(digest[0] + place, word), mix(digest[1] - place, ~word)};
    }
  }
  return digest;
}

Digest digest_of_form(const HornTheory& theory) {
  Digest digest{};
  for (const Rule& rule : theory) {
    const Digest part = digest_of_rule(rule);
    digest = {digest[0] + part[0], digest[1] + part[1]};
  }
  return digest;
}

Digest digest_of_form(const Conjunction& conjunction) {
  Digest digest{};
  fold_into(digest, conjunction.empty ? 1 : 2);
  for (const auto& [feature, allowed] : conjunction.conditions) {
    for (const Interval& interval : allowed.intervals()) {
      fold_into(digest, feature);
      fold_into(digest, static_cast<std::uint64_t>(interval.min));
      fold_into(digest, static_cast<std::uint64_t>(interval.max));
    }
  }
  for (const Relation& relation : conjunction.relations) fold_into(digest, relation.hash());
  return digest;
}

Digest digest_of_form(const Constraints& constraints) {
  Digest digest{mix_text(0, "constraints"), mix_text(1, "constraints")};
  for (const Conjunction& never : constraints.forbidden) {
    const Digest part = digest_of_form(never);
    digest = {digest[0] + part[0], digest[1] + part[1]};
  }
  return digest;
}

}  // namespace

Label classify(const Hypothesis& hypothesis, const Instance& instance) {
  return std::visit([&](const auto& form) { return classify(form, instance); }, hypothesis);
}

bool refutes(const Example& example, const Hypothesis& hypothesis) {
  if (example.label == Label::kUnknown) return false;
  return classify(hypothesis, example.instance) == label_of(example.label == Label::kNegative);
}

HornTheory as_horn_theory(const Conjunction& conjunction, std::size_t attributes) {
  const AttributeSet none(attributes);
  if (conjunction.empty) return {Rule::forbidding(none)};
  HornTheory theory;
  for (const auto& [feature, allowed] : conjunction.conditions) {
    theory.push_back(allowed.contains(1) ? Rule{none, none.with(feature)}
                                         : Rule::forbidding(none.with(feature)));
  }
  return theory;
}

std::optional<Example> find_difference(const Hypothesis& truth, const Hypothesis& guess,
                                       const Schema& schema) {
  if (form_of(truth) == Form::kConstraints || form_of(guess) == Form::kConstraints)
    return find_difference(constraints_of(truth, schema), constraints_of(guess, schema), schema);
  if (auto missed = positive_only_in(truth, guess, schema)) {
    return Example{std::move(*missed), Label::kPositive};
  }
  if (auto excess = positive_only_in(guess, truth, schema)) {
    return Example{std::move(*excess), Label::kNegative};
  }
  return std::nullopt;
}

Digest digest_of(const Hypothesis& hypothesis) {
  return std::visit([](const auto& form) { return digest_of_form(form); }, hypothesis);
}

}  // namespace querist
