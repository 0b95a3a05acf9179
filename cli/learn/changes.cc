#include "querist/cli/learn/changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>
#include <filesystem>

#include "querist/cli/learn/carriers.h"
#include "querist/cli/rules/rules_source.h"
#include "querist/cli/stored_command.h"
#include "querist/formats/json.h"
#include "querist/formats/result_file.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/constraints/implication.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist::cli {
namespace {

std::vector<Constraint> beyond(const std::vector<Constraint>& constraints,
                               const std::vector<Constraint>& others, const Schema& schema) {
  std::vector<Constraint> own;
  for (const std::size_t i : not_implied(forbidden_by(constraints), forbidden_by(others), schema))
    own.push_back(constraints[i]);
  return own;
}

/// The first of `answers` with this label that `constraint` forbids and `others` allow.
const Example* answer_against(const Constraint& constraint, const std::vector<Example>& answers,
                              Label label, const Constraints& others) {
  const auto found = std::ranges::find_if(answers, [&](const Example& each) {
    return each.label == label && classify(constraint.never, each.instance) == Label::kPositive &&
           classify(others, each.instance) == Label::kPositive;
  });
  return found == answers.end() ? nullptr : &*found;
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
  const Option* answers = options_->find("--answers");
  if (!store_ || answers == nullptr) return std::nullopt;
  const StoreContents old = read_declared_answers(*store_);
  for (const std::string& path : answers->given) {
    std::error_code absent;
    if (!std::filesystem::equivalent(path, *store_, absent)) continue;
    throw InputError(
        fmt::format("{} has the old answers, which stay as they are; give --answers a new file",
                    printable(path)));
  }
  const LoadedRules rules = load_sound_rules(*store_);
  earlier_ = over_features(rules.file, schema, *store_).constraints;
  was_exact_ = rules.result && rules.result->status == Status::kExact;
  const CasesByName by_name(old.header.schema, schema, true);
  for (Example& example : labelled_examples(old)) {
    if (const auto values = by_name.values_of(example)) {
      example.instance = Instance(*values);
      old_answers_.push_back(std::move(example));
    }
  }
  return EarlierResult{.constraints = earlier_,
                       .questions = old.answers.size(),
                       .was_rechecked = !values_in(old.header.command, kOption).empty()};
}

ChangesSince::Differences ChangesSince::differences_of(const Result& result) const {
  const std::vector<Constraint> now = constraints_of(result);
  Differences found;
  const auto sort = [&](const std::vector<Constraint>& own, const std::vector<Constraint>& others,
                        Label then, std::vector<Constraint>& changed,
                        std::vector<Constraint>& untried) {
    const Constraints allowing = forbidden_by(others);
    for (Constraint& each : beyond(own, others, result.schema)) {
      const Example* answer = answer_against(each, old_answers_, then, allowing);
      if (answer != nullptr) found.flipped.push_back(answer->instance);
      // A result that was proved answers for every case.
      (answer != nullptr || was_exact_ ? changed : untried).push_back(std::move(each));
    }
  };
  sort(now, earlier_, Label::kPositive, found.added, found.newly_found);
  sort(earlier_, now, Label::kNegative, found.removed, found.too_wide);
  return found;
}

std::string ChangesSince::json_of(const Result& result) const {
  const Differences found = differences_of(result);
  boost::json::value json = to_json(result);
  json.as_object()["added"] = to_json(found.added, result.schema);
  json.as_object()["removed"] = to_json(found.removed, result.schema);
  json.as_object()["newly_found"] = to_json(found.newly_found, result.schema);
  json.as_object()["too_wide"] = to_json(found.too_wide, result.schema);
  return json_text(json);
}

int ChangesSince::print(const Result& result, bool as_json) const {
  const Differences found = differences_of(result);
  const bool has_changed = !found.added.empty() || !found.removed.empty();
  if (as_json) {
    fmt::print("{}", json_of(result));
  } else {
    const char* extent = result.status == Status::kStopped ? " so far" : "";
    fmt::print("{}\n", result_text(result));
    if (has_changed) {
      fmt::print("Changes{} since {}: {} added, {} removed.\n", extent, printable(*store_),
                 counted(found.added.size(), "constraint"), found.removed.size());
    } else {
      fmt::print("No change found{} since {}.\n", extent, printable(*store_));
    }
    print_changes("Added", found.added, result.schema);
    print_changes("Removed", found.removed, result.schema);
    print_changes("Newly found; the earlier run never tried such a case, so it may be old",
                  found.newly_found, result.schema);
    print_changes("Too wide; the earlier run never tried the exception, so it may be old",
                  found.too_wide, result.schema);
  }
  return exit_code_ && has_changed ? 1 : 0;
}

}  // namespace querist::cli
