#pragma once

#include <map>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

namespace querist::constraints {

/// The features of a constraint, ascending.
using Scope = std::vector<std::size_t>;

/// How likely a constraint is to be about some features, before its refusals are looked at. Short
/// constraints are likelier, and so are the features of the constraints found so far.
class ScopePrior {
 public:
  explicit ScopePrior(std::size_t features) : uses_(features) {}

  /// Counts a constraint that was found, or with `times` of -1 takes it back.
  void count(const Scope& scope, int times);

  /// A factor for each feature, with a mean of 1. A message has named the features in `named`.
  [[nodiscard]] std::vector<double> suspicion(const std::vector<std::size_t>& named) const;
  /// The logarithm of the chance of `scope`, whose features' factors have the given product.
  [[nodiscard]] double log_chance(const Scope& scope, double log_suspicion) const;
  /// The chance of a scope with one given feature more, for each unit of chance of one of `length`.
  [[nodiscard]] double growth(std::size_t length) const;

 private:
  std::vector<int> uses_;
  std::map<Scope, int> scopes_;
  int constraints_ = 0;
};

/// log(exp(a) + exp(b)).
double log_sum(double a, double b);

}  // namespace querist::constraints
