#pragma once

#include <map>
#include <vector>

#include "querist/learner/partial/knowledge.h"

namespace querist::partial {

/// How likely a combination that no answer speaks of is to be a constraint. Short ones are
/// likelier, and so are those with a value that is in a constraint already.
class Odds {
 public:
  explicit Odds(const Schema& schema);

  /// The chance for a combination of `size` values, none of which is in a constraint.
  [[nodiscard]] double base(std::size_t size) const;
  /// What `value` multiplies that by.
  [[nodiscard]] double factor(const Assigned& value, std::size_t size) const;

  /// Takes the constraints so far, and for each size the share of its combinations that is settled.
  void update(const std::vector<Conjunction>& constraints, const std::vector<double>& settled);
  /// How many combinations of each size there are, from size 1 on.
  void set_totals(std::vector<double> totals) { totals_ = std::move(totals); }

 private:
  double features_;
  std::vector<double> totals_;
  std::vector<double> expected_;
  std::map<std::size_t, ValueSet> offenders_;
};

}  // namespace querist::partial
