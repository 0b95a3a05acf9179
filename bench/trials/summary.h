#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "querist/bench/trials/trial.h"

namespace querist {

struct Estimate {
  double mean = 0;
  /// Half the width of the 95% confidence interval, by Student's t; none for a single value.
  std::optional<double> margin;
};

Estimate estimate_of(std::span<const double> values);

/// The slope of the least-squares line through (log x, log y), where two x differ.
std::optional<double> fitted_exponent(std::span<const double> x, std::span<const double> y);

/// The trials that differ only in their seeds. The figures are over those that ran to their end:
/// one that failed or was stopped would make a learner look thrifty.
struct TrialSummary {
  BenchTrial first;
  std::size_t runs = 0;
  std::size_t finished = 0;
  std::size_t correct = 0;
  std::size_t wrong = 0;  ///< Of those that finished.
  Estimate questions;
  Estimate membership;
  Estimate equivalence;  ///< With the implication queries.
  Estimate seconds;
  double rules_sent = 0;
  double largest_hypothesis = 0;
  /// Over the stopped runs too; none unless it is known for every run that did not fail.
  std::optional<double> overlap;
  double target_size = 0;
  double peak_memory_mb = 0;
  std::optional<double> lower_bound;
  std::optional<double> upper_bound;
  std::vector<CurvePoint> curve;  ///< The mean error, over the stopped runs too.
};

/// Sorts by family, size, learner and the other settings, and last by seed.
void sort_trials(std::vector<BenchTrial>& trials);
/// In that order.
std::vector<TrialSummary> summarise(std::vector<BenchTrial> trials);

/// "horn", "horn (textbook)".
std::string learner_label(const BenchTrial& trial);
/// "random-horn:rules=20:attributes=40", or a file's path.
std::string target_label(const BenchTrial& trial);
/// "largest", "random, noise 0.05".
std::string conditions_label(const BenchTrial& trial);

}  // namespace querist
