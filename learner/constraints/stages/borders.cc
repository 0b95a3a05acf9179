#include "querist/learner/constraints/stages/borders.h"

#include <unordered_set>
#include <utility>

#include "querist/learner/constraints/relations/extremes.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

std::optional<Instance> Borders::question_for(const Cause& cause, Progress& progress) {
  const Scope scope = inquiry_.cases.numbers.among(features_of(cause.likeliest()));
  std::size_t wanted = tuning::kRefusalsAlongABorder;
  // A value that never works may be the guard of a relation that few cases meet.
  const bool is_outright = scope.empty() && cause.likeliest().conditions.size() == 1;
  if (is_outright) {
    wanted *= 3;
  } else if (!cause.is_a_relation() || cause.presumed) {
    wanted /= 2;
  }
  BorderWalk walk(inquiry_, [&](Causes::Id, const Cause& other) {
    return other.likeliest() == cause.likeliest();
  });
  // A refusal shows nothing if it has another message, or if a later constraint explains it too.
  std::unordered_set<Instance> strangers;
  for (const RefusedCase& refusal : inquiry_.cases.refusals) {
    if (!Causes::sound_alike(refusal.kind, cause.kind)) strangers.insert(refusal.instance);
  }
  const auto telling = std::ranges::count_if(progress.asked, [&](const Instance& each) {
    return walk.fits(each) && !strangers.contains(each);
  });
  if (std::cmp_greater_equal(telling, wanted) || progress.asked.size() >= 3 * wanted)
    return std::nullopt;
  Extremes extremes(inquiry_, 3, is_outright && 2 * progress.asked.size() >= wanted ? wanted : 0);
  for (const Instance& each : progress.asked) {
    if (walk.fits(each)) extremes.note_as_tried(each);
  }
  std::optional<Instance> question = extremes.most_novel(walk, scope);
  progress.is_exhausted = !question;
  if (question) progress.asked.push_back(*question);
  return question;
}

std::optional<Instance> Borders::next() {
  if (inquiry_.cases.numbers.features.empty()) return std::nullopt;
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    if (cause.refusals.empty() || (cause.presumed && !cause.is_a_relation())) continue;
    Progress& progress = progress_[cause.likeliest()];
    if (progress.is_exhausted) continue;
    inquiry_.context.checkpoint();
    if (auto question = question_for(cause, progress)) return question;
  }
  return std::nullopt;
}

}  // namespace querist::constraints
