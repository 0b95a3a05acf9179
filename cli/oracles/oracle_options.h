#pragma once

#include <memory>
#include <string>
#include <vector>

#include "querist/cli/oracles/oracle_kind.h"

namespace querist::cli {

/// The options of every kind of oracle, for `learn` and `serve`.
class OracleOptions {
 public:
  /// Declares the shared options, each kind's own, and `-- PROGRAM`.
  void declare(Options& options);

  /// The shared options, with `-- PROGRAM` and no name.
  [[nodiscard]] const OracleSpec& shared() const { return shared_; }
  /// The oracle called `name`; the program, where `name` is empty.
  [[nodiscard]] OracleSpec spec(const std::string& name) const;
  /// Throws InputError, which lists the forms, where no kind matches.
  [[nodiscard]] OracleKind& kind_of(const OracleSpec& spec) const;
  /// Throws InputError for a given option that none of these oracles has any use for.
  void refuse_idle_options(const std::vector<OracleSpec>& specs) const;
  /// The arguments after `querist serve` that give a child the same oracle; `-- PROGRAM` is last.
  [[nodiscard]] std::vector<std::string> serve_arguments(const OracleSpec& spec) const;

 private:
  struct DeclaredKind {
    std::unique_ptr<OracleKind> kind;
    std::vector<const Option*> rows;
  };

  OracleSpec shared_;
  std::vector<const Option*> shared_rows_;
  std::vector<DeclaredKind> kinds_;
};

}  // namespace querist::cli
