#include "querist/dialogue/confirmations.h"

#include <algorithm>

#include "querist/logic/canonical_basis.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/form.h"

namespace querist {

void withdraw_confirmations(Result& result, const std::vector<ClashingFacts>& clashes,
                            HornTheory certain_rules) {
  std::vector<Conjunction> disputed;
  std::size_t withdrawn = 0;
  for (const ClashingFacts& clash : clashes) {
    for (const Answer& answer : clash.answers) {
      if (answer.verdict != Verdict::kHolds) continue;
      if (answer.rule) withdrawn += std::erase(certain_rules, *answer.rule);
      const Constraints said = assertion_of(answer, result.schema, declared_features(result)).never;
      disputed.insert(disputed.end(), said.forbidden.begin(), said.forbidden.end());
    }
  }
  if (form_of(result) == Form::kConstraints) {
    for (Constraint& constraint : learned_constraints(result).constraints) {
      const auto is_inside = [&](const Conjunction& each) {
        return subsumes(constraint.never, each);
      };
      constraint.certain = constraint.certain && std::ranges::none_of(disputed, is_inside);
    }
  }
  auto* found = findings_if<RuleFindings>(result);
  if (found == nullptr || withdrawn == 0) return;
  for (LearnedRule& learned : found->rules) {
    learned.certain = learned.certain && entails(certain_rules, learned.rule);
  }
  found->certain_rules = canonical_basis(certain_rules);
}

}  // namespace querist
