#include "querist/cli/learn/changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>
#include <filesystem>

#include "querist/cli/rules/rules_source.h"
#include "querist/formats/escape.h"
#include "querist/formats/json.h"
#include "querist/formats/result_file.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/constraints/implication.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"

namespace querist::cli {
namespace {

std::vector<Constraint> beyond(const std::vector<Constraint>& constraints,
                               const std::vector<Constraint>& others, const Schema& schema) {
  std::vector<Constraint> own;
  for (const std::size_t i : not_implied(forbidden_by(constraints), forbidden_by(others), schema))
    own.push_back(constraints[i]);
  return own;
}

void print_changes(std::string_view title, const std::vector<Constraint>& constraints,
                   const Schema& schema) {
  if (constraints.empty()) return;
  fmt::print("\n{}:\n", title);
  for (const Constraint& each : constraints) {
    fmt::print("  {}\n", printable(phrase_of(each.never, schema)));
    if (!each.reason.empty()) fmt::print("    {}\n", printable(each.reason));
  }
}

}  // namespace

void ChangesSince::declare(Options& options) {
  options_ = &options;
  options
      .text(kOption, "STORE", store_,
            "Ask only what shows how the oracle differs from this run's, as querist recheck does")
      .path();
  options.flag("--exit-code", exit_code_,
               "Exit with 1 where a re-check finds that the constraints have changed");
}

std::optional<EarlierResult> ChangesSince::read(const Schema& schema) {
  if (!store_ && exit_code_)
    throw InputError(fmt::format(
        "--exit-code needs an earlier run to compare with: use querist recheck, or {}", kOption));
  // Where stored answers are only summed up, the options of a run are not declared.
  const auto answers = std::ranges::find(options_->rows(), "--answers", &Option::name);
  if (!store_ || answers == options_->rows().end()) return std::nullopt;
  const StoreContents old = read_declared_answers(*store_);
  for (const std::string& path : answers->given) {
    std::error_code absent;
    if (!std::filesystem::equivalent(path, *store_, absent)) continue;
    throw InputError(
        fmt::format("{} has the old answers, which stay as they are; give --answers a new file",
                    printable(path)));
  }
  earlier_ = over_features(load_sound_rules(*store_).file, schema, *store_).constraints;
  const auto names_a_store = [](const std::string& word) { return word.starts_with(kOption); };
  return EarlierResult{.constraints = earlier_,
                       .questions = old.answers.size(),
                       .was_rechecked = std::ranges::any_of(old.header.command, names_a_store)};
}

std::string ChangesSince::json_of(const Result& result) const {
  const std::vector<Constraint> now = constraints_of(result);
  boost::json::value json = to_json(result);
  json.as_object()["added"] = to_json(beyond(now, earlier_, result.schema), result.schema);
  json.as_object()["removed"] = to_json(beyond(earlier_, now, result.schema), result.schema);
  return json_text(json);
}

int ChangesSince::print(const Result& result, bool as_json) const {
  const std::vector<Constraint> now = constraints_of(result);
  const std::vector<Constraint> added = beyond(now, earlier_, result.schema);
  const std::vector<Constraint> removed = beyond(earlier_, now, result.schema);
  const bool has_changed = !added.empty() || !removed.empty();
  if (as_json) {
    fmt::print("{}", json_of(result));
  } else {
    const char* extent = result.status == Status::kStopped ? " so far" : "";
    fmt::print("{}\n", result_text(result));
    if (has_changed) {
      fmt::print("Changes{} since {}: {} added, {} removed.\n", extent, printable(*store_),
                 counted(added.size(), "constraint"), removed.size());
    } else {
      fmt::print("No change found{} since {}.\n", extent, printable(*store_));
    }
    print_changes("Added", added, result.schema);
    print_changes("Removed", removed, result.schema);
  }
  return exit_code_ && has_changed ? 1 : 0;
}

}  // namespace querist::cli
