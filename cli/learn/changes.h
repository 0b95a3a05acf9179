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
  /// For each change that `result` shows, a case whose old answer it contradicts.
  [[nodiscard]] std::vector<Instance> flipped_by(const Result& result) const {
    return differences_of(result).flipped;
  }
  /// The JSON of `result`, with the lists of Differences.
  [[nodiscard]] std::string json_of(const Result& result) const;
  /// Prints `result` with the constraints that were added and removed, and returns the exit code.
  [[nodiscard]] int print(const Result& result, bool as_json) const;

 private:
  /// A difference is a change only where an old answer speaks against the new result.
  struct Differences {
    std::vector<Constraint> added;
    std::vector<Constraint> removed;
    std::vector<Constraint> newly_found;
    std::vector<Constraint> too_wide;
    std::vector<Instance> flipped;
  };

  [[nodiscard]] Differences differences_of(const Result& result) const;

  const Options* options_ = nullptr;
  std::optional<std::string> store_;
  bool exit_code_ = false;
  std::vector<Constraint> earlier_;
  std::vector<Example> old_answers_;
  bool was_exact_ = false;
};

}  // namespace querist::cli
