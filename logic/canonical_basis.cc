// Day's algorithm ("The lattice theory of functional dependencies and normal decompositions",
// 1992): close every conclusion, then close every premise under the other rules.

#include "querist/logic/canonical_basis.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "querist/logic/horn/closure_index.h"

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

}  // namespace querist
