#include "querist/cli/test_plan_options.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/cli/table_options.h"
#include "querist/system/escape.h"

namespace querist::cli {

void TestPlanOptions::declare(Options& options, const std::string& prefix) {
  const auto set_distribution = [this](const std::string& typed) {
    if (is_table_file(typed)) {
      plan_.distribution = Distribution::kRows;
      rows_path_ = typed;
    } else if (typed == "uniform" || typed == "border") {
      plan_.distribution = typed == "uniform" ? Distribution::kUniform : Distribution::kBorder;
    } else {
      throw InputError(
          fmt::format("expected uniform, border or a table (such as rows.csv), but got \"{}\"",
                      printable(typed)));
    }
  };
  declared_ = {
      &options.number(prefix + "epsilon", "P", plan_.epsilon,
                      "The share of instances on which the result may be wrong (default 0.1)", 1e-6,
                      0.999),
      &options.number(prefix + "delta", "P", plan_.delta,
                      "The chance that it is wrong on more than that (default 0.05)", 1e-12, 0.999),
      &options
           .add(prefix + "distribution", "X",
                "Where the sample comes from: uniform (the default), border, or a table",
                set_distribution)
           .path_or_word(),
      &options.flag(prefix + "exhaustive", plan_.exhaustive,
                    "Ask about every instance, which proves the result"),
      &options.count(
          prefix + "stage-cap", plan_.stage_cap,
          "Give up one kind of test after N questions in a row find nothing (default 2000)")};
}

TestPlan TestPlanOptions::plan(const Schema& schema) const {
  TestPlan plan = plan_;
  if (plan.distribution != Distribution::kRows) return plan;
  for (const Example& row : load_table(rows_path_, {.schema = schema}).rows) {
    if (!row.instance.is_complete()) {
      throw InputError(
          fmt::format("{}: {} has an unknown value, so it cannot be asked about; fill "
                      "it in or take the row out",
                      rows_path_, printable(row.name)));
    }
    plan.rows.push_back(row.instance);
  }
  return plan;
}

const Option* TestPlanOptions::first_given() const {
  const auto found =
      std::ranges::find_if(declared_, [](const Option* row) { return !row->given.empty(); });
  return found == declared_.end() ? nullptr : *found;
}

}  // namespace querist::cli
