#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/cli/oracles/oracle_options.h"
#include "querist/learner/session/session.h"

namespace querist::cli {

/// Who answers what: --oracle, --membership, --equivalence and `-- PROGRAM`.
class OracleRoles {
 public:
  void declare(Options& options);

  [[nodiscard]] const OracleSpec& shared() const { return options_.shared(); }
  /// Whether an option such as --dry-run has taken the place of the run.
  [[nodiscard]] bool rehearse(bool learns_rules) const;
  /// Opens the oracles and puts them into `setup`, with what they say of themselves. Returns them,
  /// each once.
  std::vector<Oracle> open(bool learns_rules, SessionSetup& setup) const;
  /// Whether any oracle's answers are worth keeping when the user names no store.
  [[nodiscard]] bool is_costly() const;

 private:
  /// The name of the membership oracle, which is empty for a program.
  [[nodiscard]] std::optional<std::string> membership_name() const;
  [[nodiscard]] std::vector<OracleSpec> specs(bool learns_rules) const;
  [[nodiscard]] Oracle open_one(const OracleSpec& spec) const;

  OracleOptions options_;
  std::optional<std::string> oracle_;
  std::optional<std::string> membership_;
  std::optional<std::string> equivalence_;
  bool in_process_ = false;
};

}  // namespace querist::cli
