// A question starts as a refusal and takes on the values of a positive, the least suspected first,
// until half of the suspects' weight is gone. Staying between the two keeps it clear of constraints
// that are still unknown. If that leaves too much, one suspected feature takes a value that has not
// been tried: for an ordered feature the middle one, which makes a binary search.
//
// A long constraint among many features has more short suspects than questions could ever rule out,
// and every answer is then a yes. So after many yeses a question changes ever fewer features of the
// refusal, until it is refused again.
#include "querist/learner/constraints/stages/narrowing.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "querist/learner/constraints/relations/dispute.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {
namespace {

double doubt_of(double chance) { return std::min(chance, 1 - chance); }

/// An instance that leaves the hull one feature at a time, with the chance that it is still
/// covered.
class WalkOut {
 public:
  WalkOut(const Suspicion& suspicion, const Instance& start)
      : suspicion_(&suspicion), values_(start.values()) {
    for (const Suspect& suspect : suspicion.suspects()) {
      left_.push_back(suspect.weight);
      growth_ += suspect.weight * suspect.growth;
    }
    chance_ = 1;
  }

  [[nodiscard]] const std::vector<Value>& values() const { return values_; }
  [[nodiscard]] double chance() const { return chance_; }

  using Exclusions = std::vector<std::pair<std::size_t, const Exclusion*>>;

  /// `feature` must still have a value of the hull; `exclusions` are the suspects' on it.
  [[nodiscard]] double chance_with(std::size_t feature, Value value,
                                   const Exclusions& exclusions) const {
    double weight = weight_;
    double own = 0;
    for (const auto& [suspect, exclusion] : exclusions) {
      own += left_[suspect];
      weight -= left_[suspect] * (1 - suspicion_->chance(*exclusion, value));
    }
    const double further = suspicion_->risk(feature, value) * std::max(0.0, 1 - (own / weight_));
    return weight * (1 - (growth_ * (risk_ + further)));
  }

  void take(std::size_t feature, Value value, const Exclusions& exclusions) {
    chance_ = chance_with(feature, value, exclusions);
    double own = 0;
    const double before = weight_;
    for (const auto& [suspect, exclusion] : exclusions) {
      const double lost = left_[suspect] * (1 - suspicion_->chance(*exclusion, value));
      own += left_[suspect];
      left_[suspect] -= lost;
      weight_ -= lost;
    }
    risk_ += suspicion_->risk(feature, value) * std::max(0.0, 1 - (own / before));
    values_[feature] = value;
  }

 private:
  const Suspicion* suspicion_;
  std::vector<Value> values_;
  std::vector<double> left_;
  double weight_ = 1;
  double risk_ = 0;
  double growth_ = 0;
  double chance_;
};

class Halver {
 public:
  Halver(Inquiry& inquiry, Causes::Id id, const Cause& cause)
      : inquiry_(inquiry),
        cause_(cause),
        suspicion_(cause.suspicion),
        others_(inquiry.working.all_but(id)),
        exclusions_(inquiry.schema.size()) {
    const std::vector<Suspect>& suspects = suspicion_.suspects();
    for (std::size_t i = 0; i < suspects.size(); ++i) {
      for (const Exclusion& each : suspects[i].exclusions)
        exclusions_[each.feature].emplace_back(i, &each);
    }
  }

  void try_from(const Instance& base) {
    auto [walk, outside] = start_from(base);
    for (const std::size_t f : outside) {
      const double chance = walk.chance_with(f, base[f], exclusions_[f]);
      if (chance >= 0.5 || doubt_of(chance) > doubt_of(walk.chance()))
        walk.take(f, base[f], exclusions_[f]);
    }
    consider(walk.values());
    if (doubt_ < kGoodEnough) try_other_values(walk);
  }

  /// Takes only `reach` values from `base`, the least suspected, whatever the suspects say of that.
  std::optional<Instance> near_a_refusal(const Instance& base, std::size_t reach) {
    const auto [walk, outside] = start_from(base);
    std::vector<Value> values = walk.values();
    for (const std::size_t f : std::span(outside).first(std::min(reach, outside.size() / 2)))
      values[f] = base[f];
    auto question = inquiry_.working.solver().find_near(Instance(values), {}, others_);
    const bool tells = question && inquiry_.is_new(*question) &&
                       !suspicion_.is_sure_of(*question) && suspicion_.chance(*question) > 0;
    return tells ? question : std::nullopt;
  }

  [[nodiscard]] bool is_content() const { return doubt_ >= kGoodEnough; }
  [[nodiscard]] std::optional<Instance> best() const { return best_; }

 private:
  static constexpr double kGoodEnough = 0.4;
  static constexpr std::size_t kValuesTried = 4;

  /// `base` moved into the hull, and the features that this changed, the least suspected first.
  std::pair<WalkOut, Scope> start_from(const Instance& base) {
    const Instance& refusal =
        inquiry_.cases.refusals[cause_.refusals[inquiry_.random.below(cause_.refusals.size())]]
            .instance;
    std::vector<Value> start = base.values();
    std::vector<std::size_t> outside;
    for (const auto& [feature, seen] : suspicion_.hull().conditions) {
      if (seen.contains(base[feature])) continue;
      start[feature] = refusal[feature];
      outside.push_back(feature);
    }
    WalkOut walk(suspicion_, Instance(start));
    std::vector<double> kept(start.size());
    for (const std::size_t f : outside) kept[f] = walk.chance_with(f, base[f], exclusions_[f]);
    inquiry_.random.shuffle(outside);
    std::ranges::stable_sort(outside, std::greater(), [&](std::size_t f) { return kept[f]; });
    return {std::move(walk), std::move(outside)};
  }

