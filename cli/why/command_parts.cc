#include "querist/cli/why/command_parts.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>

#include "querist/oracles/program/reason.h"

namespace querist::cli {
namespace {

/// With no help to go by, a longer word is taken for one option.
constexpr std::size_t kLongestGuessedBundle = 5;

bool is_option_word(const std::string& word) {
  return word.size() > 1 && word[0] == '-' && word != "--";
}

bool may_be_a_bundle(const std::string& word) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  return word.size() > 2 && is_letter(word[1]) && is_letter(word[2]);
}

bool is_interpreter(const std::string& name) {
  return name == "sh" || name == "bash" || name.starts_with("python");
}

bool introduces_script(const std::string& word) {
  return is_option_word(word) && word[1] != '-' && (word.ends_with('c') || word == "-m");
}

bool is_script_file(const std::string& word) {
  std::error_code error;
  return std::filesystem::is_regular_file(word, error);
}

/// The sandbox does not cover the network, so what keeps a command from acting must stay.
bool is_dry_run(const std::vector<std::string>& names, const HelpOption* listed) {
  static const program::LinePattern kWords(
      "dry.?run|no-?(act|op)$|simulate|what-?if|just-print|pretend|trial run|no changes", true);
  return std::ranges::any_of(names, [](auto& name) { return kWords.occurs_in(name); }) ||
         (listed != nullptr && kWords.occurs_in(listed->description));
}

bool needs_argument(const HelpOption* option) {
  return option != nullptr && !option->argument.empty() && !option->is_argument_optional;
}

/// The letters of a bundle, of which the last may have a value. Empty where `word` is one option.
std::vector<std::string> letters_of(const std::string& word, const HelpText& help) {
  std::vector<std::string> letters;
  if (!may_be_a_bundle(word) || help.find(word.substr(0, word.find('='))) != nullptr)
    return letters;
  for (std::size_t at = 1; at < word.size(); ++at) {
    const HelpOption* option = help.find(std::string{'-', word[at]});
    const bool is_guess = help.options.empty() && word.size() <= kLongestGuessedBundle &&
                          std::isalpha(static_cast<unsigned char>(word[at])) != 0;
    if (option == nullptr && !is_guess) return {};
    letters.push_back(word.substr(at, needs_argument(option) ? std::string::npos : 1));
    if (needs_argument(option)) break;
  }
  return letters;
}

}  // namespace

CommandParts::CommandParts(std::vector<std::string> command,
                           const std::function<HelpText(const std::vector<std::string>&)>& help_of)
    : command_(std::move(command)) {
  const auto end = std::find(command_.begin() + 1, command_.end(), "--");
  // In `sh -ec SCRIPT` and `python -u -m MODULE`, all that says what the program is.
  auto start = command_.begin() + 1;
  if (is_interpreter(std::filesystem::path(command_[0]).filename())) {
    const auto script = std::find_if(start, end, [](const std::string& word) {
      return introduces_script(word) || is_script_file(word);
    });
    if (script != end) start = std::min(script + (introduces_script(*script) ? 2 : 1), end);
  }
  const auto first = std::find_if(start, end, is_option_word);
  bool is_in_doubt = false;
  for (auto word = first; word != end; ++word) {
    if (!is_option_word(*word)) continue;
    const bool may_take_next =
        word + 1 != end && !word[1].starts_with("--") && word->find('=') == std::string::npos &&
        (!is_option_word(word[1]) || std::isdigit(static_cast<unsigned char>(word[1][1])) != 0);
    is_in_doubt = is_in_doubt || may_take_next || may_be_a_bundle(*word) || *word == "-n";
  }
  const HelpText help = is_in_doubt ? help_of({command_.begin(), first}) : HelpText();
  for (auto word = first; word < end; ++word) {
    if (!is_option_word(*word)) continue;
    add_word(static_cast<std::size_t>(word - command_.begin()), help);
    if (options_.back().takes_next_word) ++word;
  }
  parts_ = options_;
  std::erase_if(options_, [](const Part& part) { return part.must_stay; });
}

/// An operand is a file that is there, or comes at the end.
bool CommandParts::seems_to_take_next_word(std::size_t at) const {
  const std::string& next = command_[at + 1];
  std::error_code error;
  if (next.starts_with('-') || std::filesystem::is_regular_file(next, error)) return false;
  const bool has_more_options = std::any_of(command_.begin() + static_cast<std::ptrdiff_t>(at) + 2,
                                            command_.end(), is_option_word);
  const bool is_last = at + 2 == command_.size();
  const bool is_number = !next.empty() && std::isdigit(static_cast<unsigned char>(next[0])) != 0;
  const bool is_path = std::filesystem::exists(next, error);
  return has_more_options || is_number || command_[at] == "-o" ||
         (!is_last && !is_path && command_[at].size() == 2);
}

void CommandParts::add_word(std::size_t at, const HelpText& help) {
  const std::string& word = command_[at];
  std::vector<std::string> texts = letters_of(word, help);
  if (texts.empty()) texts = {word.substr(1)};
  for (std::string& text : texts) {
    const std::string name = "-" + text;
    const HelpOption* listed = help.find(name.substr(0, name.find('=')));
    if (listed == nullptr && needs_argument(help.find(name.substr(0, 2))))
      listed = help.find(name.substr(0, 2));
    Part& part = options_.emplace_back(Part{at, std::move(text)});
    part.names = listed != nullptr ? listed->names : std::vector<std::string>();
    part.names.push_back(name);
    part.must_stay = is_dry_run(part.names, listed);
  }
  const std::string last = "-" + options_.back().text;
  if (at + 1 == command_.size() || last.find('=') != std::string::npos) return;
  const HelpOption* listed = help.find(last);
  const bool has_its_value = listed == nullptr && options_.back().names.size() > 1;
  // Only getopt's long options take their value in either way.
  const bool is_joined_only =
      listed != nullptr && listed->is_argument_joined && !listed->names.back().starts_with("--");
  options_.back().takes_next_word = listed != nullptr
                                        ? needs_argument(listed) && !is_joined_only
                                        : !has_its_value && seems_to_take_next_word(at);
}

std::vector<ItemSet> CommandParts::groups() const {
  std::vector<ItemSet> groups;
  for (std::size_t i = 0; i < options_.size(); ++i) {
    if (i == 0 || options_[i - 1].word != options_[i].word) groups.emplace_back();
    groups.back().push_back(i);
  }
  return groups;
}

std::vector<std::string> CommandParts::words_of(const ItemSet& options, bool with_the_rest) const {
  std::map<std::size_t, std::string> words;
  for (std::size_t at = 0; at < command_.size() && with_the_rest; ++at) words[at] = command_[at];
  for (const Part& part : parts_) {
    words.erase(part.word);
    if (part.takes_next_word) words.erase(part.word + 1);
  }
  std::size_t option = 0;
  for (const Part& part : parts_) {
    if (!(part.must_stay ? with_the_rest : std::ranges::binary_search(options, option++))) continue;
    words.try_emplace(part.word, "-").first->second += part.text;
    if (part.takes_next_word) words[part.word + 1] = command_[part.word + 1];
  }
  std::vector<std::string> in_order;
  for (auto& [at, word] : words) in_order.push_back(std::move(word));
  return in_order;
}

}  // namespace querist::cli
