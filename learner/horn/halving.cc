// Ask about a part of the negative that holds about half of the suspects, by weight: a "no" keeps
// those, and a "yes" clears them. Stop as soon as one suspect is likely enough, since the next
// equivalence query tests it at no extra cost.

#include "querist/learner/horn/halving.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace querist::horn {
namespace {

/// Less than half, since an instance may also be negative for a reason that is no suspect.
constexpr double kGoal = 0.35;
/// The weight of a rule that is found in the prior on sizes; a guess may be wrong.
constexpr double kSizeEvidence = 0.3;
constexpr std::size_t kParticles = 200;
constexpr std::size_t kMostGrowthSteps = 64;
constexpr std::size_t kMostUnanswered = 4;
constexpr std::size_t kYesesBeforePadding = 3;

/// A run of yeses shows that the weights promise too much, as they do where most suspects are only
/// sampled. Larger parts make up for that.
double goal_after(std::size_t yeses_in_a_row) {
  constexpr std::size_t kUsualYeses = 2;
  constexpr double kRise = 0.2;
  constexpr double kHighestGoal = 0.97;
  const auto excess = static_cast<double>(std::max(yeses_in_a_row, kUsualYeses) - kUsualYeses);
  return std::min(kHighestGoal, kGoal + (kRise * excess));
}

/// A few suspects of equal weight that stand for them all (systematic resampling).
std::vector<const Suspect*> particles_of(const std::vector<Suspect>& suspects) {
  std::vector<const Suspect*> particles;
  double owed = 0.5;
  for (const Suspect& suspect : suspects) {
    for (owed += suspect.weight * kParticles; owed >= 1; owed -= 1) particles.push_back(&suspect);
  }
  return particles;
}

double weight_in(const AttributeSet& x, const std::vector<Suspect>& suspects) {
  double weight = 0;
  for (const Suspect& suspect : suspects) weight += suspect.lies_in(x) ? suspect.weight : 0;
  return weight;
}

}  // namespace

std::optional<AttributeSet> Halving::likely_premise(Case& open, const Coincidence& coincidence,
                                                    double confidence) {
  std::size_t yeses_in_a_row = 0;
  for (std::size_t unanswered = 0; unanswered < kMostUnanswered;) {
    evidence_.context().checkpoint();
    theory_.catch_up();
    const auto suspects = suspects_in(open, sizes_, evidence_.positives(), coincidence, random_);
    if (suspects.empty()) break;
    const Suspect& chief = *std::ranges::max_element(suspects, {}, [](const Suspect& suspect) {
      return suspect.is_sampled ? 0 : suspect.weight;
    });
    AttributeSet premise(evidence_.attributes());
    for (const std::size_t condition : chief.conditions()) premise.insert(condition);
    premise = closed_within(open, premise);

    const Question question =
        best_question(open, suspects, goal_after(yeses_in_a_row), unanswered > 0);
    const double chance =
        premise == open.negative ? 1 - question.chance_of_no : weight_in(premise, suspects);
    if (chance >= confidence) {
      for (const Suspect& suspect : suspects)
        sizes_[suspect.size] += kSizeEvidence * suspect.weight;
      return premise;
    }
    if (question.chance_of_no == 0) break;
    const AttributeSet part = yeses_in_a_row < kYesesBeforePadding
                                  ? question.instance
                                  : padded_to_half(open, question.instance);
    evidence_.explain([&] {
      return fmt::format("{} holds {:.0f}% of the likely reasons why {} is negative.",
                         evidence_.text(part), 100 * weight_in(part, suspects),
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
Halving::Question Halving::best_question(const Case& open, const std::vector<Suspect>& suspects,
                                         double goal, bool at_random) {
  const std::vector<const Suspect*> particles = particles_of(suspects);
  const auto question_on = [&](const AttributeSet& part) {
    Question question{closed_within(open, part)};
    for (const Suspect* particle : particles) {
      question.chance_of_no += particle->lies_in(question.instance) ? 1.0 / kParticles : 0;
    }
    return question;
  };
  std::vector<int> suspicion(evidence_.attributes());
  for (const Suspect* particle : particles) {
    for (const std::size_t condition : particle->conditions()) ++suspicion[condition];
  }
  std::vector<std::size_t> order = open.negative.members();
  random_.shuffle(order);
  if (!at_random) std::ranges::stable_sort(order, {}, [&](std::size_t a) { return -suspicion[a]; });

  Question best = question_on(AttributeSet(evidence_.attributes()));
  if (best.instance == open.negative) return {open.negative};
  const std::size_t step = 1 + (order.size() / kMostGrowthSteps);
  for (std::size_t i = 0; i < order.size() && best.chance_of_no < 0.9 * goal; i += step) {
    AttributeSet part = best.instance;
    for (std::size_t j = i; j < std::min(i + step, order.size()); ++j) part.insert(order[j]);
    Question larger = question_on(part);
    const bool is_nearer = best.chance_of_no == 0 || std::abs(larger.chance_of_no - goal) <=
                                                         std::abs(best.chance_of_no - goal);
    if (is_nearer && larger.instance != open.negative) best = std::move(larger);
  }
  return best;
}

/// A few sampled suspects can hold all the weight, and clearing just those tells next to nothing.
AttributeSet Halving::padded_to_half(const Case& open, AttributeSet part) {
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
AttributeSet Halving::closed_within(const Case& open, const AttributeSet& part) const {
  return theory_.close(part).value_or(open.negative) & open.negative;
}

}  // namespace querist::horn
