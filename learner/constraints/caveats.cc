#include "querist/learner/constraints/caveats.h"

#include <fmt/format.h>

#include "querist/learner/constraints/relations/staircase.h"
#include "querist/learner/constraints/relations/walk.h"
#include "querist/learner/constraints/tuning.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/setting_names.h"

namespace querist::constraints {

std::vector<std::string> caveats_on(const Constraints& constraints, const Inquiry& inquiry) {
  std::vector<std::string> caveats;
  Constraints found;
  for (const Conjunction& never : constraints.forbidden) {
    if (std::ranges::count(inquiry.background.forbidden, never) > 0) continue;
    found.forbidden.push_back(never);
    if (never.conditions.size() != 1 || !never.relations.empty()) continue;
    const Condition& stretch = never.conditions.front();
    std::vector<Value> values;
    for (const RefusedCase& refusal : inquiry.cases.refusals)
      values.push_back(refusal.instance[stretch.feature]);
    const std::uint64_t tried = (ValueSet::of(values) & stretch.matching).count();
    if (tried == stretch.matching.count() || !inquiry.schema[stretch.feature].is_ordered())
      continue;
    caveats.push_back(fmt::format("Of the {} values with {}, only {} {} tried.",
                                  stretch.matching.count(), phrase_of(stretch, inquiry.schema),
                                  tried, tried == 1 ? "was" : "were"));
  }
  const auto names_of = [&](const Scope& features) {
    std::vector<std::string> names;
    for (const std::size_t feature : features) names.push_back(inquiry.schema[feature].name);
    return fmt::format("{}", fmt::join(names, ", "));
  };
  for (const auto& [id, cause] : inquiry.causes.all()) {
    if (!cause.rests_on_a_search()) continue;
    caveats.push_back(
        fmt::format("The formula on {} was fitted to the answers. The real one may look different, "
                    "and differ near the limit.",
                    names_of(cause.likeliest().relations.front().features())));
  }
  const Staircase staircase = longest_staircase(found, inquiry.cases.numbers);
  if (staircase.steps.size() >= tuning::kStepsOfAStaircase) {
    caveats.push_back(fmt::format(
        "No one formula was found for how {} limit each other. {} constraints follow that border "
        "in steps, and may be wrong near it. If you know the formula, give it with {}.",
        names_of(staircase.features), staircase.steps.size(), setting_names().background));
  }
  return caveats;
}

bool are_borders_tried(const Constraints& constraints, const KnownCases& cases) {
  return std::ranges::all_of(constraints.forbidden, [&](const Conjunction& never) {
    const auto is_beside = [&](const Instance& instance) {
      return is_beside_border(never, instance, cases.schema);
    };
    return never.relations.empty() ||
           (std::ranges::any_of(cases.positives, is_beside) &&
            std::ranges::any_of(cases.refusals, [&](const RefusedCase& refusal) {
              return covers(never, refusal.instance) && is_beside(refusal.instance);
            }));
  });
}

}  // namespace querist::constraints
