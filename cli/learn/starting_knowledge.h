#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/cli/oracles/oracle_kind.h"
#include "querist/learner/session/session.h"

namespace querist::cli {

/// What is known before the first question: --examples, --background and --pool.
class StartingKnowledge {
 public:
  void declare(Options& options);

  /// Reads the files into `setup`. Where no oracle has given it a schema, that comes from
  /// --features, from the store at `store_path`, or from the examples.
  void read(const OracleSpec& flags, bool learns_rules,
            const std::optional<std::string>& store_path, SessionSetup& setup) const;

  /// How many copies of one example make a difference to the learner.
  void keep_copies(std::size_t copies) { copies_ = copies; }

 private:
  /// Takes from a store what no option gives. Returns its features.
  Schema read_store(const std::string& path, bool learns_rules, SessionSetup& setup) const;

  std::size_t copies_ = 1;
  std::vector<std::string> examples_;
  std::optional<std::string> background_;
  std::optional<std::string> pool_;
  bool allows_missing_ = false;
};

}  // namespace querist::cli
