#include <fmt/core.h>

#include "querist/cli/manual/command_table.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

// Where it offers nothing, bash falls back on the names of files.
constexpr std::string_view kCompletionFunction = R"(  local word path=querist offer=''
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $word == -- ]]; then return; fi
    if [[ " ${commands[$path]-} " == *" $word "* ]]; then path+=" $word"; fi
  done
  # Bash parts --option=value into three words.
  if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
  if [[ $current == = ]]; then current=''; fi
  if [[ ${values[$path $previous]+set} ]]; then
    offer=${values[$path $previous]}
  elif [[ $current == -* ]]; then
    offer="${options[$path]-} --help"
  else
    offer=${commands[$path]-}
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offer" -- "$current")
}
complete -o default -o bashdefault -F _querist querist
)";

using WordLists = std::map<std::string, std::vector<std::string>>;

std::string bash_table(std::string_view name, const WordLists& lists) {
  std::string text = fmt::format("  local -A {}=(\n", name);
  for (const auto& [key, words] : lists) {
    text += fmt::format("    ['{}']='{}'\n", key, joined(words, " "));
  }
  return text + "  )\n";
}

class CompletionCommand : public Command {
 public:
  void declare(Options& /*options*/) override {}

  int run() override {
    WordLists commands;
    WordLists options = {{"querist", {"--version"}}};
    WordLists values;
    for (const auto& [path, entry] : command_table()) {
      const std::string words = "querist " + path;
      const std::size_t space = words.rfind(' ');
      commands[words.substr(0, space)].push_back(words.substr(space + 1));
      for (const Option& row : entry.options.rows()) {
        if (row.is_positional()) {
          if (!row.choices.empty()) values[words + " " + words.substr(space + 1)] = row.choices;
          continue;
        }
        options[words].push_back(row.name);
        if (!row.placeholder.empty()) values[fmt::format("{} {}", words, row.name)] = row.choices;
      }
    }
    fmt::print("# shellcheck shell=bash\n_querist() {{\n{}{}{}{}", bash_table("commands", commands),
               bash_table("options", options), bash_table("values", values), kCompletionFunction);
    return 0;
  }
};

const Registration<CommandInfo> kCompletionCommand(
    {.path = "completion",
     .summary = "Print the script that completes commands and options in bash",
     .example = "querist completion > querist.bash",
     .make = make<CompletionCommand>});

}  // namespace
}  // namespace querist::cli
