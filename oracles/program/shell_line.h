#pragma once

#include <string>
#include <vector>

#include "querist/oracles/program/command_template.h"

namespace querist {

/// The arguments on one printable line, from which a POSIX shell gets just these. Where they have
/// kScratchMark, the line makes a folder for it and removes that afterwards.
std::string shell_line(const std::vector<std::string>& arguments);

/// Writes the runs of a program as lines for a POSIX shell.
class ShellLines {
 public:
  explicit ShellLines(const ProgramOptions& options);

  /// With the run's scratch folder and its file, if it has them. It has the run's input where the
  /// program `reads_input`, or gets a feature only from there.
  [[nodiscard]] std::string line(const Instance& instance, bool reads_input) const;
  /// With no input, whatever the features. It ends in `ending`, such as a redirection.
  [[nodiscard]] std::string bare_line(const Instance& instance, std::string_view ending) const;

 private:
  [[nodiscard]] std::string written(const Instance& instance, bool has_input,
                                    std::string_view ending) const;

  CommandTemplate command_;
  Schema schema_;
  bool needs_input_;
  bool knows_scratch_;
};

}  // namespace querist
