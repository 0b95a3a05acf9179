// Builds CLI11's tree from the registered commands. CLI11 is slow to compile, so it stays here.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <map>

#include "querist/cli/command.h"
#include "querist/cli/output_check.h"
#include "querist/cli/shared_options.h"
#include "querist/formats/spelling.h"
#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

struct Declared {
  const CommandInfo* info = nullptr;
  CLI::App* app = nullptr;
  std::unique_ptr<Command> command;
  Options options;
};

std::vector<std::string>& innermost_arguments() {
  static std::vector<std::string> arguments;
  return arguments;
}

void add_row(CLI::App& app, Option& row) {
  CLI::Option* option = nullptr;
  if (row.placeholder.empty() && !row.is_positional()) {
    option = app.add_flag_callback(row.name, [&row] { row.given.emplace_back(); }, row.help);
  } else {
    const auto take = [&row](const CLI::results_t& typed) {
      for (const std::string& value : typed) row.given.push_back(value.substr(0, value.find('\0')));
      return true;
    };
    option = app.add_option(row.name, take, row.help)->type_name(row.placeholder);
    if (row.is_repeatable && row.is_positional()) option->expected(1, -1)->allow_extra_args();
    if (row.is_repeatable) option->take_all();
    if (row.value_is_optional) option->expected(0, 1);
  }
  option->required(row.is_required);
  if (!row.is_positional()) option->group(row.group);
}

/// For -h: of a long list, leaves the options that a newcomer needs first.
void shorten_help(Declared& declared) {
  constexpr std::size_t kMostOptionsShown = 14;
  constexpr std::array kFirst{
      "--features", "--oracle",    "--examples", "--label",  "--omit",          "--template",
      "--writable", "--jobs",      "--answers",  "--output", "--max-questions", "--max-time",
      "--json",     "--exit-code", "--listen",   "--target", "--learners",      "--variants",
      "--seeds",    "--strength",  "--format",   "--given",  "--language"};
  const std::deque<Option>& rows = declared.options.rows();
  if (rows.size() <= kMostOptionsShown) return;
  for (const Option& row : rows) {
    if (row.is_positional() || row.group.empty()) continue;
    const bool is_shown = row.is_required || std::ranges::count(kFirst, row.name) > 0;
    declared.app->get_option(row.name)->group(is_shown ? "Options" : "");
  }
  declared.app->footer(fmt::format("{}\n\n--help lists all options.", declared.app->get_footer()));
}

/// Only a command that the `arguments` name gets its options, since all of them take milliseconds.
void add_commands(CLI::App& root, const std::vector<std::string>& arguments,
                  std::map<std::string, Declared>& commands) {
  for (const CommandInfo& info : registered<CommandInfo>()) commands[info.path].info = &info;
  for (auto& [path, declared] : commands) {
    const std::size_t space = path.rfind(' ');
    CLI::App* parent = space == std::string::npos ? &root : commands.at(path.substr(0, space)).app;
    declared.app = parent->add_subcommand(path.substr(space + 1), declared.info->summary);
    declared.app->group("Commands")->require_subcommand(0, 1);
    declared.app->footer("Example:\n  " +
                         CLI::detail::find_and_replace(declared.info->example, "\n", "\n  "));
    if (!declared.info->make || std::ranges::count(arguments, path.substr(space + 1)) == 0)
      continue;
    declared.command = declared.info->make();
    declare_all_options(*declared.command, declared.options);
    for (Option& row : declared.options.rows()) add_row(*declared.app, row);
    const auto dashes = std::ranges::find(arguments, "--");
    if (std::find(arguments.begin(), dashes, "-h") != dashes) shorten_help(declared);
  }
}

/// The innermost command that was named, or null.
Declared* chosen_command(std::map<std::string, Declared>& commands) {
  Declared* chosen = nullptr;
  for (auto& [path, declared] : commands) {
    if (declared.app->parsed()) chosen = &declared;
  }
  return chosen;
}

/// CLI11's own message lists the arguments backwards.
std::string unexpected(const std::vector<std::string>& extras, const Declared* command) {
  const auto option =
      std::ranges::find_if(extras, [](auto& word) { return word.starts_with("--"); });
  if (option == extras.end() || command == nullptr) {
    return "these arguments were not expected: " + printable(joined(extras, " "));
  }
  std::vector<std::string> names;
  for (const Option& row : command->options.rows()) {
    if (!row.is_positional() && !row.group.empty()) names.push_back(row.name);
  }
  const std::string name = option->substr(0, option->find('='));
  return "there is no option " + printable(name) + did_you_mean(name, names);
}

void set_variables(const Options& options) {
  for (const Option& row : options.rows()) {
    try {
      for (const std::string& typed : row.given) row.set(typed);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", row.name, error.what()));
    }
  }
}

}  // namespace

const std::vector<std::string>& current_arguments() { return innermost_arguments(); }

int run_command_line(const std::vector<std::string>& arguments) {
  innermost_arguments() = arguments;
  CLI::App root("Querist finds the rules of a black box by asking it as few questions as possible.",
                "querist");
  root.set_version_flag("--version", "querist " QUERIST_VERSION);
  root.require_subcommand(0, 1);
  root.footer(
      "Words:\n"
      "  oracle      The black box: a program, a person, a table or a service\n"
      "  instance    A value for each feature: one case\n"
      "  positive    An instance to which the oracle says yes; the others are negatives\n"
      "  constraint  A combination of values that never works\n"
      "  rule        If all of these, then those too\n"
      "  concept     Conditions joined by \"and\", which the positives meet\n"
      "  target      A file that states the truth, so that an oracle can be simulated\n"
      "\n"
      "Example:\n  querist learn constraints --features examples/gcc/flags.features -- gcc "
      "-fsyntax-only -xc /dev/null {}");
  std::map<std::string, Declared> commands;
  add_commands(root, arguments, commands);

  const auto dashes = std::ranges::find(arguments, "--");
  const auto wrong_call = [&](std::string_view cause) {
    const Declared* named = chosen_command(commands);
    return InputError(fmt::format("{}; see `querist {}--help`", cause,
                                  named != nullptr ? named->info->path + " " : ""));
  };
  try {
    std::vector<std::string> reversed(std::make_reverse_iterator(dashes), arguments.rend());
    for (std::string& argument : reversed) {
      if (argument.starts_with('[')) argument += '\0';  // Or CLI11 would split "[a,b]" in two.
    }
    root.parse(std::move(reversed));
  } catch (const CLI::Success& shown) {
    return root.exit(shown);
  } catch (const CLI::ExtrasError&) {
    throw wrong_call(unexpected(root.remaining(true), chosen_command(commands)));
  } catch (const CLI::ParseError& error) {
    throw wrong_call(error.what());
  }

  Declared* chosen = chosen_command(commands);
  if (chosen == nullptr || !chosen->command) {
    fmt::print(stderr, "{}", root.help());
    return kExitBadInput;
  }
  if (dashes != arguments.end()) {
    std::vector<std::string>* program = chosen->options.program_target();
    if (program == nullptr) throw wrong_call("this command takes nothing after --");
    program->assign(dashes + 1, arguments.end());
    if (program->empty() && !chosen->options.takes_items())
      throw wrong_call("a program must follow --");
  }
  refuse_harmful_outputs(chosen->options);
  set_variables(chosen->options);
  return chosen->command->run();
}

}  // namespace querist::cli
