#pragma once

#include <map>
#include <optional>
#include <vector>

#include "querist/learner/constraints/partial/knowledge.h"

namespace querist::partial {

/// How likely a combination that no answer speaks of is to be a constraint. Short ones are
/// likelier, and so are those with a value that is in a constraint already.
class Odds {
 public:
  Odds(const Schema& schema, bool wants_a_hub);

  /// The chance for a combination of `size` values, none of which is in a constraint.
  [[nodiscard]] double base(std::size_t size) const;
  /// What `values` multiplies that by.
  [[nodiscard]] double factor(const Condition& values, std::size_t size) const;

  /// The feature with named values that the most constraints hang on, such as the kind of room.
  /// Left out of a question, it lets two constraints on it pass for one on the other features.
  [[nodiscard]] std::optional<std::size_t> hub() const { return hub_; }

  /// Takes the constraints so far, and for each size the share of its combinations that is settled.
  void update(const std::vector<Conjunction>& constraints, const std::vector<double>& settled);
  /// How many combinations of each size there are, from size 1 on.
  void set_totals(std::vector<double> totals) { totals_ = std::move(totals); }

 private:
  [[nodiscard]] double breadth_of(const Condition& values) const;

  const Schema& schema_;
  bool wants_a_hub_;
  double features_;
  std::vector<double> totals_;
  std::vector<double> expected_;
  std::map<std::size_t, ValueSet> offenders_;
  std::optional<std::size_t> hub_;
};

}  // namespace querist::partial
