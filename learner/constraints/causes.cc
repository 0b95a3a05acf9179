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

namespace querist::constraints {
namespace {

/// Only a cause that is fairly sure of its features tells anything about the others'.
Scope settled_scope(const Cause& cause) {
  return cause.suspicion.suspects().front().weight > 0.5 ? features_of(cause.likeliest()) : Scope{};
}

/// Without a message to vouch for it, refusals that need a longer constraint than a pair to be one
/// cause's are more likely a coincidence. One that is long already may well be longer.
bool is_longer(const Suspicion& a, const Suspicion& b) {
  const auto length = [](const Conjunction& never) {
    return never.conditions.size() + never.relations.size();
  };
  return a.is_possible() && length(b.likeliest()) <= 2 && length(a.likeliest()) > 2;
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

bool Causes::lacks_a_message(const Cause& cause) const {
  return cause.kind == MessageKinds::kNone ||
         (is_ambiguous(cause) &&
          static_cast<double>(count_of(cause.kind)) >
              tuning::kShareOfAUselessMessage * static_cast<double>(causes_.size()));
}

bool Causes::lacks_messages() const {
  return std::ranges::any_of(causes_,
                             [&](const auto& each) { return lacks_a_message(each.second); });
}

Suspicion Causes::suspicion_of(Conjunction hull, std::span<const std::size_t> refusals,
                               MessageKinds::Kind kind, double weight_to_beat) const {
  checkpoint_();
  return {std::move(hull), refusals, cases_, prior_, kind, weight_to_beat};
}

Suspicion Causes::widened(const Cause& cause, const Conjunction& more,
                          std::span<const std::size_t> more_refusals, MessageKinds::Kind kind,
                          double weight_to_beat) {
  std::vector<std::size_t> refusals = cause.refusals;
  refusals.insert(refusals.end(), more_refusals.begin(), more_refusals.end());
  Conjunction hull =
      generalised(cause.suspicion.hull(), more, cases_.schema, Language::kInternalDisjunction);
  prior_.count(settled_scope(cause), -1);  // A cause is no evidence for itself.
  Suspicion suspicion =
      suspicion_of(std::move(hull), refusals, std::max(kind, cause.kind), weight_to_beat);
  prior_.count(settled_scope(cause), 1);
  return suspicion;
}

double Causes::log_odds_of_new(MessageKinds::Kind kind) const {
  double odds = tuning::kUnknownConstraints;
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

void Causes::dissolve(Id id) {
  const std::vector<std::size_t> refusals = extract(id).refusals;
  unplaced_.insert(unplaced_.end(), refusals.begin(), refusals.end());
}

void Causes::reopen(MessageKinds::Kind kind) {
  for (auto next = causes_.begin(); next != causes_.end();) {
    const auto& [id, cause] = *next++;
    if (cause.kind == kind && !cause.presumed) dissolve(id);
  }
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
  Suspicion suspicion = constraint.never.relations.empty()
                            ? suspicion_of(constraint.never, {}, kind)
                            : Suspicion(constraint.never, cases_);
  if (!suspicion.is_possible()) return;
  suspicion.take_hull_for_likeliest();
  insert({.suspicion = std::move(suspicion), .kind = kind, .presumed = constraint});
  ++presumed_;
}

/// As where a message quotes other options of the case, in a form that is not recognised. A value
/// that never worked rightly has a message for each thing that it needs, so it takes many more.
bool Causes::do_causes_repeat() const {
  std::map<Conjunction, std::set<MessageKinds::Kind>> kinds;
  for (const auto& [id, cause] : causes_) {
    if (!settled_scope(cause).empty()) kinds[cause.likeliest()].insert(cause.kind);
  }
  std::size_t of_all = 0;
  std::size_t of_longer = 0;
  for (const auto& [never, its_kinds] : kinds) {
    of_all += its_kinds.size() - 1;
    if (features_of(never).size() > 1) of_longer += its_kinds.size() - 1;
  }
  return (of_longer >= tuning::kLeastRepeatedCauses && 4 * of_longer >= causes_.size()) ||
         (of_all >= tuning::kRefusalsToJudgeMessages && 2 * of_all >= causes_.size());
}

void Causes::judge_messages() {
  have_causes_repeated_ = have_causes_repeated_ || (kinds_.size() > 1 && do_causes_repeat());
  const std::size_t refusals = cases_.refusals.size();
  const bool is_noise =
      have_causes_repeated_ ||
      (refusals >= tuning::kRefusalsToJudgeMessages + presumed_ &&
       static_cast<double>(cases_.messages.count()) >
           tuning::kMostDistinctMessages * static_cast<double>(refusals + presumed_));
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
    if (cause.presumed && cause.is_a_relation()) {
      dissolve(id);
      continue;
    }
    Suspicion narrowed = widened(cause, Conjunction::nothing(), {}, cause.kind);
    const double kept = std::exp(narrowed.log_weight() - cause.suspicion.log_weight());
    // It is no surprise that a term fails, while another fits all the refusals with a message.
    const bool is_vouched_for =
        cause.rests_on_a_search() || (!is_ambiguous(cause) && narrowed.weight_of_relations() > 0.5);
    const bool is_surprise = (kept < tuning::kSurprise && !is_vouched_for) ||
                             (is_ambiguous(cause) && is_longer(narrowed, cause.suspicion));
    if (narrowed.is_possible() && (!is_surprise || cause.refusals.size() == 1)) {
      revise(id, std::move(narrowed), cause.kind);
    } else {
      dissolve(id);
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
    is_in_a_hull = is_in_a_hull || cause.suspicion.is_sure_of(instance);
    if (sound_alike(cause.kind, kind) && (!cause.presumed || covers(cause.likeliest(), instance))) {
      chances.emplace_back(cause.suspicion.chance(instance), id);
    }
  }
  std::ranges::sort(chances, std::greater());
  const Conjunction alone = only(instance, cases_.schema);
  std::optional<Suspicion> fresh;
  if (chances.empty() || chances.front().first < tuning::kLikelyCause) {
    // Between numbers a hull holds much that was never asked, so a new message counts for more.
    if (is_in_a_hull && (cases_.numbers.features.empty() || !chances.empty()))
      return undecided_.push_back(refusal);
    fresh = suspicion_of(alone, {&refusal, 1}, kind);
    for (auto& [chance, id] : chances) {
      const Cause& cause = causes_.at(id);
      const double apart =
          cause.suspicion.log_weight() + fresh->log_weight() + log_odds_of_new(kind);
      const Suspicion joined = widened(cause, alone, {&refusal, 1}, kind, std::exp(apart));
      const bool is_far_fetched = is_ambiguous(cause) && is_longer(joined, cause.suspicion);
      chance = is_far_fetched ? 0 : std::exp(joined.log_weight() - cause.suspicion.log_weight());
    }
    std::ranges::sort(chances, std::greater());
  }
  if (fresh && (chances.empty() ||
                std::log(chances.front().first) <= fresh->log_weight() + log_odds_of_new(kind))) {
    insert({std::move(*fresh), kind, {refusal}});
    return;
  }
  const auto [chance, id] = chances.front();
  Cause& cause = causes_.at(id);
  if (!cause.suspicion.is_sure_of(instance)) {
    const bool has_rival = chances.size() > 1 && chances[1].first > tuning::kRivalCause * chance;
    if (has_rival && is_explained(instance)) return undecided_.push_back(refusal);
    Suspicion joined = widened(cause, alone, {&refusal, 1}, kind);
    if (!joined.is_possible()) {
      insert({suspicion_of(alone, {&refusal, 1}, kind), kind, {refusal}});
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
        features_of(cause.likeliest()) != features_of(other.likeliest()))
      continue;
    const double apart =
        cause.suspicion.log_weight() + other.suspicion.log_weight() + log_odds_of_new(other.kind);
    Suspicion both =
        widened(cause, other.suspicion.hull(), other.refusals, other.kind, std::exp(apart));
    if (both.log_weight() <= apart) continue;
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

Conjunction Causes::hull_of(std::span<const std::size_t> refusals) const {
  Conjunction hull = Conjunction::nothing();
  for (const std::size_t i : refusals) {
    hull = generalised(hull, cases_.refusals[i].instance, cases_.schema,
                       Language::kInternalDisjunction);
  }
  return hull;
}

bool Causes::unite(const std::vector<Id>& ids) {
  Cause& first = causes_.at(ids.front());
  std::vector<std::size_t> more;
  double apart = first.suspicion.log_weight();
  for (const Id id : std::span(ids).subspan(1)) {
    std::ranges::copy(causes_.at(id).refusals, std::back_inserter(more));
    apart += causes_.at(id).suspicion.log_weight() + log_odds_of_new(first.kind);
  }
  Suspicion all = widened(first, hull_of(more), more, first.kind);
  if (!all.is_possible() || (ids.size() > 1 && all.log_weight() <= apart)) return false;
  for (const Id id : std::span(ids).subspan(1)) extract(id);
  std::ranges::copy(more, std::back_inserter(first.refusals));
  revise(ids.front(), std::move(all), first.kind);
  place_all();
  return true;
}

void Causes::release_shared_refusals() {
  std::vector<std::pair<double, Id>> lightest_first;
  for (const auto& [id, cause] : causes_) {
    if (!cause.presumed && !cases_.numbers.among(features_of(cause.likeliest())).empty())
      lightest_first.emplace_back(cause.suspicion.log_weight(), id);
  }
  std::ranges::sort(lightest_first);
  for (const auto& [weight, id] : lightest_first) {
    Cause& cause = causes_.at(id);
    const auto is_its_own = [&, own = id](std::size_t refusal) {
      return std::ranges::none_of(causes_, [&](const auto& other) {
        return other.first != own && sound_alike(other.second.kind, kind_of(refusal)) &&
               covers(other.second.likeliest(), cases_.refusals[refusal].instance);
      });
    };
    std::vector<std::size_t> own = cause.refusals;
    const auto shared = std::ranges::stable_partition(own, is_its_own);
    if (shared.empty()) continue;
    const std::vector<std::size_t> released(shared.begin(), shared.end());
    own.erase(shared.begin(), shared.end());
    if (own.empty()) {
      extract(id);
    } else if (Suspicion rest = suspicion_of(hull_of(own), own, cause.kind); rest.is_possible()) {
      cause.refusals = std::move(own);
      revise(id, std::move(rest), cause.kind);
    } else {
      continue;
    }
    std::ranges::copy(released, std::back_inserter(undecided_));
  }
  std::erase_if(undecided_, [&](std::size_t i) {
    const bool is_open = !is_explained(cases_.refusals[i].instance);
    if (is_open) unplaced_.push_back(i);
    return is_open;
  });
  given_up_.clear();
  place_all();
}

void Causes::catch_up() {
  judge_messages();
  heed(std::span(cases_.positives)
           .subspan(std::exchange(positives_taken_, cases_.positives.size())));
  while (refusals_taken_ < cases_.refusals.size()) unplaced_.push_back(refusals_taken_++);
  place_all();
}

}  // namespace querist::constraints
