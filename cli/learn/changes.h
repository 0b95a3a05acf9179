#pragma once

#include <optional>
#include <string>

#include "querist/cli/options.h"
#include "querist/learner/constraints/constraint_learner.h"

namespace querist::cli {

/// The options of a run that looks for what has changed since an earlier one, and what it prints.
class ChangesSince {
 public:
  static constexpr const char* kOption = "--changes-since";

  void declare(Options& options);

  /// Nothing unless the option was given.
  std::optional<EarlierResult> read(const Schema& schema);
  [[nodiscard]] bool is_wanted() const { return store_.has_value(); }
  /// The JSON of `result`, with the lists `added` and `removed`.
  [[nodiscard]] std::string json_of(const Result& result) const;
  /// Prints `result` with the constraints that were added and removed, and returns the exit code.
  [[nodiscard]] int print(const Result& result, bool as_json) const;

 private:
  const Options* options_ = nullptr;
  std::optional<std::string> store_;
  bool exit_code_ = false;
  std::vector<Constraint> earlier_;
};

}  // namespace querist::cli
