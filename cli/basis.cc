#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "querist/cli/command.h"
#include "querist/cli/interrupt.h"
#include "querist/cli/table_options.h"
#include "querist/formats/cross_table.h"
#include "querist/formats/result_file.h"
#include "querist/logic/basis/basis_of_rows.h"
#include "querist/logic/basis/columns.h"
#include "querist/logic/basis/exclusions.h"
#include "querist/logic/notation.h"

namespace querist::cli {
namespace {

/// The positive rows of a table, without needless repeats.
struct WeightedRows {
  [[nodiscard]] std::size_t weight_of(const AttributeSet& chosen) const {
    if (total == sets.size()) return chosen.count();
    std::size_t weight = 0;
    for (const std::size_t i : chosen) weight += weights[i];
    return weight;
  }

  Schema attributes;
  Schema declared;
  std::vector<AttributeSet> sets;
  std::vector<std::uint32_t> weights;  ///< For each set, the rows that it stands for.
  std::size_t total = 0;
  std::size_t incomplete = 0;
};

/// A row comes up to `copies` times, which is enough to tell whether so many rows have a premise.
WeightedRows weighted_rows(const PackedTable& table, std::size_t copies) {
  const CrossTable crosses(table);
  WeightedRows rows{crosses.attributes(), crosses.declared()};
  rows.sets.reserve(crosses.distinct().size());
  for (const auto [first, count] : crosses.distinct()) {
    const auto kept = static_cast<std::uint32_t>(std::clamp<std::size_t>(copies, 1, count));
    rows.sets.insert(rows.sets.end(), kept, crosses.crosses(first));
    rows.weights.insert(rows.weights.end(), kept, 1);
    rows.weights.back() += count - kept;
    rows.total += count;
  }
  rows.incomplete = crosses.incomplete_rows();
  return rows;
}

class BasisCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("TABLE", "", path_, "A table: .csv, .tsv, .xlsx, .arff, .cxt or .cex").required();
    options.count("--max-premise", max_premise_, "Only the rules with at most N conditions");
    options.count("--min-support", basis_.limits.min_support,
                  "Only rules whose conditions N rows meet; for `-> false`, each part of them");
    options.count("--max-rules", basis_.max_rules, "Stop after N rules (default 1000000)", 1,
                  limits::kRules);
    options.seconds("--max-time", max_seconds_, "Stop the search after this time, such as 30s");
    options.flag("--json", json_, "Print the result as JSON");
    options.text("--output", "FILE", output_, "Also write the result, in its extension's format");
    flags_.declare(options);
  }

  int run() override {
    if (output_) check_result_path(*output_, Form::kRules);
    if (basis_.limits.min_support == 1) basis_.limits.min_support = 0;  // That leaves out nothing.
    const WeightedRows rows =
        weighted_rows(load_packed_table(path_, flags_.options()), basis_.limits.min_support);
    const Result result = basis_of(rows);
    std::fputs((json_ ? result_json(result) : result_text(result)).c_str(), stdout);
    if (output_) write_result(*output_, result);
    return result.status == Status::kStopped ? kExitStopped : 0;
  }

 private:
  Result basis_of(const WeightedRows& rows) {
    const auto start = std::chrono::steady_clock::now();
    const auto seconds = [start] {
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    const InterruptScope interrupts;
    if (max_premise_) basis_.limits.max_premise = *max_premise_;
    basis_.limits.should_stop = [&] {
      return InterruptScope::interrupted() || (max_seconds_ && seconds() > *max_seconds_);
    };
    RowBasis basis = basis_of_rows(rows.attributes.size(), rows.sets, basis_);
    const std::optional<std::size_t> sought_up_to = add_exclusions(basis, rows);

    Result result{.learner = "basis",
                  .status = basis.truncated ? Status::kStopped : Status::kExact,
                  .guarantee = {GuaranteeKind::kProved, {}, statement(rows.total, basis)},
                  .schema = rows.attributes,
                  .effort = {.learner_seconds = seconds()}};
    result.declared = rows.declared;
    if (sought_up_to && !basis.truncated) {
      result.notes.push_back(
          fmt::format("Combinations that never occur were sought only up to {}; a higher "
                      "--min-support goes further.",
                      counted(*sought_up_to, "condition")));
    }
    if (basis.truncated) result.notes.push_back(why_stopped(basis));
    if (const auto note = unknown_values_note(rows.incomplete)) result.notes.push_back(*note);
    RuleFindings findings{.truncated = basis.truncated};
    findings.rules.reserve(basis.rules.size());
    const Columns columns(rows.attributes.size(), rows.sets);
    for (Rule& rule : basis.rules) {
      const std::size_t support =
          rule.impossible ? 0 : rows.weight_of(columns.rows_with(rule.premise));
      findings.rules.push_back({std::move(rule), true, support});
    }
    result.findings = std::move(findings);
    return result;
  }

  /// Returns Exclusions::complete_up_to.
  std::optional<std::size_t> add_exclusions(RowBasis& basis, const WeightedRows& rows) const {
    if (basis_.limits.min_support == 0 || basis.truncated) return std::nullopt;
    const Exclusions found =
        frequent_exclusions(rows.attributes.size(), rows.sets, basis.rules, basis_.limits);
    const std::size_t taken = std::min(found.rules.size(), basis_.max_rules - basis.rules.size());
    basis.truncated = taken < found.rules.size() || basis_.limits.should_stop();
    const auto added = basis.rules.insert(basis.rules.end(), found.rules.begin(),
                                          found.rules.begin() + static_cast<std::ptrdiff_t>(taken));
    std::ranges::inplace_merge(basis.rules, added, {}, &Rule::premise);
    return found.complete_up_to;
  }

  [[nodiscard]] std::string statement(std::size_t rows, const RowBasis& basis) const {
    std::string text = fmt::format("Every row ({} in all) obeys these rules", rows);
    if (basis.truncated) return text + ", and others that the search did not reach.";
    const std::size_t support = basis_.limits.min_support;
    if (!max_premise_ && support == 0)
      return text + ", and any other rule that they all obey follows from these.";
    text += ". Left out are rules";
    if (max_premise_) text += " of more than " + counted(*max_premise_, "condition");
    if (support == 0) return text + ".";
    return text + fmt::format(
                      "{} whose conditions fewer than {} rows meet; for `-> false`, each part of "
                      "the conditions counts.",
                      max_premise_ ? ", and those" : "", support);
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
    {"basis", "Print the fewest if-then rules that say all that the rows of a table obey",
     "querist basis examples/shapes/quadrilaterals.csv", make<BasisCommand>}};

}  // namespace
}  // namespace querist::cli
