// Day's algorithm ("The lattice theory of functional dependencies and normal decompositions",
// 1992): close every conclusion, then close every premise under the other rules.

#include "querist/logic/basis/canonical_basis.h"

#include <algorithm>

#include "querist/logic/horn/closure_index.h"

namespace querist {
namespace {

/// Offers `try_to_drop` each of `attributes` in turn, to the same effect but many at a time.
template <typename Try>
void drop_in_order(std::span<const std::size_t> attributes, std::size_t universe,
                   const Try& try_to_drop) {
  AttributeSet group(universe);
  for (const std::size_t attribute : attributes) group.insert(attribute);
  if (attributes.empty() || try_to_drop(group) || attributes.size() == 1) return;
  drop_in_order(attributes.first(attributes.size() / 2), universe, try_to_drop);
  drop_in_order(attributes.subspan(attributes.size() / 2), universe, try_to_drop);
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
  for (std::size_t i = 0; i < basis.size(); ++i) {
    Rule rule = basis[i];
    drop_in_order(basis[i].premise.members(), attributes, [&](const AttributeSet& conditions) {
      const bool can_go =
          index.entails({rule.premise - conditions, rule.conclusion, rule.impossible});
      if (can_go) rule.premise -= conditions;
      return can_go;
    });
    index.replace(i, std::move(rule));
  }
  // Longer rules give way first, so that a conclusion stays with its simplest reason.
  for (std::size_t i = basis.size(); i-- > 0;) {
    drop_in_order(basis[i].conclusion.members(), attributes, [&](const AttributeSet& conclusions) {
      const Rule whole = index.rules()[i];
      index.replace(i, {whole.premise, whole.conclusion - conclusions});
      const bool can_go = index.entails(whole);
      if (!can_go) index.replace(i, whole);
      return can_go;
    });
  }
  return index.rules();
}

}  // namespace querist
