// Day's algorithm ("The lattice theory of functional dependencies and normal decompositions",
// 1992): close every conclusion, then close every premise under the other rules.

#include "querist/logic/basis/canonical_basis.h"

#include <algorithm>
#include <future>
#include <optional>
#include <utility>
#include <vector>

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

using RulePlaces = std::optional<std::vector<std::size_t>>;

/// Where no other rule leads out of a rule's own attributes, as in a canonical basis, only the few
/// rules within them bear on what it needs. None where that is not so, or they are dear to find.
RulePlaces rules_within(const ClosureIndex& index, std::size_t place) {
  const AttributeSet scope = index.rules()[place].premise | index.rules()[place].conclusion;
  RulePlaces within = index.applicable_to(scope);
  const auto leads_out = [&](std::size_t other) {
    return other != place && index.rules()[other].is_broken_by(scope);
  };
  return within && std::ranges::none_of(*within, leads_out) ? within : std::nullopt;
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

void cut_premise(Rule& rule, const ClosureIndex& index, const RulePlaces& places) {
  drop_in_order(rule.premise.members(), rule.premise.universe(),
                [&](const AttributeSet& conditions) {
                  const bool can_go = follows_from(
                      {rule.premise - conditions, rule.conclusion, rule.impossible}, index, places);
                  if (can_go) rule.premise -= conditions;
                  return can_go;
                });
}

}  // namespace

HornTheory canonical_basis(const HornTheory& theory) {
  if (theory.empty()) return {};
  ClosureIndex index(theory.front().premise.universe(), theory);
  std::vector<std::optional<AttributeSet>> closures;
  for (std::size_t i = 0; i < theory.size(); ++i) {
    closures.push_back(index.close(theory[i].premise));
    index.replace(i, Rule::concluding(theory[i].premise, closures[i]));
  }
  HornTheory basis;
  for (std::size_t i = 0; i < theory.size(); ++i) {
    index.set_enabled(i, false);
    const auto premise = index.close(theory[i].premise);
    if (!premise || premise == closures[i]) continue;
    basis.push_back(Rule::concluding(*premise, closures[i]));
    index.replace(i, basis.back());
    index.set_enabled(i, true);
  }
  std::ranges::sort(basis);
  return basis;
}

HornTheory shortened(const HornTheory& basis) {
  if (basis.empty()) return {};
  const std::size_t attributes = basis.front().premise.universe();
  ClosureIndex index(attributes, basis);
  // The premises depend on no earlier choice, so two threads share those that only read the index.
  std::vector<RulePlaces> within(basis.size());
  HornTheory cut = basis;
  const auto cut_every_other = [&](std::size_t turn) {
    for (std::size_t i = 0; i < basis.size(); ++i) {
      if ((i / kRulesPerTurn) % 2 != turn) continue;
      within[i] = rules_within(index, i);
      if (within[i]) cut_premise(cut[i], index, within[i]);
    }
  };
  auto odd =
      std::async(basis.size() < kLeastRulesShared ? std::launch::deferred : std::launch::async,
                 cut_every_other, 1);
  cut_every_other(0);
  odd.get();
  for (std::size_t i = 0; i < basis.size(); ++i) {
    if (!within[i]) cut_premise(cut[i], index, within[i]);
    index.replace(i, std::move(cut[i]));
  }
  // Longer rules give way first, so that a conclusion stays with its simplest reason.
  for (std::size_t i = basis.size(); i-- > 0;) {
    drop_in_order(basis[i].conclusion.members(), attributes, [&](const AttributeSet& conclusions) {
      const Rule whole = index.rules()[i];
      index.replace(i, {whole.premise, whole.conclusion - conclusions});
      const bool can_go = follows_from(whole, index, within[i]);
      if (!can_go) index.replace(i, whole);
      return can_go;
    });
  }
  return index.rules();
}

}  // namespace querist
