#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/cli/rules/json_list.h"
#include "querist/cli/rules/rules_source.h"
#include "querist/oracles/program/shell_line.h"

namespace querist::cli {

/// Prints instances as they come: as CSV, as JSON, as a matrix for CI, or as command lines.
class InstancePrinter {
 public:
  void declare(Options& options);

  /// Throws InputError for options that do not go together. `rules` must outlive the printer.
  void prepare(const LoadedRules& rules);
  void print(const Instance& instance);
  /// `others` are the further keys of --json.
  void finish(const boost::json::object& others);

  [[nodiscard]] bool is_json() const { return format_ == "json"; }

 private:
  void take_stored_program(const LoadedRules& rules);
  void choose_matrix_keys();
  void print_start();

  std::string format_;
  bool json_ = false;
  ProgramOptions program_;
  const Schema* schema_ = nullptr;
  std::optional<ShellLines> command_;
  std::optional<bool> reads_input_;
  std::vector<std::string> matrix_keys_;
  JsonListPrinter list_{"instances"};
  std::size_t printed_ = 0;
};

}  // namespace querist::cli