  void try_other_values(const WalkOut& walk) {
    for (const auto& [feature, excluded] : suspicion_.suspects().front().exclusions) {
      const Feature& declared = inquiry_.schema[feature];
      const ValueSet& seen = *suspicion_.seen(feature);
      std::vector<Value> values;
      if (!declared.is_ordered()) {
        values = (ValueSet::all_of(declared) - seen - excluded).values();
        inquiry_.random.shuffle(values);
        values.resize(std::min(values.size(), kValuesTried));
      } else {
        values = {excluded.min() > seen.max() ? std::midpoint(seen.max(), excluded.min())
                                              : std::midpoint(seen.min(), excluded.max())};
      }
      for (const Value value : values) {
        std::vector<Value> changed = walk.values();
        changed[feature] = value;
        if (!is_content()) consider(changed);
      }
    }
  }

  /// Moves the instance out of the other constraints, and keeps it if it is the best so far.
  void consider(const std::vector<Value>& values) {
    Instance wanted(values);
    if (doubt_of(suspicion_.chance(wanted)) <= doubt_) return;
    Conjunction core;
    for (const Exclusion& each : suspicion_.suspects().front().exclusions) {
      core.conditions.push_back(
          {each.feature, ValueSet::between(values[each.feature], values[each.feature])});
    }
    const auto question =
        inquiry_.working.solver().find_near(wanted, normalised(core, inquiry_.schema), others_);
    if (!question || !inquiry_.is_new(*question)) return;
    const double doubt = doubt_of(suspicion_.chance(*question));
    if (doubt <= doubt_) return;
    doubt_ = doubt;
    best_ = question;
  }

  Inquiry& inquiry_;
  const Cause& cause_;
  const Suspicion& suspicion_;
  std::vector<ConstraintSolver::Switch> others_;
  std::vector<WalkOut::Exclusions> exclusions_;
  std::optional<Instance> best_;
  double doubt_ = tuning::kLeastDoubt;
};

}  // namespace

std::vector<Instance> Narrowing::bases_for(const Cause& cause) {
  // Of a few positives, those that differ most from the hull tell most about idle features. Without
  // a message to say whose refusal it is, the nearest are safer.
  const std::ptrdiff_t sign = inquiry_.causes.is_ambiguous(cause) ? -1 : 1;
  std::vector<std::pair<std::ptrdiff_t, Instance>> drawn;
  for (std::size_t i = 0; i < 3 * tuning::kBases; ++i) {
    const Instance& positive = i == 0 ? inquiry_.cases.positives.back() : inquiry_.any_positive();
    const auto is_outside = [&](const Condition& seen) {
      return !seen.matching.contains(positive[seen.feature]);
    };
    drawn.emplace_back(sign * std::ranges::count_if(cause.suspicion.hull().conditions, is_outside),
                       positive);
  }

  std::ranges::stable_sort(drawn, std::greater(), [](const auto& each) { return each.first; });
  std::vector<Instance> bases;
  for (auto& [differences, positive] : drawn) {
    if (bases.size() < tuning::kBases && std::ranges::count(bases, positive) == 0)
      bases.push_back(std::move(positive));
  }
  return bases;
}

std::optional<Instance> Narrowing::question_for(Causes::Id id, const Cause& cause) {
  if (cause.suspicion.weight_of_relations() > tuning::kLeastDoubt / 2)
    return most_disputed(inquiry_, id, tuning::kLeastDoubt);
  Halver halver(inquiry_, id, cause);
  for (const Instance& base : bases_for(cause)) {
    if (!halver.is_content()) halver.try_from(base);
  }
  if (halver.best() && yeses_ >= tuning::kYesesToDoubtSuspects) {
    const std::size_t halvings = std::min<std::size_t>(yeses_ - tuning::kYesesToDoubtSuspects, 16);
    const std::size_t reach =
        std::max<std::size_t>(cause.suspicion.hull().conditions.size() >> (halvings + 2), 1);
    if (auto question = halver.near_a_refusal(inquiry_.any_positive(), reach)) return question;
  }
  return halver.best();
}

std::optional<Instance> Narrowing::next() {
  const auto positives = static_cast<double>(inquiry_.cases.positives.size());
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    Attempt& attempt = attempts_[id];
    if (cause.presumed || cause.refusals.empty() || attempt.pending) continue;
    if (std::exchange(attempt.revision, cause.revision) != cause.revision)
      attempt = {cause.revision};
    if (positives < attempt.positives * tuning::kRetryGrowth) continue;
    if (attempt.fruitless++ >= tuning::kTries) continue;
    inquiry_.context.checkpoint();
    attempt.pending = question_for(id, cause);
    if (attempt.pending) return attempt.pending;
    attempt = {cause.revision, positives};
  }
  return std::nullopt;
}

void Narrowing::heard(const Instance& question, Label label) {
  if (label == Label::kPositive) ++yeses_;
  if (label == Label::kNegative)
    yeses_ = yeses_ < tuning::kYesesToDoubtSuspects
                 ? 0
                 : std::min<std::size_t>(yeses_ - 1, 2 * tuning::kYesesToDoubtSuspects);
  for (auto& [id, attempt] : attempts_) {
    if (attempt.pending == question) attempt.pending.reset();
  }
}

}  // namespace querist::constraints
