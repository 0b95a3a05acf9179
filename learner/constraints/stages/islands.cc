// Two kinds of question take turns. One breaks two constraints of which each stands in the way of
// testing the other. The other takes many values that no positive has had, since such values often
// belong to one mode of the program.
#include "querist/learner/constraints/stages/islands.h"

#include "querist/learner/constraints/tuning.h"

namespace querist {
namespace {

/// Whether `other` covers values of some feature that `cause` covers too, but was never seen with.
bool stands_in_the_way(const Cause& other, const Cause& cause, const Schema& schema) {
  return std::ranges::any_of(other.likeliest().conditions, [&](const Condition& condition) {
    const ValueSet* seen = cause.suspicion.seen(condition.feature);
    return seen != nullptr &&
           !((condition.allowed & allowed_values(cause.likeliest(), condition.feature, schema)) -
             *seen)
                .empty();
  });
}

Conjunction both_of(Conjunction a, const Conjunction& b, const Schema& schema) {
  a.conditions.insert(a.conditions.end(), b.conditions.begin(), b.conditions.end());
  return normalised(a, schema);
}

}  // namespace

void Islands::start() {
  unseen_.clear();
  std::vector<ValueSet> by_feature(inquiry_.schema.size());
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    const std::vector<Condition>& conditions = cause.likeliest().conditions;
    const bool is_ambiguous =
        cause.kind == MessageKinds::kNone || inquiry_.causes.count_of(cause.kind) > 1;
    if (conditions.size() != 1 || cause.presumed || !is_ambiguous) continue;
    by_feature[conditions[0].feature] = by_feature[conditions[0].feature] | conditions[0].allowed;
  }
  for (std::size_t feature = 0; feature < by_feature.size(); ++feature) {
    if (!by_feature[feature].empty()) unseen_.push_back({feature, by_feature[feature]});
  }
  list_pairs();
  asked_ = 0;
  questions_left_ =
      constraint_tuning::kLeastIslandPatience +
      (constraint_tuning::kIslandPatienceShare * static_cast<double>(inquiry_.cases.labels.size()));
}

void Islands::list_pairs() {
  pairs_.clear();
  const auto& causes = inquiry_.causes.all();
  for (auto a = causes.begin(); a != causes.end(); ++a) {
    inquiry_.context.checkpoint();
    for (auto b = causes.begin(); b != a; ++b) {
      const Cause& first = a->second;
      const Cause& second = b->second;
      if (Causes::sound_alike(first.kind, second.kind) && !(first.presumed && second.presumed) &&
          stands_in_the_way(first, second, inquiry_.schema) &&
          stands_in_the_way(second, first, inquiry_.schema)) {
        pairs_.emplace_back(a->first, b->first);
      }
    }
  }
  inquiry_.random.shuffle(pairs_);
  // The shortest constraints are the likeliest to lack a condition; the list is used from its end.
  std::ranges::stable_sort(pairs_, std::greater(), [&](const auto& pair) {
    return causes.at(pair.first).likeliest().conditions.size() +
           causes.at(pair.second).likeliest().conditions.size();
  });
}

std::optional<Instance> Islands::breaking(const std::set<Causes::Id>& ids, Conjunction within) {
  using Avoid = WorkingConstraints::Avoid;
  const auto on = inquiry_.working.switches([&](Causes::Id id, const Cause& /*cause*/) {
    return ids.contains(id) ? Avoid::kTested : Avoid::kLikeliest;
  });
  auto question = inquiry_.working.solver().find_near(inquiry_.any_positive(), within, on);
  if (!question || !inquiry_.is_new(*question)) return std::nullopt;
  tried_.insert(std::move(within));
  return question;
}

std::optional<Instance> Islands::with_a_pair() {
  const auto& causes = inquiry_.causes.all();
  while (!pairs_.empty()) {
    const auto [a, b] = pairs_.back();
    pairs_.pop_back();
    if (!causes.contains(a) || !causes.contains(b)) continue;
    Conjunction within =
        both_of(causes.at(a).likeliest(), causes.at(b).likeliest(), inquiry_.schema);
    if (within.empty || tried_.contains(within)) continue;
    if (auto question = breaking({a, b}, std::move(within))) return question;
  }
  return std::nullopt;
}

std::optional<Instance> Islands::with_unseen_values() {
  constexpr int kDraws = 60;
  Random& random = inquiry_.random;
  for (int draw = 0; draw < kDraws && unseen_.size() > 1; ++draw) {
    const double share = random.chance(0.3) ? 1 : random.fraction();
    Conjunction within;
    for (const auto& [feature, values] : unseen_) {
      const Value value = values.at(random.below(values.count()));
      if (random.chance(share))
        within.conditions.push_back({feature, ValueSet::between(value, value)});
    }
    if (within.conditions.size() < 2 || std::cmp_greater(tried_.count(within), draw * 2 / kDraws))
      continue;
    std::set<Causes::Id> broken;
    for (const auto& [id, cause] : inquiry_.causes.all()) {
      if (subsumes(cause.likeliest(), within) && cause.likeliest().conditions.size() == 1)
        broken.insert(id);
    }
    if (auto question = breaking(broken, std::move(within))) return question;
  }
  return std::nullopt;
}

std::optional<Instance> Islands::next() {
  if (questions_left_ <= 0) return std::nullopt;
  std::optional<Instance> question = asked_ % 3 == 1 ? with_a_pair() : std::nullopt;
  if (!question) question = with_unseen_values();
  if (!question) question = with_a_pair();
  asked_ += question ? 1 : 0;
  questions_left_ -= question ? 1 : 0;
  return question;
}

}  // namespace querist
