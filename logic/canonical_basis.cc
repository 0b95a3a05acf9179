// Day's algorithm ("The lattice theory of functional dependencies and normal decompositions",
// 1992): close every conclusion, then close every premise under the other rules.

#include "querist/logic/canonical_basis.h"

#include <algorithm>

#include "querist/logic/closure_index.h"

namespace querist {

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
  ClosureIndex index(basis.front().premise.universe(), basis);
  for (std::size_t i = 0; i < basis.size(); ++i) {
    Rule rule = basis[i];
    for (const std::size_t condition : basis[i].premise) {
      Rule wider = rule;
      wider.premise.erase(condition);
      if (index.entails(wider)) rule = std::move(wider);
    }
    index.replace(i, std::move(rule));
  }
  // Longer rules give way first, so that a conclusion stays with its simplest reason.
  for (std::size_t i = basis.size(); i-- > 0;) {
    for (const std::size_t conclusion : basis[i].conclusion) {
      const Rule whole = index.rules()[i];
      index.replace(i, {whole.premise, whole.conclusion.without(conclusion)});
      if (!index.entails(whole)) index.replace(i, whole);
    }
  }
  return index.rules();
}

}  // namespace querist
