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
                                (cut.impossible || cut.premise == learned->rule.premise ||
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

/// Drops each rule that follows from the others once it is known what the attributes mean. Beside
/// `Size>=30 -> false`, the basis has `Size>=31 -> false`; and beside `true -> Cc=clang`,
/// shortening turns the rule that clang and tcc exclude each other into `Cc=tcc -> false`.
std::vector<ShortRule> without_what_scaling_implies(const std::vector<ShortRule>& rules,
                                                    const Scaling& scaling) {
  ClosureIndex rest(scaling.attributes().size());
  for (const ShortRule& each : rules) rest.set_enabled(rest.add(each.rule), each.certain);
  for (Rule& rule : scaling.background()) rest.add(std::move(rule));
  const auto guesses =
      static_cast<std::size_t>(std::ranges::count(rules, true, &ShortRule::certain));
  std::vector<bool> is_kept(rules.size(), true);
  const auto sift = [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) rest.set_enabled(i, true);
    // The longer rules come last, and go first.
    for (std::size_t i = end; i-- > first;) {
      rest.set_enabled(i, false);
      is_kept[i] = !rest.entails(rules[i].rule);
      rest.set_enabled(i, is_kept[i]);
    }
  };
  sift(0, guesses);
  sift(guesses, rules.size());
  std::vector<ShortRule> kept;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (is_kept[i]) kept.push_back(rules[i]);
  }
  return kept;
}

/// To say that values exclude each other takes a rule for each two.
bool has_few_pairs_of_values(const Schema& features) {
  constexpr std::uint64_t kMostPairs = 100'000;
  std::uint64_t pairs = 0;
  for (const Feature& each : features) {
    if (!each.is_ordered()) pairs += each.value_count() * (each.value_count() - 1) / 2;
  }
  return pairs <= kMostPairs;
}

}  // namespace

std::vector<ShortRule> short_rules(const RuleFindings& found, const Result& result) {
  if (found.rules.empty()) return {};
  std::vector<ShortRule> rules = all_short_rules(found);
  if (result.declared.empty()) return rules;
  const DeclaredView view(result.schema, result.declared);
  std::erase_if(rules, [&](const ShortRule& each) { return view.is_tautology(each.rule); });
  if (rules.size() > kMostShortened || !has_few_pairs_of_values(result.declared)) return rules;
  return without_what_scaling_implies(rules, Scaling::named(result.declared, result.schema));
}

}  // namespace querist
