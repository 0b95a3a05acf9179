// Cuts each rule of a basis down greedily: first its conditions, and then its conclusions.

#include "querist/logic/basis/shortening.h"

#include <algorithm>
#include <future>
#include <optional>
#include <utility>

#include "querist/logic/canonical_basis.h"
#include "querist/logic/horn/closure_index.h"

namespace querist {
namespace {

/// Offers `try_to_drop` each of `attributes` in turn, to the same effect but many at a time.
template <typename Try>
void drop_in_order(std::span<const std::size_t> attributes, std::size_t universe,
                   const Try& try_to_drop) {
  if (attributes.empty()) return;
  AttributeSet group(universe);
  for (const std::size_t attribute : attributes) group.insert(attribute);
  if (try_to_drop(group) || attributes.size() == 1) return;
  drop_in_order(attributes.first(attributes.size() / 2), universe, try_to_drop);
  drop_in_order(attributes.subspan(attributes.size() / 2), universe, try_to_drop);
}

/// Fewer are shortened sooner than a thread starts.
constexpr std::size_t kLeastRulesShared = 1000;
/// The threads take turns of so many rules, so that they seldom write to the same cache line.
constexpr std::size_t kRulesPerTurn = 64;

/// More are closed under sooner by the index than by going over them until nothing changes.
constexpr std::size_t kMostRulesWithin = 256;

using RulePlaces = std::optional<std::vector<std::size_t>>;

/// Where no other rule leads out of `scope`, only the few rules within it bear on what the rule in
/// `place` needs. In a canonical basis that is so of its premise, and of all its attributes.
RulePlaces rules_within(const AttributeSet& scope, std::size_t place, RulePlaces candidates,
                        const HornTheory& rules) {
  if (!candidates) return std::nullopt;
  std::erase_if(*candidates,
                [&](std::size_t other) { return !rules[other].premise.is_subset_of(scope); });
  const auto leads_out = [&](std::size_t other) {
    return other != place && rules[other].is_broken_by(scope);
  };
  if (std::ranges::any_of(*candidates, leads_out)) return std::nullopt;
  return candidates;
}

/// Of `attributes`, those that may go because another rule gives them.
AttributeSet dispensable(const AttributeSet& attributes, std::size_t place,
                         const RulePlaces& within, const HornTheory& rules) {
  if (!within) return attributes;
  AttributeSet concluded(attributes.universe());
  for (const std::size_t other : *within) {
    if (other != place) concluded |= rules[other].conclusion;
  }
  return attributes & concluded;
}

bool follows_from(const Rule& rule, const ClosureIndex& index, const RulePlaces& places) {
  if (!places) return index.entails(rule);
  AttributeSet x = rule.premise;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const std::size_t place : *places) {
      const Rule& other = index.rules()[place];
      if (!other.is_broken_by(x)) continue;
      if (other.impossible) return true;
      x |= other.conclusion;
      has_grown = true;
    }
  }
  return !rule.is_broken_by(x);
}

ShortenedRule with_premise_cut(std::size_t place, const ClosureIndex& index,
                               const RulePlaces& within) {
  Rule rule = index.rules()[place];
  const RulePlaces below =
      is_void(rule) ? std::nullopt : rules_within(rule.premise, place, within, index.rules());
  drop_in_order(dispensable(rule.premise, place, below, index.rules()).members(),
                rule.premise.universe(), [&](const AttributeSet& conditions) {
                  const bool can_go =
                      follows_from({rule.premise - conditions, rule.conclusion, rule.impossible},
                                   index, below ? below : within);
                  if (can_go) rule.premise -= conditions;
                  return can_go;
                });
  return {std::move(rule), below.has_value()};
}

void cut_conclusion(std::size_t place, const AttributeSet& scope, ClosureIndex& index,
                    const RulePlaces& within) {
  const HornTheory& rules = index.rules();
  if (rules[place].impossible) return;
  // Rules that were too many to keep are still worth finding once.
  const AttributeSet spare =
      within
          ? dispensable(rules[place].conclusion, place, within, rules)
          : dispensable(rules[place].conclusion, place,
                        rules_within(scope, place, index.applicable_to(scope, rules.size()), rules),
                        rules);
  drop_in_order(spare.members(), spare.universe(), [&](const AttributeSet& conclusions) {
    const Rule whole = index.rules()[place];
    index.replace(place, {whole.premise, whole.conclusion - conclusions});
    const bool can_go = follows_from(whole, index, within);
    if (!can_go) index.replace(place, whole);
    return can_go;
  });
}

}  // namespace

std::vector<ShortenedRule> shorten_each(const HornTheory& basis) {
  if (basis.empty()) return {};
  ClosureIndex index(basis.front().premise.universe(), basis);
  // The premises depend on no earlier choice, so two threads share those that only read the index.
  std::vector<RulePlaces> within(basis.size());
  std::vector<ShortenedRule> cut(basis.size());
  const auto cut_every_other = [&](std::size_t turn) {
    for (std::size_t i = 0; i < basis.size(); ++i) {
      if ((i / kRulesPerTurn) % 2 != turn) continue;
      const AttributeSet scope = basis[i].premise | basis[i].conclusion;
      within[i] = rules_within(scope, i, index.applicable_to(scope, kMostRulesWithin), basis);
      if (within[i]) cut[i] = with_premise_cut(i, index, within[i]);
    }
  };
  auto odd =
      std::async(basis.size() < kLeastRulesShared ? std::launch::deferred : std::launch::async,
                 cut_every_other, 1);
  cut_every_other(0);
  odd.get();
  for (std::size_t i = 0; i < basis.size(); ++i) {
    if (!within[i]) cut[i] = with_premise_cut(i, index, within[i]);
    index.replace(i, cut[i].rule);
  }
  // Longer rules give way first, so that a conclusion stays with its simplest reason.
  for (std::size_t i = basis.size(); i-- > 0;) {
    cut_conclusion(i, basis[i].premise | basis[i].conclusion, index, within[i]);
    cut[i].rule.conclusion = index.rules()[i].conclusion;
  }
  return cut;
}

HornTheory shortened(const HornTheory& basis) {
  HornTheory rules;
  for (ShortenedRule& each : shorten_each(basis)) rules.push_back(std::move(each.rule));
  return rules;
}

}  // namespace querist
