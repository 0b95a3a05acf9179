// Refusals are clustered as in a Chinese restaurant process: one joins a cause with the chance that
// its constraint covers it, or founds a cause with the chance that an unknown constraint does. A
// message only says which causes may be joined. A wrong guess shows as a positive that the cause
// should have covered, and then its refusals are sorted anew.
#include "querist/learner/constraints/causes.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "querist/learner/constraints/tuning.h"

namespace querist {
namespace {

/// Only a cause that is fairly sure of its features tells anything about the others'.
Scope settled_scope(const Cause& cause) {
  return cause.suspicion.suspects().front().weight > 0.5 ? scope_of(cause.likeliest()) : Scope{};
}

/// Without a message to vouch for it, refusals that need a longer constraint to be one cause's are
/// more likely a coincidence.
bool is_longer(const Suspicion& a, const Suspicion& b) {
  return a.is_possible() && a.likeliest().conditions.size() >
                                std::max<std::size_t>(b.likeliest().conditions.size(), 2);
}

}  // namespace

Causes::Causes(const KnownCases& cases, const Constraints& background,
               std::function<void()> checkpoint)
    : cases_(cases),
      background_(background),
      checkpoint_(std::move(checkpoint)),
      prior_(cases.schema.size()) {}

MessageKinds::Kind Causes::kind_of(std::size_t refusal) const {
  return heeds_messages_ ? cases_.refusals[refusal].kind : MessageKinds::kNone;
}

std::size_t Causes::count_of(MessageKinds::Kind kind) const {
  const auto found = kinds_.find(kind);
  return found != kinds_.end() ? found->second : 0;
}

bool Causes::is_mute(const Cause& cause) const {
  return cause.kind == MessageKinds::kNone ||
         (is_ambiguous(cause) &&
          static_cast<double>(count_of(cause.kind)) >
              constraint_tuning::kShareOfMuteMessage * static_cast<double>(causes_.size()));
}

bool Causes::has_a_mute_one() const {
  return std::ranges::any_of(causes_, [&](const auto& each) { return is_mute(each.second); });
}

Suspicion Causes::suspicion_of(Conjunction hull, MessageKinds::Kind kind) const {
  checkpoint_();
  return {std::move(hull), cases_, prior_, cases_.messages.named_by(kind)};
}

Suspicion Causes::widened(const Cause& cause, const Conjunction& more, MessageKinds::Kind kind) {
  Conjunction hull =
      generalised(cause.suspicion.hull(), more, cases_.schema, Language::kInternalDisjunction);
  prior_.count(settled_scope(cause), -1);  // A cause is no evidence for itself.
  Suspicion suspicion = suspicion_of(std::move(hull), std::max(kind, cause.kind));
  prior_.count(settled_scope(cause), 1);
  return suspicion;
}

double Causes::log_odds_of_new(MessageKinds::Kind kind) const {
  double odds = constraint_tuning::kUnknownConstraints;
  if (kind != MessageKinds::kNone && count_of(kind) > 0) {
    const auto causes = static_cast<double>(causes_.size());
    const double reuses = causes - static_cast<double>(kinds_.size());
    odds *= (reuses + 0.5) / (causes + 1) * static_cast<double>(count_of(kind)) / causes;
  }
  return std::log(odds);
}

bool Causes::is_explained(const Instance& instance) const {
  return std::ranges::any_of(
      causes_, [&](const auto& each) { return covers(each.second.likeliest(), instance); });
}

void Causes::count(const Cause& cause, int times) {
  prior_.count(settled_scope(cause), times);
  kinds_[cause.kind] += times;
  if (kinds_[cause.kind] == 0) kinds_.erase(cause.kind);
}

Causes::Id Causes::insert(Cause cause) {
  const Id id = cause.revision = ++revisions_;
  count(cause, 1);
  causes_.emplace(id, std::move(cause));
  changed_.push_back(id);
  ++version_;
  return id;
}

Cause Causes::extract(Id id) {
  Cause cause = std::move(causes_.extract(id).mapped());
  count(cause, -1);
  given_up_.push_back(cause.likeliest());
  ++version_;
  return cause;
}

void Causes::revise(Id id, Suspicion suspicion, MessageKinds::Kind kind) {
  Cause& cause = causes_.at(id);
  if (suspicion.likeliest() != cause.likeliest()) {
    given_up_.push_back(cause.likeliest());
    changed_.push_back(id);
    cause.presumed.reset();
    ++version_;
  }
  count(cause, -1);
  cause.suspicion = std::move(suspicion);
  cause.kind = std::max(cause.kind, kind);
  cause.revision = ++revisions_;
  count(cause, 1);
}

void Causes::presume(const Constraint& constraint, MessageKinds::Kind kind) {
  Suspicion suspicion = suspicion_of(constraint.never, kind);
  if (!suspicion.is_possible()) return;
  suspicion.take_hull_for_likeliest();
  insert({.suspicion = std::move(suspicion), .kind = kind, .presumed = constraint});
  ++presumed_;
}

/// As where a message quotes other options of the case, in a form that is not recognised.
bool Causes::do_causes_repeat() const {
  std::map<Conjunction, std::set<MessageKinds::Kind>> kinds;
  for (const auto& [id, cause] : causes_) {
    if (settled_scope(cause).size() > 1) kinds[cause.likeliest()].insert(cause.kind);
  }
  std::size_t repeats = 0;
  for (const auto& [never, its_kinds] : kinds) repeats += its_kinds.size() - 1;
  return repeats >= constraint_tuning::kLeastRepeatedCauses &&
         static_cast<double>(repeats) >=
             constraint_tuning::kShareOfRepeatedCauses * static_cast<double>(causes_.size());
}

void Causes::judge_messages() {
  have_causes_repeated_ = have_causes_repeated_ || (kinds_.size() > 1 && do_causes_repeat());
  const std::size_t refusals = cases_.refusals.size();
  const bool is_noise =
      have_causes_repeated_ ||
      (refusals >= constraint_tuning::kRefusalsToJudgeMessages + presumed_ &&
       static_cast<double>(cases_.messages.count()) >
           constraint_tuning::kMostDistinctMessages * static_cast<double>(refusals + presumed_));
  if (std::exchange(heeds_messages_, !is_noise) != is_noise) return;
  while (!causes_.empty()) extract(causes_.begin()->first);
  undecided_.clear();
  refusals_taken_ = 0;
}

void Causes::heed(std::span<const Instance> positives) {
  for (auto next = causes_.begin(); next != causes_.end();) {
    const auto& [id, cause] = *next++;
    const auto matters = [&, &held = cause](const Instance& positive) {
      return held.presumed ? covers(held.likeliest(), positive)
                           : held.suspicion.chance(positive) > 0;
    };
    if (std::ranges::none_of(positives, matters)) continue;
    Suspicion narrowed = widened(cause, Conjunction::nothing(), cause.kind);
    const double kept = std::exp(narrowed.log_weight() - cause.suspicion.log_weight());
    const bool is_surprise = kept < constraint_tuning::kSurprise ||
                             (is_ambiguous(cause) && is_longer(narrowed, cause.suspicion));
    if (narrowed.is_possible() && (!is_surprise || cause.refusals.size() == 1)) {
      revise(id, std::move(narrowed), cause.kind);
    } else {
      const std::vector<std::size_t> refusals = extract(id).refusals;
      unplaced_.insert(unplaced_.end(), refusals.begin(), refusals.end());
    }
  }
}

void Causes::place(std::size_t refusal) {
  const Instance& instance = cases_.refusals[refusal].instance;
  const MessageKinds::Kind kind = kind_of(refusal);
  if (classify(background_, instance) == Label::kNegative) return;
  std::vector<std::pair<double, Id>> chances;
  bool is_in_a_hull = false;
  for (const auto& [id, cause] : causes_) {
    is_in_a_hull = is_in_a_hull || covers(cause.suspicion.hull(), instance);
    if (sound_alike(cause.kind, kind) && (!cause.presumed || covers(cause.likeliest(), instance))) {
      chances.emplace_back(cause.suspicion.chance(instance), id);
    }
  }
  std::ranges::sort(chances, std::greater());
  const Conjunction alone = only(instance, cases_.schema);
  std::optional<Suspicion> fresh;
  if (chances.empty() || chances.front().first < constraint_tuning::kLikelyCause) {
    if (is_in_a_hull) return undecided_.push_back(refusal);
    for (auto& [chance, id] : chances) {
      const Cause& cause = causes_.at(id);
      const Suspicion joined = widened(cause, alone, kind);
      const bool is_far_fetched = is_ambiguous(cause) && is_longer(joined, cause.suspicion);
      chance = is_far_fetched ? 0 : std::exp(joined.log_weight() - cause.suspicion.log_weight());
    }
    std::ranges::sort(chances, std::greater());
    fresh = suspicion_of(alone, kind);
  }
  if (fresh && (chances.empty() ||
                std::log(chances.front().first) <= fresh->log_weight() + log_odds_of_new(kind))) {
    insert({std::move(*fresh), kind, {refusal}});
    return;
  }
  const auto [chance, id] = chances.front();
  Cause& cause = causes_.at(id);
  if (!covers(cause.suspicion.hull(), instance)) {
    const bool has_rival =
        chances.size() > 1 && chances[1].first > constraint_tuning::kRivalCause * chance;
    if (has_rival && is_explained(instance)) return undecided_.push_back(refusal);
    Suspicion joined = widened(cause, alone, kind);
    if (!joined.is_possible()) {
      insert({suspicion_of(alone, kind), kind, {refusal}});
      return;
    }
    revise(id, std::move(joined), kind);
  }
  cause.refusals.push_back(refusal);
}

void Causes::merge_with_another(Id id) {
  if (!causes_.contains(id) || causes_.at(id).presumed) return;
  const Cause& cause = causes_.at(id);
  const auto reaches = [&](const Cause& a, const Cause& b) {
    return std::ranges::any_of(b.refusals, [&](std::size_t i) {
      return covers(a.likeliest(), cases_.refusals[i].instance);
    });
  };
  for (const auto& [other_id, other] : causes_) {
    if (other_id == id || other.presumed || !sound_alike(cause.kind, other.kind)) continue;
    if (!reaches(cause, other) && !reaches(other, cause) &&
        scope_of(cause.likeliest()) != scope_of(other.likeliest()))
      continue;
    Suspicion both = widened(cause, other.suspicion.hull(), other.kind);
    if (both.log_weight() <=
        cause.suspicion.log_weight() + other.suspicion.log_weight() + log_odds_of_new(other.kind))
      continue;
    if (is_longer(both, cause.suspicion) || is_longer(both, other.suspicion)) continue;
    const Cause absorbed = extract(other_id);
    revise(id, std::move(both), absorbed.kind);
    std::vector<std::size_t>& refusals = causes_.at(id).refusals;
    refusals.insert(refusals.end(), absorbed.refusals.begin(), absorbed.refusals.end());
    changed_.push_back(id);
    return;
  }
}

void Causes::place_all() {
  while (!unplaced_.empty() || !changed_.empty() || !given_up_.empty()) {
    std::ranges::sort(unplaced_);
    for (const std::size_t refusal : std::exchange(unplaced_, {})) place(refusal);
    for (const Id id : std::exchange(changed_, {})) merge_with_another(id);
    const Constraints gone{std::exchange(given_up_, {})};
    std::erase_if(undecided_, [&](std::size_t refusal) {
      const bool is_open = classify(gone, cases_.refusals[refusal].instance) == Label::kNegative;
      if (is_open) unplaced_.push_back(refusal);
      return is_open;
    });
  }
}

void Causes::catch_up() {
  judge_messages();
  heed(std::span(cases_.positives)
           .subspan(std::exchange(positives_taken_, cases_.positives.size())));
  while (refusals_taken_ < cases_.refusals.size()) unplaced_.push_back(refusals_taken_++);
  place_all();
}

}  // namespace querist
