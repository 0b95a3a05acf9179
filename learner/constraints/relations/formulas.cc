#include "querist/learner/constraints/relations/formulas.h"

#include <set>
#include <utility>

#include "querist/learner/constraints/relations/staircase.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

bool FormulaKeeper::search(const std::vector<Causes::Id>& steps, std::size_t coolings) {
  KnownCases& cases = inquiry_.cases;
  std::vector<std::size_t> refusals;
  Scope features;
  for (const Causes::Id id : steps) {
    const Cause& step = inquiry_.causes.all().at(id);
    std::ranges::copy(step.refusals, std::back_inserter(refusals));
    std::ranges::copy(cases.numbers.among(features_of(step.likeliest())),
                      std::back_inserter(features));
  }
  if (cases.numbers.features.size() <= tuning::kNumbersInFocus)
    std::ranges::copy(cases.numbers.features, std::back_inserter(features));
  inquiry_.context.checkpoint();
  return cases.products.search(cases, refusals, features, coolings);
}

void FormulaKeeper::renew() {
  const std::vector<Instance>& positives = inquiry_.cases.positives;
  const auto news = std::span(positives).subspan(std::exchange(positives_seen_, positives.size()));
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    const auto matters = [&held = cause](const Instance& positive) {
      return held.suspicion.chance(positive) > 0;
    };
    if (cause.rests_on_a_search() && std::ranges::any_of(news, matters))
      search({id}, tuning::kCoolingsOfASearch);
  }
}

/// A message of their own ties causes together. Otherwise they must share numbers, and a relation
/// of two numbers or of divisibility is taken to be a constraint in its own right.
std::vector<Causes::Id> FormulaKeeper::steps_with(MessageKinds::Kind kind) const {
  const Causes& causes = inquiry_.causes;
  const bool lacks_a_message = kind == MessageKinds::kNone || inquiry_.cases.messages.count() == 1;
  std::vector<Causes::Id> ids;
  Constraints candidates;
  for (const auto& [id, cause] : causes.all()) {
    const bool stands_alone = lacks_a_message && cause.likeliest().conditions.empty() &&
                              !cause.rests_on_a_search() &&
                              (features_of(cause.likeliest()).size() < 3 ||
                               cause.likeliest().relations.front().sign > Sign::kBelow);
    if (cause.kind != kind || cause.presumed || stands_alone) continue;
    ids.push_back(id);
    candidates.forbidden.push_back(cause.likeliest());
  }
  const Staircase staircase = longest_staircase(candidates, inquiry_.cases.numbers);
  std::vector<Causes::Id> steps;
  for (const std::size_t place : staircase.steps) steps.push_back(ids[place]);
  return lacks_a_message || steps.empty() ? steps : ids;
}

bool FormulaKeeper::replace_steps() {
  if (inquiry_.cases.numbers.features.size() < 2) return false;
  const std::map<Causes::Id, Cause>& all = inquiry_.causes.all();
  std::set<MessageKinds::Kind> kinds;
  for (const auto& [id, cause] : all) kinds.insert(cause.kind);
  for (const MessageKinds::Kind kind : kinds) {
    std::vector<Causes::Id> steps = steps_with(kind);
    const auto is_a_formula = [&](Causes::Id id) { return all.at(id).rests_on_a_search(); };
    const auto is_newer = [&](Causes::Id id) {
      return all.at(id).revision > attempts_[kind].revision;
    };
    Attempts& attempts = attempts_[kind];
    const std::size_t cases = inquiry_.cases.labels.size();
    if (cases < attempts.cases_before_the_next || std::ranges::none_of(steps, is_newer) ||
        (inquiry_.context.membership != nullptr && inquiry_.cases.amounts.wants_refusals(kind)) ||
        (steps.size() < tuning::kStepsToSearch && std::ranges::none_of(steps, is_a_formula)))
      continue;
    // One step that has another reason spoils a search, so every second one leaves some out.
    if (attempts.failures % 2 == 1) {
      inquiry_.random.shuffle(steps);
      steps.resize(std::min(steps.size(), (steps.size() / 2) + 2));
    }
    // A long staircase costs hundreds of questions, which is worth a longer wait.
    const std::size_t effort = steps.size() < tuning::kStepsOfAStaircase ? 1 : 4;
    const bool is_found =
        search(steps, effort * tuning::kCoolingsOfASearch) && inquiry_.causes.unite(steps);
    const std::size_t failures = is_found ? 0 : attempts.failures + 1;
    attempts = {inquiry_.causes.revisions(), failures, cases + (2 * failures)};
    if (is_found && steps.size() > 1) return true;
  }
  return false;
}

}  // namespace querist::constraints
