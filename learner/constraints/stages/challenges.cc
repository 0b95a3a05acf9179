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

Instance untested_values(const Cause& cause, Inquiry& inquiry) {
  std::vector<Value> values = random_instance(inquiry.schema, inquiry.random).values();
  for (const auto& [feature, seen] : cause.suspicion.hull().conditions) {
    const ValueSet untested = allowed_values(cause.likeliest(), feature, inquiry.schema) - seen;
    values[feature] = untested.empty()
                          ? draw_from(seen, inquiry.random)
                          : bold_value(inquiry.schema[feature], untested, seen, inquiry.random);
  }
  return Instance(std::move(values));
}

/// A new case that `cause` forbids, outside its hull and the constraints that `choice` avoids.
std::optional<Instance> beyond_the_hull(const Cause& cause,
                                        const WorkingConstraints::Choice& choice, bool goes_halfway,
                                        Inquiry& inquiry) {
  const std::vector<ConstraintSolver::Switch> on = inquiry.working.switches(choice);
  ConstraintSolver& solver = inquiry.working.solver();
  for (int attempt = 0; attempt < tuning::kTries; ++attempt) {
    const Instance wanted = untested_values(cause, inquiry);
    auto question = solver.find_near(wanted, cause.likeliest(), on);
    if (question && goes_halfway) {
      const Instance moved = halfway_back(*question, wanted, cause, inquiry.schema);
      if (moved != *question) question = solver.find_near(moved, cause.likeliest(), on);
    }
    if (!question || inquiry.is_new(*question)) return question;
  }
  return std::nullopt;
}

}  // namespace

int Challenges::Progress::count(const Causes& causes) {
  if (std::exchange(revisions, causes.revisions()) != causes.revisions()) fruitless = 0;
  return ++fruitless;
}

std::optional<Instance> Challenges::next() {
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

void Challenges::heard(const Instance& question, Label /*label*/) {
  for (auto& [id, progress] : progress_) {
    if (progress.pending == question) progress.pending.reset();
  }
}

void SingleChallenges::start() {
  Challenges::start();
  const Causes& causes = inquiry().causes;
  if (!causes.lacks_messages()) return;
  const std::vector<Causes::Id> needed = inquiry().working.irredundant();
  for (const auto& [id, cause] : causes.all()) {
    if (causes.lacks_a_message(cause) && std::ranges::count(needed, id) == 0) pass_over(id);
  }
}

/// One that changes more than the constraint's own features is asked only once, since the solver
/// may give another each time.
std::optional<Instance> SingleChallenges::plainest_case(Causes::Id id, const Cause& cause) {
  const Instance defaults = extreme_instance(inquiry().schema, false);
  const Conjunction& never = cause.likeliest();
  auto found = inquiry().working.solver().find_near(defaults, never, inquiry().working.all_but(id));
  const bool is_first = shown_.insert(never).second;
  if (!found || !inquiry().is_new(*found)) return std::nullopt;
  std::vector<Value> values = defaults.values();
  for (const Condition& each : never.conditions) values[each.feature] = (*found)[each.feature];
  return is_first || (has_single_values(never) && values == found->values()) ? found : std::nullopt;
}

std::optional<Instance> SingleChallenges::question_for(Causes::Id id, const Cause& cause,
                                                       Progress& progress) {
  if (progress.revisions == 0) {
    if (auto plainest = plainest_case(id, cause)) return plainest;
  }
  if (progress.count(inquiry().causes) > tuning::kTries) return std::nullopt;
  const auto choice = [&](Causes::Id other, const Cause& /*cause*/) {
    return other == id ? Avoid::kTested : Avoid::kLikeliest;
  };
  return beyond_the_hull(cause, choice, false, inquiry());
}

/// Among many constraints, the ways to break several at once hardly ever run out.
double JointChallenges::surprises() const {
  if (inquiry().causes.lacks_messages()) return 0;
  const auto asked = static_cast<double>(inquiry().cases.labels.size());
  return std::min(tuning::kMostSurprisesExpected, tuning::kMostChallengesInVain / asked);
}

std::optional<Instance> JointChallenges::question_for(Causes::Id id, const Cause& cause,
                                                      Progress& progress) {
  const Causes& causes = inquiry().causes;
  if (progress.count(causes) > 1) return std::nullopt;
  const auto choice = [&](Causes::Id other_id, const Cause& other) {
    const bool may_break =
        other_id == id || (!Causes::sound_alike(cause.kind, other.kind) &&
                           causes.count_of(other.kind) <= tuning::kMostAlikeToBreak);
    return may_break ? Avoid::kTested : Avoid::kLikeliest;
  };
  return beyond_the_hull(cause, choice, true, inquiry());
}

}  // namespace querist::constraints
