#include "querist/cli/rules/instance_printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <cstdio>
#include <set>

#include "querist/cli/rules/stored_program.h"
#include "querist/formats/json.h"
#include "querist/formats/tables/csv_writer.h"
#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {

void InstancePrinter::declare(Options& options) {
  options.group("Output");
  options.choice("--format", format_, {"csv", "json", "matrix", "commands"},
                 "matrix is one line of JSON for GitHub Actions (default: csv, or commands where a "
                 "program follows --)");
  options.flag("--json", json_, "The same as --format json");
  options.group("Command lines: -- PROGRAM ARG... as for learn (default: that of the stored run)");
  options.program(program_.command);
  options.texts("--omit", "VALUE", program_.omitted,
                "Leave out an argument that would hold this value; may be repeated");
  options.flag("--split", program_.splits_options,
               "Pass an option with spaces as several arguments");
}

void InstancePrinter::take_stored_program(const LoadedRules& rules) {
  const ProgramOptions stored = stored_program(rules);
  program_.command = stored.command;
  program_.omitted.insert(program_.omitted.end(), stored.omitted.begin(), stored.omitted.end());
  program_.splits_options |= stored.splits_options;
  program_.template_name = stored.template_name;
  program_.template_text = stored.template_text;
  reads_input_ = has_read_input(rules);
}

void InstancePrinter::prepare(const LoadedRules& rules) {
  if (json_ && !format_.empty() && !is_json()) {
    throw InputError("--json and --format exclude each other; give one of them");
  }
  const bool is_typed = !program_.command.empty();
  if (json_) format_ = "json";
  if (format_.empty()) format_ = is_typed ? "commands" : "csv";
  schema_ = &rules.file.schema;
  program_.schema = rules.file.schema;
  const bool may_show_commands = format_ == "commands" || format_ == "matrix";
  if (!is_typed && may_show_commands) take_stored_program(rules);
  if (!program_.command.empty() && CommandTemplate(program_).has_places())
    command_.emplace(program_);
  if (format_ == "matrix") choose_matrix_keys();
  if (!command_ && (is_typed || format_ == "commands")) {
    throw InputError("command lines need a program after --, with {} or {name} for the values");
  }
  if (!command_ && (!program_.omitted.empty() || program_.splits_options)) {
    throw InputError("--omit and --split need a program after --");
  }
}

/// GitHub takes two keys for the same if they differ only in letter case.
void InstancePrinter::choose_matrix_keys() {
  std::set<std::string> names;
  for (const Feature& feature : *schema_) names.insert(lower_case(feature.name));
  std::set<std::string> taken;
  if (command_) taken.insert("command");
  for (const Feature& feature : *schema_) {
    std::string key = feature.name;
    while (taken.contains(lower_case(key)) ||
           (key != feature.name && names.contains(lower_case(key))))
      key += '_';
    if (key != feature.name) {
      fmt::print(stderr, "In the matrix, {} has the key {}, since its own is taken.\n",
                 printable(feature.name), printable(key));
    }
    taken.insert(lower_case(key));
    matrix_keys_.push_back(std::move(key));
  }
}

void InstancePrinter::print_start() {
  if (format_ == "matrix") fmt::print("{{\"include\": [");
  if (format_ != "csv") return;
  const bool has_accents = std::ranges::any_of(*schema_, [](const Feature& feature) {
    return !std::ranges::all_of(feature.values, is_ascii);
  });
  print_as_csv(
      std::string(has_accents ? kByteOrderMark : "") +
      tables::header_row({}, *schema_, std::vector<std::string>(command_ ? 1 : 0, "command")));
}

void InstancePrinter::print(const Instance& instance) {
  if (printed_++ == 0) print_start();
  std::vector<std::string> command;
  // A program that reads its input would swallow the rest of a script that is piped to a shell.
  const char* ending = format_ == "commands" ? " </dev/null" : "";
  if (command_) {
    command.push_back(reads_input_ ? command_->line(instance, *reads_input_)
                                   : command_->bare_line(instance, ending));
  }
  if (format_ == "commands") {
    fmt::print("{}\n", command.front());
  } else if (format_ == "matrix") {
    boost::json::object row;
    for (std::size_t i = 0; i < schema_->size(); ++i)
      row[matrix_keys_[i]] = to_json(instance[i], (*schema_)[i]);
    if (command_) row["command"] = command.front();
    fmt::print("{}{}", printed_ > 1 ? ", " : "", trimmed(json_line(row)));
  } else if (format_ == "csv") {
    fmt::print("{}", tables::instance_row({}, &instance, *schema_, command));
  } else {
    boost::json::value json = to_json(instance, *schema_);
    std::string key = "command";
    while (json.as_object().contains(key)) key += '_';
    if (command_) json.as_object()[key] = command.front();
    list_.add(json);
  }
}

void InstancePrinter::finish(const boost::json::object& others) {
  constexpr std::size_t kMostJobsOfGitHub = 256;
  if (printed_ == 0) print_start();
  if (is_json()) list_.finish(others);
  if (format_ == "matrix") fmt::print("]}}\n");
  std::fflush(stdout);
  if (format_ == "matrix" && printed_ > kMostJobsOfGitHub) {
    fmt::print(stderr, "GitHub Actions takes at most {} jobs in one matrix, and this has {}.\n",
               kMostJobsOfGitHub, printed_);
  }
}

}  // namespace querist::cli
