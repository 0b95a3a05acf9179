#include "querist/cli/learn/rerun.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "querist/cli/learn/former_reading.h"
#include "querist/cli/learn/learn.h"
#include "querist/cli/stored_command.h"
#include "querist/oracles/program/command_template.h"
#include "querist/system/escape.h"

namespace querist::cli {

void Rerun::declare(Options& options) {
  options_ = &options;
  run_.declare(options);
  roles_.declare(options);
  knowledge_.declare(options);
}

StoreHeader Rerun::header_of(const std::string& path) {
  StoreContents store = read_answer_store(path);
  StoreHeader header = std::move(store.header);
  if (header.command.size() < 2 ||
      (header.command.front() != "learn" && header.command.front() != "why")) {
    throw InputError(fmt::format(
        "{} does not say how its run was started; use `querist learn` with --answers", path));
  }
  // A merged store has the command of its first part, whose files are that part's results.
  if (std::ranges::any_of(store.answers, [&](const Answer& each) {
        return !each.giver.empty() && each.giver != store.answers.front().giver;
      })) {
    header.command = without_options(
        header.command, [](const std::string& name) { return Option{.name = name}.is_output(); });
  }
  return header;
}

int Rerun::run(const StoreHeader& header, const std::string& store_option,
               const std::string& path) const {
  std::error_code error;
  const bool moves = roles_.shared().program.empty() &&
                     access(header.directory.c_str(), X_OK) == 0 &&
                     !std::filesystem::equivalent(".", header.directory, error);
  std::vector<std::string> arguments = merged_arguments(header, store_option, path, moves);
  const std::string store = std::filesystem::absolute(path).string();
  if (moves) std::filesystem::current_path(header.directory);
  keep_former_reading(arguments, header, store);
  fmt::print(stderr, "Running{}: querist {}\n", moves ? " in " + printable(header.directory) : "",
             printable(command_text(arguments)));
  return run_command_line(arguments);
}

/// A stored argument, with its file named so that it is found. Empty where it is to be left out.
std::string Rerun::relocated(const std::string& argument, const std::string& started_in,
                             const std::string& store, bool moves) const {
  namespace fs = std::filesystem;
  const std::size_t sign = argument.find('=');
  const Option* row = options_->find(argument.substr(0, sign));
  // What a program may write lies where the program runs.
  if (sign == std::string::npos || row == nullptr || row->names == Option::Names::kNoPath ||
      row->name == "--writable") {
    return argument;
  }
  std::error_code error;
  const std::string typed = argument.substr(sign + 1);
  const fs::path then = fs::path(started_in) / typed;
  const bool is_there = moves || fs::equivalent(".", started_in, error);
  if (fs::exists(row->is_output() ? then.parent_path() : then, error)) {
    return is_there ? argument : row->name + "=" + then.string();
  }
  if (row->is_output()) return "";
  const bool is_in_store =
      row->name == "--features" || row->name == "--examples" || row->name == "--background";
  return is_in_store ? row->name + "=" + store : argument;
}

void Rerun::declare_options_of(const LearnerInfo& learner) {
  const std::unique_ptr<LearnerChoice> choice = choice_of(learner);
  Options own;
  own.group("Learner " + learner.name);
  choice->declare(own);
  for (const LearnExtensionInfo& info : registered<LearnExtensionInfo>()) {
    info.make()->declare(own, *choice);
  }
  for (Option& row : own.rows()) {
    row.set = [](const std::string& /*typed*/) {};
    Option* earlier = options_->find(row.name);
    if (earlier == nullptr) {
      options_->rows().push_back(std::move(row));
    } else if (earlier->choices != row.choices) {
      earlier->choices.clear();
      earlier->placeholder = "NAME";
      earlier->help = "As for the store's learner: see `querist learn LEARNER --help`";
    }
  }
}

std::vector<std::string> Rerun::merged_arguments(const StoreHeader& header,
                                                 const std::string& store_option,
                                                 const std::string& store_path, bool moves) const {
  const auto from_here = [moves](const std::string& path) {
    return moves ? std::filesystem::absolute(path).string() : path;
  };
  const StoredCommand stored = without_options(
      command_in(header), [this](const std::string& name) { return options_->was_given(name); });
  const auto dashes = std::ranges::find(stored, "--");
  std::vector<std::string> arguments;
  for (const std::string& argument : std::span(stored.begin(), dashes)) {
    std::string found = relocated(argument, header.directory, from_here(store_path), moves);
    const bool is_spare =
        found != argument && (found.empty() || std::ranges::count(arguments, found) > 0);
    if (!is_spare) arguments.push_back(std::move(found));
  }
  arguments.push_back(store_option + "=" + from_here(store_path));
  for (Option row : options_->rows()) {
    for (std::string& typed : row.given) {
      std::error_code error;
      const bool is_path =
          row.names == Option::Names::kPath || (row.names == Option::Names::kPathOrWord &&
                                                std::filesystem::is_regular_file(typed, error));
      if (is_path && !typed.empty()) typed = from_here(typed);
    }
    if (!row.is_positional()) row.append_given(arguments);
  }
  const std::vector<std::string>& program = roles_.shared().program;
  if (program.empty()) {
    arguments.insert(arguments.end(), dashes, stored.end());
  } else {
    arguments.emplace_back("--");
    arguments.insert(arguments.end(), program.begin(), program.end());
  }
  return arguments;
}

}  // namespace querist::cli
