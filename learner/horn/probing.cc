// Where an equivalence query costs many membership queries, try random instances on both sides of
// the hypothesis first. Each side pays for its tries out of the equivalence queries that it saves,
// so on a target where probes seldom hit they cost a small, fixed share.

#include "querist/learner/horn/probing.h"

#include <algorithm>
#include <numeric>

#include "querist/learner/horn/deduction.h"

namespace querist::horn {
namespace {

/// However dear equivalence is, a try that fails this often in a row is not worth repeating.
constexpr double kHighestPrice = 200;
constexpr std::size_t kDrawsPerProbe = 32;
constexpr std::size_t kDrawsPerBreach = 4;
constexpr std::size_t kMostFailuresPerRule = 8;
// In equivalence queries. A probe that hits tells less than a counterexample: it takes several
// random positives to settle a conclusion.
constexpr double kWorthOfNegative = 0.6;
constexpr double kWorthOfPositive = 0.15;
constexpr double kGrantPerRound = 0.02;
constexpr double kMostCredit = 2;

}  // namespace

void Probing::Credit::earn(double share) {
  left_ = std::min(left_ + (share * price_), kMostCredit * price_);
}

bool Probing::Credit::spend() {
  if (left_ < 1) return false;
  --left_;
  return true;
}

Probing::Probing(WorkingTheory& theory, const Evidence& evidence, Questioner& questioner,
                 Random& random)
    : theory_(theory),
      evidence_(evidence),
      questioner_(questioner),
      random_(random),
      for_negatives_(std::min(evidence.context().equivalence_cost, kHighestPrice)),
      for_positives_(for_negatives_) {}

void Probing::start_round() {
  for_negatives_.earn(kGrantPerRound);
  for_positives_.earn(kGrantPerRound);
}

void Probing::charge(std::size_t questions) { for_negatives_.owe(questions); }

std::optional<AttributeSet> Probing::find_negative() {
  for (;;) {
    theory_.catch_up();
    auto probe = unsettled_model();
    if (!probe || !for_negatives_.spend()) return std::nullopt;
    evidence_.explain(
        [] { return "Equivalence is dear, so try an instance that the rules allow."; });
    if (questioner_.ask(*probe) == Label::kNegative) {
      for_negatives_.earn(kWorthOfNegative);
      // Padding settles where about a third of the probes hit.
      padding_ = std::max(0.0, (padding_ * 0.8) - 1);
      return probe;
    }
    padding_ = std::min((padding_ * 1.05) + 0.25, static_cast<double>(evidence_.attributes()));
  }
}

bool Probing::find_positive(bool teacher_is_generous) {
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
      for_positives_.earn(teacher_is_generous || left <= 1 ? kWorthOfPositive : 0);
      failed = 0;
      return true;
    }
  }
  return false;
}

/// A model of the rules that is no intersection of known positives.
std::optional<AttributeSet> Probing::unsettled_model() {
  const auto is_unsettled = [&](const AttributeSet& x) {
    return evidence_.positives().closure(x) != x && !evidence_.known_label(x);
  };
  for (std::size_t draw = 0; draw < kDrawsPerProbe; ++draw) {
    auto x = theory_.close(AttributeSet(evidence_.attributes()));
    if (!x) break;
    double padding = padding_;
    for (const std::size_t attribute : shuffled_attributes()) {
      if (x->contains(attribute)) continue;
      auto larger = theory_.close(x->with(attribute));
      if (!larger) continue;
      if (is_unsettled(*x) && --padding < 0) break;
      x = std::move(larger);
    }
    if (is_unsettled(*x)) return x;
  }
  return std::nullopt;
}

/// An instance of random size that breaks this rule alone, and is not known to be negative.
std::optional<AttributeSet> Probing::breach_of(std::size_t place) {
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

std::vector<std::size_t> Probing::shuffled_attributes() {
  std::vector<std::size_t> order(evidence_.attributes());
  std::iota(order.begin(), order.end(), 0);
  random_.shuffle(order);
  return order;
}

}  // namespace querist::horn
