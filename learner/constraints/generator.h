#pragma once

#include <limits>
#include <optional>
#include <string>

#include "querist/learner/constraints/inquiry.h"

namespace querist::constraints {

/// Makes the questions of one stage.
class Generator {
 public:
  virtual ~Generator() = default;

  /// Begins a round, in which the generator looks at everything anew.
  virtual void start() {}
  /// The chance that its next question changes the constraints. It may stop estimating once that is
  /// below `least`. The default suits a generator with a short list of questions that are all due.
  virtual double gain(double /*least*/) { return 1; }
  /// For a search that may never run out: after N questions that refuted nothing, its next one is
  /// given no better chance than this, divided by N.
  [[nodiscard]] virtual double surprises() const { return std::numeric_limits<double>::infinity(); }
  /// An instance that is new. None means that the round is over, unless some answer is pending.
  virtual std::optional<Instance> next() = 0;
  /// The answer to one of its own questions, before the causes have taken it in.
  virtual void heard(const Instance& /*question*/, Label /*label*/) {}
  /// Why it asks, for a trace and the progress line.
  [[nodiscard]] virtual std::string purpose() const = 0;
};

}  // namespace querist::constraints
