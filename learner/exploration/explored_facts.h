#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "querist/logic/horn/closure_index.h"

namespace querist::exploration {

/// A positive, and rules that it cannot obey; none of the rules is needless.
struct Disobedience {
  Example positive;
  HornTheory rules;
};

/// What is certain: the given and confirmed rules, and the positives. The rules fill in what they
/// can of the positives' unknown values.
class ExploredFacts {
 public:
  explicit ExploredFacts(std::size_t attributes) : attributes_(attributes), rules_(attributes) {}

  /// After a conflict, nothing more may be added.
  [[nodiscard]] std::optional<Disobedience> add(const Rule& rule);
  [[nodiscard]] std::optional<Disobedience> add(const Example& positive);

  [[nodiscard]] const ClosureIndex& rules() const { return rules_; }
  [[nodiscard]] const std::deque<Example>& positives() const { return positives_; }
  /// For each positive, in order.
  [[nodiscard]] const std::vector<PositiveBounds>& bounds() const { return bounds_; }

  /// A positive with unknown values that breaks `rule` however the rules let them be filled in.
  [[nodiscard]] std::optional<PositiveBounds> deduce_counterexample(const Rule& rule) const;

 private:
  [[nodiscard]] std::optional<Disobedience> fill_in(std::size_t place);

  std::size_t attributes_;
  ClosureIndex rules_;
  std::deque<Example> positives_;
  std::vector<PositiveBounds> bounds_;
  std::vector<std::size_t> incomplete_;  // The places of the positives with unknown values.
};

}  // namespace querist::exploration
