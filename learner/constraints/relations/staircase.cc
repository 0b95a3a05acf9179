#include "querist/learner/constraints/relations/staircase.h"

#include <map>
#include <utility>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

Staircase longest_staircase(const Constraints& constraints, const FeatureNumbers& numbers) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> steps_with;
  std::vector<Scope> scopes;
  for (const Conjunction& never : constraints.forbidden) {
    const Scope& scope = scopes.emplace_back(numbers.among(features_of(never)));
    for (std::size_t i = 0; i < scope.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        steps_with[{scope[j], scope[i]}].push_back(scopes.size() - 1);
    }
  }
  if (steps_with.empty()) return {};
  Staircase staircase{.steps = std::ranges::max_element(steps_with, {}, [](auto& each) {
                                 return each.second.size();
                               })->second};
  std::map<std::size_t, std::size_t> uses;
  for (const std::size_t step : staircase.steps) {
    for (const std::size_t feature : scopes[step]) ++uses[feature];
  }
  for (const auto& [feature, times] : uses) {
    if (4 * times >= staircase.steps.size()) staircase.features.push_back(feature);
  }
  return staircase;
}

bool StaircaseWatch::is_given_up() {
  const std::size_t cases = inquiry_.cases.labels.size();
  const std::size_t news = cases - std::exchange(cases_seen_, cases);
  if (inquiry_.cases.numbers.features.empty()) return false;
  Constraints found;
  Scope features;
  for (const auto& [id, cause] : inquiry_.causes.all()) {
    if (!cause.presumed) found.forbidden.push_back(cause.likeliest());
    if (cause.rests_on_a_search() && cause.revision > revisions_seen_)
      features = features_of(cause.likeliest());
  }
  revisions_seen_ = inquiry_.causes.revisions();
  const Staircase staircase = longest_staircase(found, inquiry_.cases.numbers);
  has_steps_ = staircase.steps.size() >= tuning::kStepsOfAStaircase;
  if (has_steps_) features = staircase.features;
  double combinations = 1;
  for (const std::size_t feature : features)
    combinations *= static_cast<double>(inquiry_.schema[feature].value_count());
  if (combinations > tuning::kMostCasesOfAStaircase)
    spent_ += std::min(news, inquiry_.context.jobs);
  return spent_ >= tuning::kQuestionsForAStaircase;
}

}  // namespace querist::constraints
