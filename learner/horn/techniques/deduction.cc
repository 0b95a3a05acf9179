// Horn positives are closed under intersection. So an intersection of known positives is positive,
// and an instance is negative if, as a positive, it would make a known negative an intersection.
// Deduction never errs on a Horn target; on another it hides some of the proof that it is none.

#include "querist/learner/horn/techniques/deduction.h"

#include <algorithm>

namespace querist::horn {

std::optional<Label> deduced_label(const AttributeSet& x, const Evidence& evidence) {
  if (evidence.positives().closure(x) == x) return Label::kPositive;
  const auto is_cut_out = [&](const Evidence::Negative& negative) {
    if (negative.is_excused || !negative.attributes().is_subset_of(x)) return false;
    const Rule& known = evidence.rule_against(negative);
    if (known.impossible ? negative.attributes() != x : known.conclusion.intersects(x))
      return false;
    const Rule rule = evidence.positives().strongest_rule(negative.attributes());
    return rule.impossible ? rule.premise == x : !rule.conclusion.intersects(x);
  };
  if (std::ranges::any_of(evidence.negatives(), is_cut_out)) return Label::kNegative;
  return std::nullopt;
}

}  // namespace querist::horn
