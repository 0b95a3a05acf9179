#include <fmt/core.h>

#include <chrono>

#include "querist/cli/command.h"
#include "querist/cli/interrupt.h"
#include "querist/cli/oracles/table_kind.h"
#include "querist/cli/table_options.h"
#include "querist/formats/file.h"
#include "querist/formats/result_file.h"
#include "querist/logic/basis/basis_of_rows.h"
#include "querist/logic/basis/columns.h"
#include "querist/logic/notation.h"
#include "querist/logic/scaling.h"

namespace querist::cli {
namespace {

class BasisCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("TABLE", "", path_, "A .cxt, .csv, .tsv or .arff file").required();
    options.count("--max-premise", max_premise_, "Only the rules with at most N conditions");
    options.count("--min-support", basis_.limits.min_support,
                  "Only the rules whose conditions at least N rows meet");
    options.count("--max-rules", basis_.max_rules, "Stop after N rules (default 1000000)", 1,
                  limits::kRules);
    options.seconds("--max-time", max_seconds_, "Stop the search after this time, such as 30s");
    options.flag("--json", json_, "Print the result as JSON");
    options.text("--output", "FILE", output_, "Also write the result, in its extension's format");
    flags_.declare(options);
  }

  int run() override {
    if (output_) check_result_path(*output_, true);
    Table table = flags_.load(path_);
    std::erase_if(table.rows, [](const Example& row) { return row.label != Label::kPositive; });
    Result result = basis_of(scaled(table));
    if (!is_boolean(table.schema)) result.declared = table.schema;
    fmt::print("{}", json_ ? result_json(result) : result_text(result));
    if (output_) write_result(*output_, result);
    return result.status == Status::kStopped ? kExitStopped : 0;
  }

 private:
  Result basis_of(const Table& table) {
    const std::vector<AttributeSet> rows = true_attributes_of(table.rows);
    const auto start = std::chrono::steady_clock::now();
    const auto seconds = [start] {
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    const InterruptScope interrupts;
    if (max_premise_) basis_.limits.max_premise = *max_premise_;
    basis_.limits.should_stop = [&] {
      return InterruptScope::interrupted() || (max_seconds_ && seconds() > *max_seconds_);
    };
    RowBasis basis = basis_of_rows(table.schema.size(), rows, basis_);

    Result result{.learner = "basis",
                  .status = basis.truncated ? Status::kStopped : Status::kExact,
                  .guarantee = {GuaranteeKind::kProved, {}, statement(rows.size(), basis)},
                  .schema = table.schema,
                  .effort = {.learner_seconds = seconds()}};
    if (basis.truncated) result.notes.push_back(why_stopped(basis));
    if (const auto note = unknown_values_note(table)) result.notes.push_back(*note);
    RuleFindings findings{.truncated = basis.truncated};
    const Columns columns(table.schema.size(), rows);
    for (Rule& rule : basis.rules) {
      const std::size_t support = rule.impossible ? 0 : columns.rows_with(rule.premise).count();
      findings.rules.push_back({std::move(rule), true, support});
    }
    result.findings = std::move(findings);
    return result;
  }

  [[nodiscard]] std::string statement(std::size_t rows, const RowBasis& basis) const {
    std::string text = fmt::format("Every row ({} in all) obeys these rules", rows);
    if (basis.truncated) return text + ", which are a part of the canonical basis.";
    if (!max_premise_ && basis_.limits.min_support == 0) {
      return text + ", and any other rule that they all obey follows from these.";
    }
    text += ", which are all those of the canonical basis with";
    if (max_premise_) text += " at most " + counted(*max_premise_, "condition");
    if (basis_.limits.min_support > 0) {
      text += fmt::format("{} a support of at least {}", max_premise_ ? " and" : "",
                          basis_.limits.min_support);
    }
    return text + ".";
  }

  [[nodiscard]] std::string why_stopped(const RowBasis& basis) const {
    const char* cause = basis.rules.size() == basis_.max_rules ? "reached --max-rules"
                        : InterruptScope::interrupted()        ? "was interrupted"
                                                               : "reached --max-time";
    return fmt::format("The search {}. --max-premise and --min-support make it shorter.", cause);
  }

  std::string path_;
  TableFlags flags_;
  BasisOptions basis_;
  std::optional<std::size_t> max_premise_;
  std::optional<double> max_seconds_;
  std::optional<std::string> output_;
  bool json_ = false;
};

const Registration<CommandInfo> kBasisCommand{
    {"basis", "Print the canonical basis of the rules that all rows of a table obey",
     "querist basis examples/shapes/quadrilaterals.csv", make<BasisCommand>}};

}  // namespace
}  // namespace querist::cli
