#include "querist/learner/horn/explainer.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/learner/horn/refinement.h"
#include "querist/learner/horn/techniques/group_testing.h"
#include "querist/learner/horn/techniques/negative_intersection.h"
#include "querist/learner/horn/tuning.h"
#include "querist/logic/notation.h"

namespace querist::horn {
namespace {

/// How likely a premise must be before it is offered in place of more questions.
double confidence_for(const Context& context) {
  if (context.equivalence_is_derived) return kHighestConfidence;
  return std::clamp(1 - (kDoubtWorthAQuestion / context.equivalence_cost), 0.0, kHighestConfidence);
}

}  // namespace

void Explainer::explain(const AttributeSet& negative) {
  const Context& context = evidence_.context();
  if (is_left_to_teacher(negative)) {
    add_rule(refined(negative, likely_same_rule(theory_.found(), negative)), negative);
    return;
  }
  if (teacher_.gives_informative_positives() || context.equivalence_is_derived ||
      context.equivalence_is_split) {
    explain_loose(negative);
    return;
  }
  // So far the teacher has given just what it must, and shrinking would be a waste. But look into
  // a negative that is longer than a premise is likely to be, and into one in ever more of the
  // others.
  const std::size_t usual = std::max(std::min(2 * evidence_.attributes() / 3, kLongestTrusted),
                                     teacher_.longest_premise());
  const bool is_due = taken_whole_ >= (kTrustedPerAttribute * evidence_.attributes())
                                          << spot_checks_;
  if (!is_due && !teacher_.gives_loose_negatives() &&
      (negative.count() <= usual || independent_attributes(negative) <= usual)) {
    ++taken_whole_;
    add_rule(negative, negative);
    return;
  }
  spot_checks_ += is_due ? 1 : 0;
  const AttributeSet premise = premise_in(negative);
  const std::size_t before = independent_attributes(negative);
  teacher_.observe_shrinking(before, 2 * independent_attributes(premise) <= before);
  add_rule(premise, negative);
}

bool Explainer::intersects_negatives() const {
  return options_.uses(HornTechnique::kNegativeIntersection) && teacher_.expects_few_rules() &&
         theory_.rules_found() <= kMostRulesIntersected &&
         evidence_.context().equivalence_cost < kDearestIntersection;
}

/// A teacher whose counterexamples are all maximal would hardly shrink it. Such a one lacks about
/// an attribute for each rule.
bool Explainer::is_left_to_teacher(const AttributeSet& negative) const {
  const std::size_t smallest = std::min(teacher_.emptiest(), negative.count());
  return intersects_negatives() &&
         (smallest + kMostRulesIntersected < evidence_.attributes() ||
          static_cast<double>(smallest) <=
              kFullestNegativeIntersected * static_cast<double>(teacher_.fullest()));
}

AttributeSet Explainer::explain_loose(const AttributeSet& negative) {
  AttributeSet premise = premise_in(negative);
  add_rule(premise, negative);
  return premise;
}

AttributeSet Explainer::premise_in(const AttributeSet& negative) {
  if (!evidence_.witnesses().empty() && ++attempts_[negative] > kMostAttemptsUnlessHorn) {
    return negative;
  }
  if (!options_.uses(HornTechnique::kGroupTesting)) return refined(negative, theory_.found());
  Case open = case_of(negative);
  const bool is_wide = teacher_.expects_few_rules() && negative.count() > kWidestSplitAmongFew;
  if (options_.uses(HornTechnique::kPremiseSplitting) && !is_wide) {
    std::span<const AttributeSet> samples;
    if (options_.uses(HornTechnique::kPremiseLikelihood)) samples = teacher_.samples();
    const PremiseLikelihood likelihood(samples, theory_.rules(), evidence_.attributes());
    const double confidence = confidence_for(evidence_.context());
    if (auto premise = splitting_.likely_premise(open, likelihood, confidence)) return *premise;
  }
  return shrunk(open.negative, theory_, evidence_, questioner_, random_);
}

AttributeSet Explainer::refined(const AttributeSet& negative, const HornTheory& found) {
  const auto ask = [&](const AttributeSet& shared) { return questioner_.ask(shared); };
  const auto place = find_refinable(found, negative, evidence_, ask);
  if (!place) return negative;
  // The answer must be news, or the same refinement would come up for ever.
  const AttributeSet shared = found[*place].premise & negative;
  return evidence_.positives().strongest_rule(shared).is_broken_by(negative) ? shared : negative;
}

void Explainer::add_rule(const AttributeSet& premise, const AttributeSet& negative) {
  theory_.catch_up();
  evidence_.explain([&] {
    return fmt::format(
        "To reject {}, suppose all that no known positive refutes: {}.", evidence_.text(negative),
        to_text(evidence_.positives().strongest_rule(premise), evidence_.context().schema));
  });
  theory_.add(premise);
}

Case Explainer::case_of(const AttributeSet& negative) const {
  const AttributeSet none(evidence_.attributes());
  Case open{negative, negative, theory_.close(none).value_or(none) & negative};
  for (const Evidence::Negative& known : evidence_.negatives()) {
    const AttributeSet& x = known.attributes();
    if (open.origin.is_subset_of(x) && theory_.close(x) == x) open.origin = x;
  }
  return open;
}

/// How many attributes of `x` it takes for the rules to imply the rest.
std::size_t Explainer::independent_attributes(const AttributeSet& x) const {
  AttributeSet needed = x;
  for (const std::size_t attribute : x& theory_.concluded_within(x)) {
    evidence_.context().checkpoint();
    const auto implied = theory_.close(needed.without(attribute));
    if (!implied || implied->contains(attribute)) needed.erase(attribute);
  }
  return needed.count();
}

}  // namespace querist::horn
