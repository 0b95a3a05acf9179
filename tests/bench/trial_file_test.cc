#include "querist/bench/trials/trial_file.h"

#include <gtest/gtest.h>

#include "querist/bench/trials/summary.h"

namespace querist {
namespace {

std::vector<BenchTrial> awkward_trials() {
  BenchTrial trial{"r1", "horn", "default", "=my \"rules\", v2.horn", "", 0, "largest", 0.05};
  trial.seed = ~std::uint64_t{0};
  trial.lower_bound = 2.5;
  trial.curve = {{0, 0.5}, {12, 0}};
  trial.queries.membership = 12;
  trial.effort.oracle_seconds = 1.25e-5;
  trial.version = "0.10.2";
  return {trial, trial};
}

TEST(TrialFile, ReadsBackWhatItWroteAndDropsOnlyATornRow) {
  for (const TrialFormat format : {TrialFormat::kCsv, TrialFormat::kJsonLines}) {
    const std::string text = trials_text(awkward_trials(), format);
    const auto without_last = [&](std::size_t bytes) {
      return parse_trials(text.substr(0, text.size() - bytes), "rows", format);
    };
    EXPECT_EQ(without_last(0), awkward_trials());
    EXPECT_EQ(without_last(1), awkward_trials());
    for (std::size_t bytes = 4; bytes < 100; bytes += 7) EXPECT_EQ(without_last(bytes).size(), 1);
  }
}

TEST(Estimate, UsesStudentsT) {
  const std::vector<double> ten = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  EXPECT_NEAR(*estimate_of(ten).margin, 2.262 * 3.02765 / 3.16228, 1e-3);
  EXPECT_FALSE(estimate_of(std::span(ten).first(1)).margin);
}

TEST(FittedExponent, IsThePowerOfAPowerLaw) {
  const std::vector<double> x = {2, 3, 10};
  EXPECT_NEAR(*fitted_exponent(x, std::vector<double>{40, 135, 5000}), 3, 1e-9);
  EXPECT_FALSE(fitted_exponent(std::vector<double>{2, 2, 2}, x));
}

}  // namespace
}  // namespace querist
