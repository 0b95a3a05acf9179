#include "querist/oracles/human/counterexample.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/constraints/solver.h"
#include "querist/logic/form.h"
#include "querist/logic/horn/closure_index.h"

namespace querist {
namespace {

/// A rule that `instance` breaks whatever its unknown values are, if need be by way of others.
std::optional<Rule> rule_broken_by(const Instance& instance, const HornTheory& rules) {
  AttributeSet known = instance.true_attributes();
  const AttributeSet possible = known | instance.unknown_features();
  for (AttributeSet before; before != known;) {
    before = known;
    for (const Rule& rule : rules) {
      if (!rule.premise.is_subset_of(before)) continue;
      if (rule.is_broken_by(possible)) return rule;
      known |= rule.conclusion;
    }
  }
  return std::nullopt;
}

std::optional<std::int64_t> confirmation_of(const Rule& rule, const DeskView& view) {
  if (!view.progress) return std::nullopt;
  for (const Answer& answer : view.progress->history) {
    if (answer.verdict == Verdict::kHolds && answer.rule == rule) return answer.id;
  }
  return std::nullopt;
}

/// For each feature that `attributes` speak of, the values that make one of them false.
std::vector<Condition> ways_to_fail(const AttributeSet& attributes, const Wording& wording) {
  std::vector<Condition> ways = wording.conditions(attributes);
  for (auto& [feature, values] : ways) {
    values = ValueSet::all_of(wording.features()[feature]) - values;
  }
  return ways;
}

std::optional<std::string> why_it_obeys(const Instance& asked, const Rule& rule,
                                        const Wording& wording) {
  if (classify(rule, asked) == Label::kNegative) return std::nullopt;
  if (const AttributeSet missing = rule.premise - asked.true_attributes(); !missing.empty()) {
    return "The rule says nothing about this example. " +
           wording.remedy({wording.conditions(missing).front()});
  }
  if (rule.conclusion.empty()) return "No example breaks this rule.";
  return "This example does not break the rule. " +
         wording.remedy(ways_to_fail(rule.conclusion, wording));
}

/// How to mend an example that breaks `broken`, and still break `rule`.
std::string way_to_obey(const Rule& broken, const Rule& rule, const Instance& asked,
                        const Wording& wording) {
  const AttributeSet denied =
      broken.conclusion - asked.true_attributes() - asked.unknown_features();
  std::vector<Condition> ways = ways_to_fail(broken.premise - rule.premise, wording);
  if (const std::vector<Condition> needed = wording.conditions(denied); needed.size() == 1) {
    ways.push_back(needed.front());
  }
  return ways.empty() ? "" : " " + wording.remedy(ways);
}

}  // namespace

std::vector<Prefill> prefilled(const Rule& rule, const DeskView& view, const Wording& wording) {
  const Schema& features = wording.features();
  std::vector<Prefill> result(features.size());
  std::vector<ValueSet> allowed;
  for (const Feature& feature : features) allowed.push_back(ValueSet::all_of(feature));
  const auto fix = [&](const AttributeSet& attributes, Value value, Prefill::Source source) {
    for (const std::size_t attribute : attributes) {
      const auto [feature, values] = wording.meaning(attribute, ValueSet::of({value}));
      allowed[feature] = allowed[feature] & values;
      if (result[feature].value == kUnknownValue && allowed[feature].count() == 1) {
        result[feature] = {allowed[feature].min(), source};
      }
    }
  };

  fix(rule.premise, 1, Prefill::Source::kPremise);
  const ClosureIndex certain(rule.premise.universe(), certain_rules_of(view, wording));
  const std::optional<AttributeSet> implied = certain.close(rule.premise);
  if (!implied) return result;
  fix(*implied, 1, Prefill::Source::kForced);
  if (const AttributeSet open = rule.conclusion - *implied; open.count() == 1) {
    fix(open, 0, Prefill::Source::kConclusion);
  }
  AttributeSet excluded(implied->universe());
  for (const std::size_t attribute : ~*implied) {
    if (wording.schema()[attribute].kind != FeatureKind::kBoolean) continue;
    const std::optional<AttributeSet> with_it = certain.close(implied->with(attribute));
    if (!with_it || !rule.is_broken_by(*with_it)) excluded.insert(attribute);
  }
  fix(excluded & rule.conclusion, 0, Prefill::Source::kConclusion);
  fix(excluded, 0, Prefill::Source::kForced);
  return result;
}

bool allows_unknown_values(const DeskView& view) {
  return !view.progress || form_of(view.progress->result) != Form::kConcept;
}

std::vector<Value> starting_values(const std::vector<Prefill>& prefill, const DeskView& view) {
  std::vector<Value> values;
  for (const auto& [value, source] : prefill) {
    const bool is_derived = source == Prefill::Source::kForced && allows_unknown_values(view);
    values.push_back(is_derived ? kUnknownValue : value);
  }
  return values;
}

const Answer* editable_answer(const DeskView& view, std::int64_t id) {
  if (!view.progress) return nullptr;
  const auto found = std::ranges::find(view.progress->history, id, &Answer::id);
  return found != view.progress->history.end() && found->rule && found->example ? &*found : nullptr;
}

Verdict verdict_on_rule(Label said) {
  if (said == Label::kUnknown) return Verdict::kUnknown;
  return said == Label::kPositive ? Verdict::kHolds : Verdict::kRefuted;
}

std::optional<Objection> objection_to(const Instance& written, const Rule& rule,
                                      const DeskView& view, const Wording& wording) {
  if (const auto problem = instance_problem(written, wording.features())) {
    return Objection{fmt::format("This example does not fit the features: {}.", *problem)};
  }
  if (!written.is_complete() && !allows_unknown_values(view)) {
    return Objection{fmt::format("Every feature needs a value, and “{}” has none yet.",
                                 wording.features()[*written.unknown_features().begin()].name)};
  }
  const Instance asked = wording.as_asked(written);
  if (const auto reason = why_it_obeys(asked, rule, wording)) return Objection{*reason};
  const std::optional<Rule> broken = rule_broken_by(asked, certain_rules_of(view, wording));
  if (!broken) return std::nullopt;
  const std::optional<std::int64_t> confirmation = confirmation_of(*broken, view);
  const bool is_direct = broken->premise.is_subset_of(asked.true_attributes());
  return Objection{
      fmt::format("{} example breaks a rule that {}: “{}”.{}",
                  is_direct ? "This" : "With what the other rules imply, this",
                  confirmation ? "you confirmed" : "was given", wording.sentence(*broken),
                  way_to_obey(*broken, rule, asked, wording)),
      confirmation};
}

std::optional<std::string> statement_problem(const Conjunction& never, const Schema& features) {
  if (!ConstraintSolver(features).allows(never)) {
    return "No case has these values anyway, so this rule would rule out nothing.";
  }
  if (ConstraintSolver(features, {{never}}).allows({})) return std::nullopt;
  return "This rule would rule out every case. Pick the values that never go together.";
}

Judgement refutation(const Instance& written, std::string name, const Wording& wording) {
  return {Verdict::kRefuted, Example{wording.as_asked(written), Label::kPositive, std::move(name)}};
}

}  // namespace querist
