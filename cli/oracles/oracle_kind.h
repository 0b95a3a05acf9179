#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "querist/cli/options.h"
#include "querist/formats/table_file.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist::cli {

/// An oracle as the command line names it, with the options that all kinds share.
struct OracleSpec {
  std::string name;                          ///< A file, an address, "human"; empty for a program.
  std::vector<std::string> program;          ///< What follows `--`.
  std::optional<std::string> features_path;  ///< --features
  std::optional<std::string> label;          ///< --label
  std::optional<std::string> positive;       ///< --positive
  std::vector<std::string> ignore;           ///< --ignore
  TableLayout layout;                        ///< --no-header and the like
  std::string concept_name;                  ///< --concept-name
  std::uint64_t seed = 0;                    ///< --seed
  std::size_t jobs = 1;                      ///< --jobs
  std::optional<double> timeout;             ///< --timeout, in seconds
  bool is_for_rules = false;  ///< Known in advance: it will be asked over attributes.
};

/// One kind of oracle, as `learn` and `serve` offer it.
class OracleKind {
 public:
  virtual ~OracleKind() = default;
  /// Its own options. `learn` hands those that were given on to its child.
  virtual void declare(Options& /*options*/) {}
  [[nodiscard]] virtual bool matches(const OracleSpec& spec) const = 0;
  /// Whether open() makes the oracle itself, which `learn` then does in a `querist serve` child
  /// unless it has --in-process, or only a client for one.
  [[nodiscard]] virtual bool is_local() const { return true; }
  /// Whether answers are worth keeping in a store when the user names none.
  [[nodiscard]] virtual bool is_costly() const { return true; }
  /// Lets an option such as --dry-run take the place of the run: returns whether it did.
  virtual bool rehearse(const OracleSpec& /*spec*/) { return false; }
  /// For Oracle::command_for, which cannot come over the wire from a child.
  [[nodiscard]] virtual std::function<std::string(const Instance&)> commands(
      const OracleSpec& /*spec*/) const {
    return {};
  }
  /// What a child must know of the options of `learn` itself.
  [[nodiscard]] virtual std::vector<std::string> child_arguments() const { return {}; }
  /// Throws InputError for a bad file or call.
  virtual Oracle open(const OracleSpec& spec) = 0;
};

/// Add a kind with a static Registration<OracleKindInfo>.
struct OracleKindInfo {
  std::string forms;  ///< For help and messages: "a target (.horn, .dimacs, .cnf, .concept)".
  std::function<std::unique_ptr<OracleKind>()> make;
};

}  // namespace querist::cli
