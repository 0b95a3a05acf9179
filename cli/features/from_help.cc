#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "querist/cli/features/draft.h"
#include "querist/formats/help_text.h"
#include "querist/logic/error.h"
#include "querist/oracles/program/reason.h"
#include "querist/oracles/program/run_once.h"
#include "querist/oracles/program/shell_line.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

constexpr double kSecondsForHelpText = 20;
constexpr const char* kNotGiven = "default";
constexpr std::size_t kLongestComment = 70;

bool mentions(const std::string& text, const char* words) {
  return program::LinePattern(fmt::format(R"(\b({}))", words), true).occurs_in(text);
}

/// Empty where the option can be a feature.
std::string why_left_out(const HelpOption& option) {
  const std::string all = joined(option.names, " ") + " " + option.description;
  const auto is_named = [&](const char* name) {
    return std::ranges::count(option.names, name) > 0;
  };
  if (is_named("--help") || is_named("--version") || is_named("--usage") ||
      mentions(option.description, "and exit")) {
    return "only prints something";
  }
  if (mentions(all, "delet|remov|overwrit|eras|destroy|purg|kill|in.place|force"))
    return "may be destructive";
  if (mentions(all, "interactive|prompt|as the file grows|daemon")) return "may wait";
  return "";
}

/// A sample for a number, whose range the help seldom gives.
std::vector<std::string> values_to_try(const HelpOption& option) {
  if (!option.values.empty()) return option.values;
  static const program::LinePattern kNumber(
      R"(^[[<+-]*\]?(n|num|number|int|integer|count|size|bytes|width|cols|lines|level|depth|list|seconds)[]>]?$)",
      true);
  return kNumber.occurs_in(option.argument) ? std::vector<std::string>{"1", "8"}
                                            : std::vector<std::string>();
}

/// Something harmless for each operand of the usage line.
void add_operands(const std::vector<std::string>& operands, std::vector<std::string>& command) {
  for (const std::string& operand : operands) {
    const bool is_optional = operand.starts_with('[');
    if (mentions(operand, "option|flag") || operand.find('-') < 2) continue;
    if (mentions(operand, "file|source|input|src|target|path")) {
      command.insert(command.end(), operand == "FILES" ? 2 : 1, "/dev/null");
    } else if (is_optional) {
      continue;
    } else if (mentions(operand, "dest|dir|name|link|output")) {
      command.emplace_back("{scratch}/new");
    } else {
      command.emplace_back("3");
    }
  }
}

void add_valued(const HelpOption& option, std::vector<std::string> values, FeatureDraft& draft) {
  const std::string& spelt = option.names.back();
  std::string name = spelt.substr(spelt.find_first_not_of('-'));
  while (find_feature(draft.features, name) || name == "scratch" || name == "file") name += '_';
  std::erase(values, kNotGiven);
  values.insert(values.begin(), kNotGiven);
  draft.features.push_back(Feature::nominal(name, std::move(values)));
  const char* gap = option.is_argument_joined ? (spelt.starts_with("--") ? "=" : "") : " ";
  draft.command.push_back(fmt::format("{}{}{{{}}}", spelt, gap, name));
  if (draft.options.empty()) draft.options = {"--omit", kNotGiven};
  if (!option.is_argument_joined && draft.options.back() != "--split")
    draft.options.emplace_back("--split");
}

}  // namespace

FeatureDraft draft_from_help(const std::vector<std::string>& help_command) {
  const program::Printed printed = program::run_once(help_command, kSecondsForHelpText);
  const HelpText help = parse_help(printed.output + "\n" + printed.errors);
  FeatureDraft draft{.name = std::filesystem::path(help_command.front()).filename(),
                     .command = help_command};
  if (draft.command.size() > 1) draft.command.pop_back();
  const std::size_t own_words = draft.command.size() - 1;
  draft.command.emplace_back("{}");
  for (const HelpOption& option : help.options) {
    std::string cause = why_left_out(option);
    const std::vector<std::string> values = values_to_try(option);
    const bool is_flag = option.argument.empty() || (option.is_argument_optional && values.empty());
    if (cause.empty() && !is_flag && values.empty()) cause = "needs a " + option.argument;
    if (!cause.empty()) {
      draft.left_out.push_back(fmt::format("{}  ({})", option.names.back(), cause));
      continue;
    }
    if (is_flag && find_feature(draft.features, option.names.front())) continue;
    if (is_flag) draft.features.push_back(Feature::boolean(option.names.front()));
    if (!is_flag) add_valued(option, values, draft);
    const std::string other_name =
        is_flag && option.names.size() > 1 ? option.names.back() + ": " : "";
    std::string about = other_name + option.description;
    if (about.size() > kLongestComment)
      about = about.substr(0, about.rfind(' ', kLongestComment)) + " ...";
    draft.features.back().description = printable(about);
  }
  if (draft.features.empty()) {
    throw InputError(
        fmt::format("`{}` lists no options that can be tried. Give the command that prints the "
                    "help, as in `querist features -- sort --help`",
                    shell_line(help_command)));
  }
  const auto first = help.operands.begin() +
                     static_cast<std::ptrdiff_t>(std::min(own_words, help.operands.size()));
  add_operands(
      {std::ranges::count(help.operands, draft.command[own_words]) > 0 ? first
                                                                       : help.operands.begin(),
       help.operands.end()},
      draft.command);
  return draft;
}

}  // namespace querist::cli
