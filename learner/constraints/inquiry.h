#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "querist/learner/constraints/working_constraints.h"
#include "querist/learner/learner.h"
#include "querist/logic/random.h"

namespace querist::constraints {

/// What the stages of the constraint learner share.
struct Inquiry {
  Inquiry(Context& given, bool may_relate)
      : context(given),
        schema(given.schema),
        background(given.certain_constraints),
        relates(may_relate),
        cases(schema, relates),
        causes(cases, background, given.checkpoint),
        working(schema, causes, background, given.checkpoint),
        random(given.seed) {}

  /// Whether `instance` has no answer, and is not about to be asked.
  [[nodiscard]] bool is_new(const Instance& instance) const {
    return !cases.labels.contains(instance) && std::ranges::count(batch, instance) == 0;
  }
  [[nodiscard]] const Instance& any_positive() {
    return cases.positives[random.below(cases.positives.size())];
  }

  /// Drawn from those that the working constraints allow, though not uniformly.
  [[nodiscard]] std::optional<Instance> any_allowed() {
    const AllowedRows allowed = working.allowed();
    return allowed.solver.find_near(random_instance(schema, random), {}, allowed.on);
  }

  /// A value that seldom worked may need its surroundings, so this is a positive with the rarest of
  /// `cells` that any has. The rows of `worked` are the first positives.
  [[nodiscard]] const Instance& positive_near(std::span<const std::uint32_t> cells,
                                              const HeldCombinations& worked);

  Context& context;
  const Schema& schema;
  Constraints background;
  bool relates;  ///< Whether relations are looked for.
  KnownCases cases;
  Causes causes;
  WorkingConstraints working;
  Random random;
  std::vector<Instance> batch;      ///< The questions that are to go out together.
  bool has_guessed_values = false;  ///< Gaps in examples were filled in, so they prove nothing.
};

}  // namespace querist::constraints
