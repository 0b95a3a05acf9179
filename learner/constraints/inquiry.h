#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "querist/learner/constraints/working_constraints.h"
#include "querist/learner/learner.h"
#include "querist/logic/random.h"

namespace querist {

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

/// A source of questions with one purpose.
class QuestionSource {
 public:
  virtual ~QuestionSource() = default;

  /// Begins a round, in which the source looks at everything anew.
  virtual void start() {}
  /// An instance that is new. None means that the round is over, unless some answer is pending.
  virtual std::optional<Instance> next() = 0;
  /// The answer to one of its own questions, before the causes have taken it in.
  virtual void heard(const Instance& /*question*/, Label /*label*/) {}
  /// Why it asks, for a trace and the progress line.
  [[nodiscard]] virtual std::string purpose() const = 0;
};

}  // namespace querist
