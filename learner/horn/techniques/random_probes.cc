// Where an equivalence query costs many membership queries, try random instances on both sides of
// the hypothesis first. Each side pays for its tries out of the equivalence queries that it saves,
// so on a target where probes seldom hit they cost a small, fixed share.

#include "querist/learner/horn/techniques/random_probes.h"

#include <algorithm>
#include <numeric>

#include "querist/learner/horn/techniques/deduction.h"
#include "querist/learner/horn/tuning.h"

namespace querist::horn {

void RandomProbes::Credit::earn(double share) {
  left_ = std::min(left_ + (share * price_), kMostCredit * price_);
}

bool RandomProbes::Credit::spend() {
  if (left_ < 1) return false;
  --left_;
  return true;
}

RandomProbes::RandomProbes(WorkingTheory& theory, const Evidence& evidence, Questioner& questioner,
                           Random& random)
    : theory_(theory),
      evidence_(evidence),
      questioner_(questioner),
      random_(random),
      for_negatives_(std::min(evidence.context().equivalence_cost, kHighestPrice)),
      for_positives_(for_negatives_) {}

void RandomProbes::start_round() {
  for_negatives_.earn(kGrantPerRound);
  for_positives_.earn(kGrantPerRound);
}

void RandomProbes::charge(std::size_t questions) { for_negatives_.owe(questions); }

std::optional<AttributeSet> RandomProbes::find_negative() {
  for (;;) {
    theory_.catch_up();
    auto probe = unsettled_model();
    if (!probe || !for_negatives_.spend()) return std::nullopt;
    evidence_.explain(
        [] { return "Equivalence is dear, so try an instance that the rules allow."; });
    if (questioner_.ask(*probe) == Label::kNegative) {
      for_negatives_.earn(kWorthOfNegative);

      extras_ = std::max(0.0, (extras_ * kExtrasAfterHit) - 1);
      return probe;
    }
    extras_ = std::min((extras_ * kExtrasAfterMiss) + kExtraPerMiss,
                       static_cast<double>(evidence_.attributes()));
  }
}

bool RandomProbes::find_positive(bool positives_are_informative) {
  theory_.catch_up();
  const HornTheory& rules = theory_.rules();
  for (std::size_t failures = 0; failures < kMostFailuresPerRule; ++failures) {
    for (std::size_t place = 0; place < rules.size(); ++place) {
      if (is_void(rules[place])) continue;
      std::size_t& failed = failures_[rules[place].premise];
      if (failed > failures) continue;
      const auto probe = breach_of(place);
      if (probe && !for_positives_.spend()) return false;
      ++failed;
      if (!probe) continue;
      evidence_.explain(
          [] { return "Equivalence is dear, so try an instance that breaks a rule."; });
      if (questioner_.ask(*probe) != Label::kPositive) continue;
      // Any other teacher settles a conclusion in one query, however little is left to settle.
      const std::size_t left =
          evidence_.positives().strongest_rule(rules[place].premise).conclusion.count();
      for_positives_.earn(positives_are_informative || left <= 1 ? kWorthOfPositive : 0);
      failed = 0;
      return true;
    }
  }
  return false;
}

/// A model of the rules that is no intersection of known positives.
std::optional<AttributeSet> RandomProbes::unsettled_model() {
  const auto is_unsettled = [&](const AttributeSet& x) {
    return evidence_.positives().closure(x) != x && !evidence_.known_label(x);
  };
  for (std::size_t draw = 0; draw < kDrawsPerProbe; ++draw) {
    auto x = theory_.close(AttributeSet(evidence_.attributes()));
    if (!x) break;
    double extras = extras_;
    for (const std::size_t attribute : shuffled_attributes()) {
      if (x->contains(attribute)) continue;
      auto larger = theory_.close(x->with(attribute));
      if (!larger) continue;
      if (is_unsettled(*x) && --extras < 0) break;
      x = std::move(larger);
    }
    if (is_unsettled(*x)) return x;
  }
  return std::nullopt;
}

/// An instance of random size that breaks this rule alone, and is not known to be negative.
std::optional<AttributeSet> RandomProbes::breach_of(std::size_t place) {
  const Rule rule = theory_.rules()[place];
  for (std::size_t draw = 0; draw < kDrawsPerBreach; ++draw) {
    auto x = theory_.close_without(place, rule.premise);
    if (!x || !rule.is_broken_by(*x)) break;
    std::vector<std::size_t> order = shuffled_attributes();
    order.resize(1 + random_.below(order.size()));
    for (const std::size_t attribute : order) {
      if (x->contains(attribute)) continue;
      auto larger = theory_.close_without(place, x->with(attribute));
      if (larger && rule.is_broken_by(*larger)) x = std::move(larger);
    }
    if (!evidence_.known_label(*x) && !deduced_label(*x, evidence_)) return x;
  }
  return std::nullopt;
}

std::vector<std::size_t> RandomProbes::shuffled_attributes() {
  std::vector<std::size_t> order(evidence_.attributes());
  std::iota(order.begin(), order.end(), 0);
  random_.shuffle(order);
  return order;
}

}  // namespace querist::horn
