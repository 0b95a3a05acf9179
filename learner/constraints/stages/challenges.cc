// A constraint can be too wide in two ways. It may lack a condition: then some value that its
// refusals never had gets a yes, and one question tries such a value for every feature at once. Or
// two constraints with one message were taken for one: then a yes hides inside the hull, so where
// messages do not tell constraints apart, the hull is probed too.
#include "querist/learner/constraints/stages/challenges.h"

#include <utility>

#include "querist/learner/constraints/stages/leanings.h"
#include "querist/learner/constraints/tuning.h"

namespace querist {
namespace {

using Avoid = WorkingConstraints::Avoid;

/// For a range, the end that is farthest from `seen`.
Value bold_value(const Feature& feature, const ValueSet& untested, const ValueSet& seen,
                 Random& random) {
  if (!feature.is_ordered()) return untested.at(random.below(untested.count()));
  return seen.min() - untested.min() > untested.max() - seen.max() ? untested.min()
                                                                   : untested.max();
}

/// The values that stand for a condition: all of them, or the ends and the middle of a wide range.
std::vector<Value> own_values(const Feature& feature, const ValueSet& values) {
  if (!feature.is_ordered() || values.count() <= constraint_tuning::kMostValuesCovered)
    return values.values();
  return {values.min(), values.at(values.count() / 2), values.max()};
}

}  // namespace

void Challenges::start() {
  progress_.clear();
  breaks_several_ = false;
}

Instance Challenges::untested_values(const Cause& cause) {
  std::vector<Value> values = random_instance(inquiry_.schema, inquiry_.random).values();
  for (const auto& [feature, seen] : cause.suspicion.hull().conditions) {
    const ValueSet untested = allowed_values(cause.likeliest(), feature, inquiry_.schema) - seen;
    values[feature] = untested.empty()
                          ? seen.at(inquiry_.random.below(seen.count()))
                          : bold_value(inquiry_.schema[feature], untested, seen, inquiry_.random);
  }
  return Instance(std::move(values));
}

std::optional<Instance> Challenges::beyond_the_hull(
    const Cause& cause, const std::vector<ConstraintSolver::Switch>& on) {
  for (int attempt = 0; attempt < constraint_tuning::kMostUnknowns; ++attempt) {
    auto question =
        inquiry_.working.solver().find_near(untested_values(cause), cause.likeliest(), on);
    if (!question || inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

std::optional<Instance> Challenges::with_own_combination(const Cause& cause) {
  const Scope scope = scope_of(cause.likeliest());
  // Constraints on the same features could hide each other's faults.
  const auto on = inquiry_.working.switches([&](Causes::Id, const Cause& other) {
    return scope_of(other.likeliest()) == scope && !other.presumed ? Avoid::kNothing
                                                                   : Avoid::kLikeliest;
  });
  std::vector<std::vector<Value>> values;
  double count = 1;
  for (const auto& [feature, allowed] : cause.likeliest().conditions) {
    count *= static_cast<double>(
        values.emplace_back(own_values(inquiry_.schema[feature], allowed)).size());
  }
  const bool lists_all = count <= constraint_tuning::kMostOwnCombinations;
  Random draws(scope.size());
  for (std::size_t number = 0;
       static_cast<double>(number) < count && number < constraint_tuning::kMostOwnCombinations;
       ++number) {
    Conjunction own;
    std::size_t rest = number;
    for (std::size_t i = 0; i < scope.size(); rest /= values[i++].size()) {
      const Value value =
          values[i][lists_all ? rest % values[i].size() : draws.below(values[i].size())];
      own.conditions.push_back({scope[i], ValueSet::between(value, value)});
    }
    const auto has_it = [&](std::size_t i) {
      return covers(own, inquiry_.cases.refusals[i].instance);
    };
    if (tried_.contains(own) || std::ranges::any_of(cause.refusals, has_it)) continue;
    auto question = inquiry_.working.solver().find_near(untested_values(cause), own, on);
    if (!question || !inquiry_.is_new(*question)) continue;
    tried_.insert(std::move(own));
    return question;
  }
  return std::nullopt;
}

std::optional<Instance> Challenges::inside_the_hull(Causes::Id id, const Cause& cause) {
  const bool is_ambiguous =
      cause.kind == MessageKinds::kNone || inquiry_.causes.count_of(cause.kind) > 1;
  const bool is_alone = inquiry_.causes.all().size() == 1;
  if (!is_ambiguous && !is_alone && !inquiry_.causes.has_shared_messages()) return std::nullopt;
  if (auto question = with_own_combination(cause)) return question;
  using constraint_tuning::kRefusalsWanted;
  const std::size_t length =
      std::clamp<std::size_t>(cause.likeliest().conditions.size(), 1, kRefusalsWanted.size());
  const std::size_t wanted_count = kRefusalsWanted[length - 1] / (is_ambiguous ? 1 : 2);
  for (int& tried = contexts_[cause.likeliest()]; std::cmp_less(tried, wanted_count);) {
    Instance wanted = untested_values(cause);
    if (length == 1 && tried < 2) {
      // A value that "needs" several others works just where all of them are at their safest.
      wanted =
          leaning_instance(inquiry_.working.constraints(),
                           extreme_instance(inquiry_.schema, tried == 0), inquiry_.schema, false);
    } else if (cause.refusals.size() >= wanted_count) {
      break;
    }
    ++tried;
    auto question = inquiry_.working.solver().find_near(wanted, cause.likeliest(),
                                                        inquiry_.working.all_but(id));
    if (!question || inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

std::optional<Instance> Challenges::question_for(Causes::Id id, const Cause& cause,
                                                 Progress& progress) {
  if (!breaks_several_) {
    if (auto question = inside_the_hull(id, cause)) return question;
  }
  if (std::exchange(progress.revision, cause.revision) != cause.revision) progress.fruitless = 0;
  if (progress.fruitless++ >= constraint_tuning::kMostUnknowns + (breaks_several_ ? 20 : 0))
    return std::nullopt;
  // Values that work only together are found by breaking several constraints at once. That shows
  // something even where it gets a no, if the message says which of them refused.
  return beyond_the_hull(
      cause, inquiry_.working.switches([&](Causes::Id other_id, const Cause& other) {
        const bool may_break =
            other_id == id || (breaks_several_ && !Causes::sound_alike(cause.kind, other.kind));
        return may_break ? Avoid::kTested : Avoid::kLikeliest;
      }));
}

std::optional<Instance> Challenges::next() {
  bool is_waiting = false;
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    Progress& progress = progress_[id];
    is_waiting = is_waiting || progress.pending;
    if (cause.presumed || progress.is_done || progress.pending) continue;
    inquiry_.context.checkpoint();
    if ((progress.pending = question_for(id, cause, progress))) return progress.pending;
    progress.is_done = true;
  }
  if (is_waiting || std::exchange(breaks_several_, true)) return std::nullopt;
  progress_.clear();
  return next();
}

void Challenges::heard(const Instance& question, Label /*label*/) {
  for (auto& [id, progress] : progress_) {
    if (progress.pending == question) progress.pending.reset();
  }
}

}  // namespace querist
