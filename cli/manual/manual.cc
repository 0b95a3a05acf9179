#include <fmt/core.h>

#include "querist/cli/manual/command_table.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

constexpr std::string_view kManualStart = R"(.TH QUERIST 1 "" "Querist )" QUERIST_VERSION
                                          R"(" "User Commands"
.nh
.ad l
.SH NAME
querist \- find the rules of a black box by asking it as few questions as possible
.SH SYNOPSIS
.B querist
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
Querist learns Horn rules or a conjunctive concept by putting questions to an oracle:
a person, a program, a table, a target file or a gRPC service.
Results go to standard output, and progress and messages to standard error.
Every command takes
.BR \-\-help .
The examples below work in
.IR share/querist ,
under the prefix where Querist is installed.
.SH COMMANDS
)";

constexpr std::string_view kManualEnd = R"(.SH EXIT STATUS
.TP
.B 0
There is a result.
.TP
.B 1
An oracle or the system failed.
.TP
.B 2
The call was wrong, or a file is bad.
.TP
.B 3
A budget ran out or the user quit.
.TP
.B 4
No hypothesis fits the answers.
.SH FILES
.TP
.I $XDG_STATE_HOME/querist/
The stores of answers that were given no other place.
.TP
.I share/querist/
The examples, the .proto files and the Python helper.
.TP
.I share/doc/querist/
The documentation.
)";

/// `text` as lines of roff that hold no request and no escape.
std::string roff_text(std::string_view text) {
  std::string lines = "\\&";
  for (const char c : text) {
    switch (c) {
      case '\\': lines += "\\e"; break;
      case '-': lines += "\\-"; break;
      case '\'': lines += "\\(aq"; break;
      case '`': lines += "\\(ga"; break;
      case '\n': lines += "\n\\&"; break;
      default: lines += c;
    }
  }
  return lines;
}

std::string roff_option(const Option& option) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff_text(option.name),
                     roff_text(option.placeholder), roff_text(option.help));
}

std::string roff_usage(const DeclaredCommand& entry) {
  std::string usage = "querist " + entry.info->path + (entry.command ? "" : " COMMAND");
  for (const Option& row : entry.options.rows()) {
    if (!row.is_positional()) continue;
    const std::string name = row.name + (row.is_repeatable ? "..." : "");
    usage += row.is_required ? " " + name : " [" + name + "]";
  }
  const char* after_dashes = entry.options.takes_items() ? " [-- ITEM...]" : " [-- PROGRAM ARG...]";
  return roff_text(usage + (entry.options.program_target() != nullptr ? after_dashes : ""));
}

class ManualCommand : public Command {
 public:
  void declare(Options& /*options*/) override {}

  int run() override {
    std::string page(kManualStart);
    for (const auto& [path, entry] : command_table()) {
      page += fmt::format(".SS\n{}\n{}.\n", roff_usage(entry), roff_text(entry.info->summary));
      page += roff_options(path, entry.options);
      page += ".PP\nExample:\n.IP\n.EX\n" + roff_text(entry.info->example) + "\n.EE\n";
    }
    fmt::print("{}{}", page, kManualEnd);
    return 0;
  }

 private:
  /// A long run of options that an earlier command has too is not explained again.
  std::string roff_options(const std::string& path, const Options& options) {
    constexpr std::size_t kMostRepeated = 8;
    std::map<std::string, std::vector<const Option*>> explained_by;
    for (const Option& row : options.rows()) {
      const std::string& first = first_with_.try_emplace(roff_option(row), path).first->second;
      explained_by[first].push_back(&row);
    }
    std::string text;
    std::string references;
    for (const auto& [command, rows] : explained_by) {
      std::vector<std::string> names;
      for (const Option* row : rows) names.push_back(row->name);
      if (command != path && rows.size() > kMostRepeated) {
        references += ".PP\n" + roff_text(fmt::format("As for querist {}: {}.", command,
                                                      joined(names, ", ")));
        references += '\n';
        continue;
      }
      for (const Option* row : rows) text += roff_option(*row);
    }
    return text + references;
  }

  std::map<std::string, std::string> first_with_;  ///< For each option, the first command's path.
};

const Registration<CommandInfo> kManualCommand({.path = "manual",
                                                .summary = "Print the manual page, as roff",
                                                .example = "querist manual > querist.1",
                                                .make = make<ManualCommand>});

}  // namespace
}  // namespace querist::cli
