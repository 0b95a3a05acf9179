#include "querist/logic/horn/short_rules.h"

#include <algorithm>
#include <unordered_map>

#include "querist/logic/basis/canonical_basis.h"
#include "querist/logic/declared_view.h"
#include "querist/logic/horn/closure_index.h"

namespace querist {
namespace {

/// Shortening takes time quadratic in the number of rules, and nobody reads so many one by one.
constexpr std::size_t kMostShortened = 10'000;

HornTheory shortened_if_few(const HornTheory& basis) {
  return basis.size() <= kMostShortened ? shortened(basis) : basis;
}

ShortRule cut_from(const LearnedRule* learned, const Rule& cut, bool certain,
                   const ClosureIndex& theory) {
  const bool has_same_support = learned != nullptr && learned->support &&
                                (cut.premise == learned->rule.premise ||
                                 theory.entails({cut.premise, learned->rule.premise}));
  return {cut, certain, learned, has_same_support};
}

std::vector<ShortRule> all_short_rules(const RuleFindings& found) {
  const HornTheory basis = found.theory();
  const std::size_t attributes = basis.front().premise.universe();
  const ClosureIndex theory(attributes, basis);
  const bool all_certain = std::ranges::all_of(found.rules, &LearnedRule::certain);
  HornTheory certain = all_certain ? HornTheory() : found.certain_rules;
  const bool lists_certain = !certain.empty();
  std::unordered_map<AttributeSet, const LearnedRule*> by_premise;
  for (const LearnedRule& learned : found.rules) {
    by_premise.emplace(learned.rule.premise, &learned);
    if (learned.certain && !lists_certain) certain.push_back(learned.rule);
  }

  std::vector<ShortRule> rules;
  const HornTheory short_certain = shortened_if_few(certain);
  for (std::size_t i = 0; i < certain.size(); ++i) {
    if (is_void(short_certain[i])) continue;
    const auto learned = by_premise.find(certain[i].premise);
    rules.push_back(cut_from(learned != by_premise.end() ? learned->second : nullptr,
                             short_certain[i], true, theory));
  }
  if (all_certain) return rules;

  const ClosureIndex known(attributes, certain);
  const HornTheory short_basis = shortened_if_few(basis);
  for (std::size_t i = 0; i < basis.size(); ++i) {
    if (known.entails(short_basis[i])) continue;
    rules.push_back(cut_from(&found.rules[i], short_basis[i], false, theory));
  }
  return rules;
}

/// Shortening disguises a tautology: beside `true -> Cc=clang`, the rule that clang and tcc exclude
/// each other becomes `Cc=tcc -> false`. Such a rule follows from the others and the tautologies.
std::vector<ShortRule> without_tautologies(const std::vector<ShortRule>& rules,
                                           const RuleFindings& found, const DeclaredView& view) {
  ClosureIndex rest(rules.front().rule.premise.universe());
  for (const ShortRule& each : rules) rest.set_enabled(rest.add(each.rule), each.certain);
  for (const Rule& rule : found.certain_rules) {
    if (view.is_tautology(rule)) rest.add(rule);
  }
  for (const LearnedRule& learned : found.rules) {
    if (view.is_tautology(learned.rule)) rest.add(learned.rule);
  }
  std::vector<ShortRule> kept;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const ShortRule& each = rules[i];
    if (!each.certain && (i == 0 || rules[i - 1].certain)) {
      for (std::size_t guess = i; guess < rules.size(); ++guess) rest.set_enabled(guess, true);
    }
    if (view.is_tautology(each.rule)) continue;
    if (each.source == nullptr || view.is_tautology(each.source->rule)) {
      rest.set_enabled(i, false);
      if (rest.entails(each.rule)) continue;
      rest.set_enabled(i, true);
    }
    kept.push_back(each);
  }
  return kept;
}

}  // namespace

std::vector<ShortRule> short_rules(const RuleFindings& found, const Result& result) {
  if (found.rules.empty()) return {};
  std::vector<ShortRule> rules = all_short_rules(found);
  if (result.declared.empty() || rules.empty()) return rules;
  return without_tautologies(rules, found, DeclaredView(result.schema, result.declared));
}

}  // namespace querist
