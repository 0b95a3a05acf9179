#pragma once

#include <string>
#include <vector>

#include "querist/cli/learn/learners.h"
#include "querist/cli/learn/oracle_roles.h"
#include "querist/cli/learn/run_options.h"
#include "querist/cli/learn/starting_knowledge.h"
#include "querist/learner/session/answer_store.h"

namespace querist::cli {

/// Starts a store's last `querist learn` again, where it was started; or here, if that folder is
/// gone or a program is typed. An option that is given now takes the place of the stored one, and
/// the store itself that of a file which is gone.
class Rerun {
 public:
  /// The options that all learners share.
  void declare(Options& options);
  /// These are only handed on: the learner that runs reads them, or refuses them.
  void declare_options_of(const LearnerInfo& learner);

  /// Throws InputError where the store at `path` has no such command.
  static StoreHeader header_of(const std::string& path);
  /// Runs the header's command, with the store at `path` as the value of `store_option`.
  [[nodiscard]] int run(const StoreHeader& header, const std::string& store_option,
                        const std::string& path) const;

 private:
  [[nodiscard]] std::vector<std::string> merged_arguments(const StoreHeader& header,
                                                          const std::string& store_option,
                                                          const std::string& store_path,
                                                          bool moves) const;
  [[nodiscard]] std::string relocated(const std::string& argument, const std::string& started_in,
                                      const std::string& store, bool moves) const;

  Options* options_ = nullptr;
  RunOptions run_;
  OracleRoles roles_;
  StartingKnowledge knowledge_;
};

}  // namespace querist::cli
