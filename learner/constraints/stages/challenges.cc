// If a constraint lacks a condition, some value that its refusals never had gets a yes. One
// question tries such a value for every feature at once. The first leaves all that it can at the
// defaults, so that the result can show the constraint by a short command.
#include "querist/learner/constraints/stages/challenges.h"

#include <numeric>
#include <utility>

#include "querist/learner/constraints/stages/lopsided_cases.h"
#include "querist/learner/constraints/tuning.h"
#include "querist/logic/constraints/disagreement.h"

namespace querist::constraints {
namespace {

using Avoid = WorkingConstraints::Avoid;

/// For a range, the end that is farthest from `seen`.
Value bold_value(const Feature& feature, const ValueSet& untested, const ValueSet& seen,
                 Random& random) {
  if (!feature.is_ordered()) return untested.at(random.below(untested.count()));
  return seen.min() - untested.min() > untested.max() - seen.max() ? untested.min()
                                                                   : untested.max();
}

/// Where the refusals of another cause keep a number from the end that was `wanted`, each question
/// just beside them would move their border by one. One halfway there halves the gap.
Instance halfway_back(Instance question, const Instance& wanted, const Cause& cause,
                      const Schema& schema) {
  if (cause.likeliest().conditions.size() != 1) return question;
  const std::size_t feature = cause.likeliest().conditions.front().feature;
  const ValueSet* seen = cause.suspicion.seen(feature);
  const Value value = question[feature];
  if (seen == nullptr || value == wanted[feature] || !schema[feature].is_ordered()) return question;
  return question.with(feature, std::midpoint(value, std::clamp(value, seen->min(), seen->max())));
}

}  // namespace

void Challenges::start() {
  progress_.clear();
  if (breaks_several_ || !inquiry_.causes.lacks_messages()) return;
  const std::vector<Causes::Id> needed = inquiry_.working.irredundant();
  for (const auto& [id, cause] : inquiry_.causes.all())
    progress_[id].is_done =
        inquiry_.causes.lacks_a_message(cause) && std::ranges::count(needed, id) == 0;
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
  for (int attempt = 0; attempt < tuning::kTries; ++attempt) {
    const Instance wanted = untested_values(cause);
    auto question = inquiry_.working.solver().find_near(wanted, cause.likeliest(), on);
    if (question && breaks_several_) {
      const Instance moved = halfway_back(*question, wanted, cause, inquiry_.schema);
      if (moved != *question)
        question = inquiry_.working.solver().find_near(moved, cause.likeliest(), on);
    }
    if (!question || inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

/// One that changes more than the constraint's own features is asked only once, since the solver
/// may give another each time.
std::optional<Instance> Challenges::plainest_case(Causes::Id id, const Cause& cause) {
  const Instance defaults = extreme_instance(inquiry_.schema, false);
  const Conjunction& never = cause.likeliest();
  auto found = inquiry_.working.solver().find_near(defaults, never, inquiry_.working.all_but(id));
  const bool is_first = shown_.insert(never).second;
  if (!found || !inquiry_.is_new(*found)) return std::nullopt;
  std::vector<Value> values = defaults.values();
  for (const Condition& each : never.conditions) values[each.feature] = (*found)[each.feature];
  return is_first || (has_single_values(never) && values == found->values()) ? found : std::nullopt;
}

std::optional<Instance> Challenges::question_for(Causes::Id id, const Cause& cause,
                                                 Progress& progress) {
  if (!breaks_several_ && progress.revisions == 0) {
    if (auto plainest = plainest_case(id, cause)) return plainest;
  }
  const std::uint64_t revisions = inquiry_.causes.revisions();
  if (std::exchange(progress.revisions, revisions) != revisions) progress.fruitless = 0;
  if (progress.fruitless++ >= (breaks_several_ ? 1 : tuning::kTries)) return std::nullopt;
  // Breaking several shows something even where it gets a no, if the message says which refused.
  return beyond_the_hull(
      cause, inquiry_.working.switches([&](Causes::Id other_id, const Cause& other) {
        const bool may_break =
            other_id == id || (breaks_several_ && !Causes::sound_alike(cause.kind, other.kind) &&
                               inquiry_.causes.count_of(other.kind) <= tuning::kMostAlikeToBreak);
        return may_break ? Avoid::kTested : Avoid::kLikeliest;
      }));
}

std::optional<Instance> Challenges::next() {
  if (breaks_several_ && inquiry_.causes.lacks_messages()) return std::nullopt;
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    Progress& progress = progress_[id];
    if (cause.presumed || cause.is_a_relation() || progress.is_done || progress.pending) continue;
    inquiry_.context.checkpoint();
    progress.pending = question_for(id, cause, progress);
    if (progress.pending) return progress.pending;
    progress.is_done = true;
  }
  return std::nullopt;
}

/// Among many constraints, the ways to break several at once hardly ever run out.
double Challenges::surprises() const {
  if (!breaks_several_) return Generator::surprises();
  const auto asked = static_cast<double>(inquiry_.cases.labels.size());
  return std::min(tuning::kMostSurprisesExpected, tuning::kMostChallengesInVain / asked);
}

void Challenges::heard(const Instance& question, Label /*label*/) {
  for (auto& [id, progress] : progress_) {
    if (progress.pending == question) progress.pending.reset();
  }
}

}  // namespace querist::constraints
