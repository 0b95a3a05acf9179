#include "querist/bench/trials/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>

namespace querist {
namespace {

/// The 97.5th percentile of Student's t.
double t_quantile(std::size_t degrees) {
  constexpr double kUpperTail = 0.975;
  return quantile(boost::math::students_t(static_cast<double>(degrees)), kUpperTail);
}

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

auto group_of(const BenchTrial& t) {
  return std::tie(t.family, t.axis, t.size, t.policy, t.noise, t.settings, t.learner, t.variant,
                  t.version);
}

std::vector<CurvePoint> mean_curve(const std::vector<const BenchTrial*>& trials) {
  std::set<std::uint64_t> steps;
  for (const BenchTrial* trial : trials) {
    if (trial->curve.empty()) return {};
    for (const CurvePoint& point : trial->curve) steps.insert(point.questions);
  }
  std::vector<CurvePoint> curve;
  for (const std::uint64_t questions : steps) {
    std::vector<double> errors;
    for (const BenchTrial* trial : trials) {
      errors.push_back(trial->curve.front().error);
      for (const CurvePoint& point : trial->curve) {
        if (point.questions <= questions) errors.back() = point.error;
      }
    }
    curve.push_back({questions, mean_of(errors)});
  }
  return curve;
}

std::optional<double> mean_overlap(std::span<const BenchTrial> group) {
  std::vector<double> overlaps;
  for (const BenchTrial& trial : group) {
    if (trial.failed()) continue;
    if (!trial.overlap) return std::nullopt;
    overlaps.push_back(*trial.overlap);
  }
  return overlaps.empty() ? std::nullopt : std::optional(mean_of(overlaps));
}

TrialSummary summary_of(std::span<const BenchTrial> group) {
  TrialSummary summary{.first = group.front(), .runs = group.size()};
  std::vector<const BenchTrial*> finished;
  std::vector<const BenchTrial*> measured;
  for (const BenchTrial& trial : group) {
    if (!trial.failed()) measured.push_back(&trial);
    if (!trial.failed() && trial.status != name_of(Status::kStopped)) finished.push_back(&trial);
    summary.correct += trial.correct ? 1 : 0;
  }
  summary.finished = finished.size();
  summary.wrong =
      static_cast<std::size_t>(std::ranges::count(finished, false, &BenchTrial::correct));
  summary.curve = mean_curve(measured);
  summary.overlap = mean_overlap(group);
  summary.target_size = static_cast<double>(group.front().target_size);
  if (finished.empty()) return summary;
  const auto over = [&](auto figure) {
    std::vector<double> values;
    for (const BenchTrial* trial : finished) values.push_back(static_cast<double>(figure(*trial)));
    return estimate_of(values);
  };
  summary.questions = over([](auto& t) { return t.queries.asked(); });
  summary.membership = over([](auto& t) { return t.queries.membership; });
  summary.equivalence = over([](auto& t) { return t.queries.equivalence + t.queries.implication; });
  summary.seconds =
      over([](auto& t) { return t.effort.learner_seconds + t.effort.oracle_seconds; });
  summary.rules_sent = over([](auto& t) { return t.effort.rules_sent; }).mean;
  summary.largest_hypothesis = over([](auto& t) { return t.effort.largest_hypothesis; }).mean;
  summary.target_size = over([](auto& t) { return t.target_size; }).mean;
  summary.peak_memory_mb = over([](auto& t) { return t.peak_memory_mb; }).mean;
  if (finished.front()->lower_bound) {
    summary.lower_bound = over([](auto& t) { return t.lower_bound.value_or(0); }).mean;
  }
  if (finished.front()->upper_bound) {
    summary.upper_bound = over([](auto& t) { return t.upper_bound.value_or(0); }).mean;
  }
  return summary;
}

}  // namespace

Estimate estimate_of(std::span<const double> values) {
  Estimate estimate{mean_of(values)};
  if (values.size() < 2) return estimate;
  double squares = 0;
  for (const double value : values) squares += (value - estimate.mean) * (value - estimate.mean);
  const auto n = static_cast<double>(values.size());
  estimate.margin = t_quantile(values.size() - 1) * std::sqrt(squares / (n - 1) / n);
  return estimate;
}

std::optional<double> fitted_exponent(std::span<const double> x, std::span<const double> y) {
  std::vector<double> log_x;
  std::vector<double> log_y;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (x[i] <= 0 || y[i] <= 0) continue;
    log_x.push_back(std::log(x[i]));
    log_y.push_back(std::log(y[i]));
  }
  if (std::set(log_x.begin(), log_x.end()).size() < 2) return std::nullopt;
  const double centre = mean_of(log_x);
  double covariance = 0;
  double variance = 0;
  for (std::size_t i = 0; i < log_x.size(); ++i) {
    covariance += (log_x[i] - centre) * log_y[i];
    variance += (log_x[i] - centre) * (log_x[i] - centre);
  }
  return covariance / variance;
}

void sort_trials(std::vector<BenchTrial>& trials) {
  std::ranges::sort(trials, {}, [](const BenchTrial& trial) {
    return std::tuple_cat(group_of(trial), std::tie(trial.seed, trial.id));
  });
}

std::vector<TrialSummary> summarise(std::vector<BenchTrial> trials) {
  sort_trials(trials);
  std::vector<TrialSummary> summaries;
  for (auto first = trials.begin(); first != trials.end();) {
    const auto end = std::find_if(first, trials.end(), [&](const BenchTrial& trial) {
      return group_of(trial) != group_of(*first);
    });
    summaries.push_back(summary_of({first, end}));
    first = end;
  }
  return summaries;
}

std::string learner_label(const BenchTrial& trial) {
  if (trial.variant == "default") return trial.learner;
  return fmt::format("{} ({})", trial.learner, trial.variant);
}

std::string target_label(const BenchTrial& trial) {
  if (trial.axis.empty()) return trial.family;
  return fmt::format("{}:{}={}", trial.family, trial.axis, trial.size);
}

std::string conditions_label(const BenchTrial& trial) {
  std::string label =
      trial.policy == "none" ? "no counterexamples" : trial.policy + " counterexamples";
  if (trial.noise > 0) label += fmt::format(", noise {}", trial.noise);
  return trial.settings.empty() ? label : label + ", " + trial.settings;
}

}  // namespace querist
