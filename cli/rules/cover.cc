#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <cstdio>

#include "querist/cli/command.h"
#include "querist/cli/rules/given_values.h"
#include "querist/cli/rules/instance_printer.h"
#include "querist/cli/table_options.h"
#include "querist/cli/timed_search.h"
#include "querist/formats/assessments.h"
#include "querist/formats/exchange.h"
#include "querist/formats/json.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/covering/matrix.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

class CoverCommand final : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    declare_rules(options, rules_path_);
    options.count("--strength", settings_.strength,
                  "The values in a combination: 2 for pairs (the default), 3 for triples", 1,
                  kMostCoverStrength);
    options.text("--extend", "TABLE", extend_path_, "Start with these rows, and add to them");
    options.text("--missing", "TABLE", missing_path_,
                 "Just list the combinations that these rows miss; exit 1 if there are any");
    options.count("--limit", limit_,
                  fmt::format("With --missing: list so many at most (default {})", limit_));
    given_.declare(options);
    options.count("--max-values", settings_.most_values,
                  fmt::format("Cover a range with more values just at its ends and where a "
                              "constraint changes (default {})",
                              settings_.most_values),
                  1);
    options.number("--effort", "X", settings_.effort,
                   "Search X times as long for a smaller matrix (default 1)", 0, 1e6);
    options.count("--seed", settings_.seed, "The same seed gives the same rows (default 0)");
    TimedSearch::declare(options, seconds_);
    printer_.declare(options);
  }

  int run() override {
    if (extend_path_ && missing_path_) throw InputError("give --extend or --missing, not both");
    rules_ = load_sound_rules(rules_path_);
    printer_.prepare(rules_);
    if (missing_path_ && options_->was_given("--format") && !printer_.is_json()) {
      throw InputError("--missing lists combinations and no rows, as text or with --json");
    }
    constraints_ = given_.constraints(rules_.file);
    settings_.strength = std::min(settings_.strength, schema().size());
    mention_caveat(rules_);
    mention_wide_features();
    return missing_path_ ? list_missing(*missing_path_) : print_matrix();
  }

 private:
  [[nodiscard]] const Schema& schema() const { return rules_.file.schema; }

  [[nodiscard]] std::string combinations(std::uint64_t count) const {
    if (settings_.strength == 1) return counted(count, "valid value");
    if (settings_.strength == 2) return counted(count, "valid pair") + " of values";
    if (settings_.strength == 3) return counted(count, "valid triple") + " of values";
    return fmt::format("{} of {} values", counted(count, "valid combination"), settings_.strength);
  }

  void mention_wide_features() const {
    constexpr std::size_t kNamed = 6;
    std::vector<std::string> names;
    for (const Feature& feature : schema()) {
      if (!feature.is_ordered() || feature.value_count() <= settings_.most_values) continue;
      names.push_back(quoted_name(feature.name));
    }
    if (names.empty()) return;
    fmt::print(stderr,
               "Covered just at the ends and where a constraint changes, with one value for each "
               "stretch between: {}. See --max-values.\n",
               printable(first_few(names, kNamed)));
  }

  /// Rows to extend must be valid, and may have open values. Others count only if whole and valid.
  [[nodiscard]] std::vector<Instance> usable_rows(const std::string& path) const {
    const ConstraintsFile all{schema(), annotated(constraints_, true)};
    Assessor assessor(constraints_, schema(), 0);
    const bool extends = extend_path_.has_value();
    std::vector<Instance> rows;
    for (Example& row : load_table(path, {.schema = schema(),
                                          .allow_missing_columns = extends,
                                          .other_names = other_names_in(rules_path_),
                                          .refuse_errors = true})
                            .rows) {
      const CheckedInstance checked{row.instance, assessor.assess(row.instance)};
      if (checked.assessment.is_valid && (extends || row.instance.is_complete())) {
        rows.push_back(std::move(row.instance));
        continue;
      }
      const std::string why =
          checked.assessment.is_valid ? "has open values" : assessment_line(checked, all);
      if (extends) fail_at(path, 0, fmt::format("{}: {}", printable(row.name), why));
      fmt::print(stderr, "Not counted: {}: {}.\n", printable(row.name), why);
    }
    return rows;
  }

  int print_matrix() {
    const std::vector<Instance> given =
        extend_path_ ? usable_rows(*extend_path_) : std::vector<Instance>();
    TimedSearch search(seconds_);
    const auto matrix = covering_matrix(constraints_, schema(), given, settings_, search.budget());
    if (!matrix) {
      fmt::print(stderr, "No matrix yet: {}.\n", search.cut().value_or(""));
      return kExitStopped;
    }
    for (const Instance& row : matrix->rows) printer_.print(row);
    printer_.finish({{"strength", settings_.strength},
                     {"combinations", matrix->combinations},
                     {"lower_bound", matrix->lower_bound},
                     {"edge_rows", matrix->edges},
                     {"given_rows", given.size()}});
    const std::size_t rows = matrix->rows.size();
    if (rows == 0) {
      fmt::print(stderr, "No instance is valid.\n");
      return kExitFailure;
    }
    fmt::print(stderr, "{}{} hold{} all {}. {}\n", counted(rows, "row"),
               extend_path_ ? fmt::format(", {} of them new,", rows - given.size()) : "",
               rows == 1 ? "s" : "", combinations(matrix->combinations),
               rows == matrix->lower_bound
                   ? "No matrix can have fewer."
                   : fmt::format("Any matrix needs at least {}.", matrix->lower_bound));
    if (matrix->edges > 0) {
      fmt::print(stderr, "The first {} on the edges of relations.\n",
                 fmt::format("{} {}", counted(matrix->edges, extend_path_ ? "new row" : "row"),
                             matrix->edges == 1 ? "lies" : "lie"));
    }
    if (const auto cut = search.cut()) {
      fmt::print(stderr, "The search for fewer rows ended early: {}.\n", *cut);
    }
    return InterruptScope::interrupted() ? kExitStopped : 0;
  }

  int list_missing(const std::string& path) {
    const std::vector<Instance> rows = usable_rows(path);
    TimedSearch search(seconds_);
    JsonListPrinter list("missing");
    std::uint64_t missing = 0;
    const std::uint64_t held = find_missing(
        constraints_, schema(), rows, settings_, search.budget(), [&](const Conjunction& each) {
          if (++missing > limit_) return;
          if (printer_.is_json()) {
            list.add(to_json(each, schema()));
          } else {
            fmt::print("{}\n", printable(phrase_of(each.conditions, schema(), "and")));
          }
        });
    const auto cut = search.cut();
    if (printer_.is_json()) {
      list.finish({{"strength", settings_.strength},
                   {"held", held},
                   {"missing_count", missing},
                   {"truncated", cut || missing > limit_}});
    }
    std::fflush(stdout);
    if (cut) {
      fmt::print(stderr, "At least {} are missing; the search ended early: {}.\n", missing, *cut);
      return kExitStopped;
    }
    fmt::print(stderr, "The rows hold {} of {}, and miss {}.{}\n", held,
               combinations(held + missing), missing == 0 ? "none" : std::to_string(missing),
               missing > limit_ ? " --limit N lists more." : "");
    return missing == 0 ? 0 : 1;
  }

  const Options* options_ = nullptr;
  std::string rules_path_;
  CoverSettings settings_;
  std::optional<std::string> extend_path_;
  std::optional<std::string> missing_path_;
  std::uint64_t limit_ = 10'000;
  GivenValues given_;
  double seconds_ = TimedSearch::kDefaultSeconds;
  InstancePrinter printer_;
  LoadedRules rules_;
  Constraints constraints_;
};

const Registration<CommandInfo> kCoverCommand(
    {.path = "cover",
     .summary = "Make a small test matrix that holds every valid pair, or triple, of values",
     .example = "querist cover examples/printer/printer.constraints --max-values 10",
     .make = make<CoverCommand>});

}  // namespace
}  // namespace querist::cli
