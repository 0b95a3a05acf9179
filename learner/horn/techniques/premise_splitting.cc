// Ask about a part of the negative that holds about half of the candidates, by weight: a "no" keeps
// those, and a "yes" clears them. Stop as soon as one candidate is likely enough, since the next
// equivalence query tests it at no extra cost.

#include "querist/learner/horn/techniques/premise_splitting.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "querist/learner/horn/tuning.h"

namespace querist::horn {
namespace {

/// A few candidates of equal weight that stand for them all (systematic resampling).
std::vector<const CandidatePremise*> particles_of(const std::vector<CandidatePremise>& candidates) {
  std::vector<const CandidatePremise*> particles;
  double owed = 0.5;
  for (const CandidatePremise& candidate : candidates) {
    for (owed += candidate.weight * kParticles; owed >= 1; owed -= 1)
      particles.push_back(&candidate);
  }
  return particles;
}

double weight_in(const AttributeSet& x, const std::vector<CandidatePremise>& candidates) {
  double weight = 0;
  for (const CandidatePremise& candidate : candidates)
    weight += candidate.lies_in(x) ? candidate.weight : 0;
  return weight;
}

}  // namespace

std::optional<AttributeSet> PremiseSplitting::likely_premise(Case& open,
                                                             const PremiseLikelihood& likelihood,
                                                             double confidence) {
  std::size_t yeses_in_a_row = 0;
  for (std::size_t unanswered = 0; unanswered < kMostUnanswered;) {
    evidence_.context().checkpoint();
    theory_.catch_up();
    const auto candidates =
        candidate_premises(open, sizes_, evidence_.positives(), likelihood, random_);
    if (candidates.empty()) break;
    const CandidatePremise& likeliest =
        *std::ranges::max_element(candidates, {}, [](const CandidatePremise& candidate) {
          return candidate.is_sampled ? 0 : candidate.weight;
        });
    AttributeSet premise(evidence_.attributes());
    for (const std::size_t condition : likeliest.conditions()) premise.insert(condition);
    premise = closed_within(open, premise);

    const Question question = best_question(open, candidates, unanswered > 0);
    const double chance =
        premise == open.negative ? 1 - question.chance_of_no : weight_in(premise, candidates);
    if (chance >= confidence) {
      for (const CandidatePremise& candidate : candidates)
        sizes_[candidate.size] += kSizeEvidence * candidate.weight;
      return premise;
    }
    if (question.chance_of_no == 0) break;
    const AttributeSet part = yeses_in_a_row < kYesesBeforeHalving
                                  ? question.instance
                                  : filled_to_half(open, question.instance);
    evidence_.explain([&] {
      return fmt::format("{} holds {:.0f}% of the likely reasons why {} is negative.",
                         evidence_.text(part), 100 * weight_in(part, candidates),
                         evidence_.text(open.negative));
    });
    const Label label = questioner_.ask(part);
    if (label == Label::kNegative) open.negative = part;
    yeses_in_a_row = label == Label::kPositive ? yeses_in_a_row + 1 : 0;
    if (label == Label::kUnknown) ++unanswered;
  }
  return std::nullopt;
}

/// Grows an instance from the most suspicious attributes. A small one is the least likely to break
/// a second unknown rule.
PremiseSplitting::Question PremiseSplitting::best_question(
    const Case& open, const std::vector<CandidatePremise>& candidates, bool at_random) {
  const std::vector<const CandidatePremise*> particles = particles_of(candidates);
  const auto question_on = [&](const AttributeSet& part) {
    Question question{closed_within(open, part)};
    for (const CandidatePremise* particle : particles) {
      question.chance_of_no += particle->lies_in(question.instance) ? 1.0 / kParticles : 0;
    }
    return question;
  };
  std::vector<int> occurrences(evidence_.attributes());
  for (const CandidatePremise* particle : particles) {
    for (const std::size_t condition : particle->conditions()) ++occurrences[condition];
  }
  std::vector<std::size_t> order = open.negative.members();
  random_.shuffle(order);
  if (!at_random)
    std::ranges::stable_sort(order, {}, [&](std::size_t a) { return -occurrences[a]; });

  Question best = question_on(AttributeSet(evidence_.attributes()));
  if (best.instance == open.negative) return {open.negative};
  const std::size_t step = 1 + (order.size() / kMostGrowthSteps);
  for (std::size_t i = 0; i < order.size() && best.chance_of_no < kNearEnough * kShareAsked;
       i += step) {
    AttributeSet part = best.instance;
    for (std::size_t j = i; j < std::min(i + step, order.size()); ++j) part.insert(order[j]);
    Question larger = question_on(part);
    const bool is_nearer = best.chance_of_no == 0 || std::abs(larger.chance_of_no - kShareAsked) <=
                                                         std::abs(best.chance_of_no - kShareAsked);
    if (is_nearer && larger.instance != open.negative) best = std::move(larger);
  }
  return best;
}

/// A run of yeses shows that the weights promise too much: a few sampled candidates can hold them
/// all, and clearing just those tells next to nothing.
AttributeSet PremiseSplitting::filled_to_half(const Case& open, AttributeSet part) {
  std::vector<std::size_t> rest = (open.negative - part).members();
  random_.shuffle(rest);
  for (const std::size_t attribute : rest) {
    if (2 * part.count() >= open.negative.count()) break;
    AttributeSet larger = closed_within(open, part.with(attribute));
    if (larger != open.negative) part = std::move(larger);
  }
  return part;
}

/// An instance that breaks a rule already found would be negative for a known reason.
AttributeSet PremiseSplitting::closed_within(const Case& open, const AttributeSet& part) const {
  return theory_.close(part).value_or(open.negative) & open.negative;
}

}  // namespace querist::horn
