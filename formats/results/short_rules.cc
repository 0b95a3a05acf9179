#include <algorithm>
#include <unordered_map>

#include "querist/formats/results/summary.h"
#include "querist/logic/basis/canonical_basis.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/notation.h"

namespace querist::results {
namespace {

/// Shortening takes time quadratic in the number of rules, and nobody reads so many one by one.
constexpr std::size_t kMostShortened = 10'000;

HornTheory shortened_if_few(const HornTheory& basis) {
  return basis.size() <= kMostShortened ? shortened(basis) : basis;
}

/// Fewer conditions may fit more rows than were counted, unless they imply those that were cut.
std::string remark_on(const Rule& cut, const LearnedRule& learned, const ClosureIndex& theory) {
  std::string remark;
  if (learned.support && !cut.impossible) {
    const bool is_exact =
        cut.premise == learned.rule.premise || theory.entails({cut.premise, learned.rule.premise});
    remark = (is_exact ? "" : "at least ") + counted(*learned.support, "row");
  }
  return remark + (remark.empty() || learned.note.empty() ? "" : "; ") + learned.note;
}

bool says_something(const Rule& rule) { return rule.impossible || !rule.conclusion.empty(); }

}  // namespace

std::vector<ShortRule> short_rules(const RuleFindings& found) {
  if (found.rules.empty()) return {};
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
    const Rule& cut = short_certain[i];
    if (!says_something(cut)) continue;
    const auto learned = by_premise.find(certain[i].premise);
    const bool is_learned = learned != by_premise.end();
    rules.push_back({cut, true, is_learned ? remark_on(cut, *learned->second, theory) : ""});
  }
  if (all_certain) return rules;

  const ClosureIndex known(attributes, certain);
  const HornTheory short_basis = shortened_if_few(basis);
  for (std::size_t i = 0; i < basis.size(); ++i) {
    const Rule& cut = short_basis[i];
    if (!known.entails(cut)) rules.push_back({cut, false, remark_on(cut, found.rules[i], theory)});
  }
  return rules;
}

}  // namespace querist::results
