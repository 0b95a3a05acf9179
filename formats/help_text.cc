#include "querist/formats/help_text.h"

#include <algorithm>
#include <cctype>
#include <regex>

#include "querist/system/text.h"

namespace querist {
namespace {

/// The standard library's expressions recurse on each character.
constexpr std::size_t kLongestHelpLine = 400;
constexpr std::size_t kLongestHelpDescription = 1200;

std::vector<std::string> all_matches(const std::string& text, const std::regex& pattern) {
  std::vector<std::string> found;
  for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end; ++match) {
    if (std::ranges::count(found, match->str(1)) == 0) found.push_back(match->str(1));
  }
  return found;
}

std::vector<std::string> words_of_list(const std::string& list) {
  static const std::regex kWord(R"(([\w][\w.+-]*\w|\w))");
  std::vector<std::string> words = all_matches(list, kWord);
  std::erase_if(words, [](const std::string& word) { return word == "or" || word == "and"; });
  return words;
}

std::vector<std::string> values_listed_in(const std::string& text) {
  static const std::regex kQuoted(R"([`'"](\w[\w-]*)['"])");
  static const std::regex kList(
      R"((?:values|one of|choices|WORD|[A-Z]+ (?:is|can be|may be))\s*:?\s+((?:\w[\w-]*(?: \([^)]*\))?, )+(?:or )?[\w-]+))");
  static const std::regex kAfterColon(
      R"((?:^|: )((?:[a-z][\w-]*(?: \([^)]*\)| -\w)?, ){2,}[a-z][\w-]*))");
  static const std::regex kBraces(R"(\{((?:[\w-]+(?:\([^)]*\))?, ?)+[\w-]+))");
  static const std::regex kBars(R"((\w+(?:\|[\w-]+)+))");
  static const std::regex kAside(R"( ?\([^)]*\)| -\w\b)");
  std::smatch match;
  for (const std::regex* pattern : {&kList, &kBraces, &kBars, &kAfterColon}) {
    if (std::regex_search(text, match, *pattern))
      return words_of_list(std::regex_replace(match.str(1), kAside, ""));
  }
  std::vector<std::string> quoted = all_matches(text, kQuoted);
  return quoted.size() > 1 ? quoted : std::vector<std::string>();
}

/// Takes the names and the argument off a line such as `-k, --key=KEYDEF  sort via a key`.
HelpOption option_at_start(std::string& line) {
  static const std::regex kName(
      R"(^(--?[\w?#][\w+.-]*)(\[=?([^\]]+)\]|=(\{[^}]*\}|[^\s,]+)| ?(<[^>]+>|\{[^}]*\})| (\[?[A-Z][A-Z0-9_:|-]*\]?|[a-z_-]+)(?=,|$|  |\t))?(?:\.\.\.)?(, *| +(?=-)|\|)?)");
  HelpOption option;
  for (std::smatch match; std::regex_search(line, match, kName);) {
    // As in `--check, --check=quiet`, where the second is only another spelling.
    const bool is_new = std::ranges::count(option.names, match.str(1)) == 0;
    if (is_new) option.names.push_back(match.str(1));
    if (is_new && match[2].matched) {
      option.argument = match.str(3) + match.str(4) + match.str(5) + match.str(6);
      option.is_argument_optional =
          match[3].matched || (option.argument.starts_with('[') && option.argument.ends_with(']'));
      option.is_argument_joined = !match.str(2).starts_with(' ');
    }
    const bool goes_on = match[7].matched;
    line = match.suffix();
    if (!goes_on) break;
  }
  return option;
}

void find_values(HelpOption& option, const std::vector<std::string>& prose) {
  if (option.argument.find_first_of("|,") != std::string::npos &&
      option.argument.find("...") == std::string::npos) {
    option.values = words_of_list(option.argument);
    const auto is_placeholder = [](const std::string& word) {
      return std::ranges::none_of(
          word, [](unsigned char c) { return std::islower(c) != 0 || std::isdigit(c) != 0; });
    };
    if (std::ranges::any_of(option.values, is_placeholder)) option.values.clear();
    return;
  }
  option.values = values_listed_in(option.description);
  // GNU's tools explain an argument once, below all the options.
  for (const std::string& paragraph : prose) {
    const std::size_t at = paragraph.find(option.argument + " ");
    if (!option.values.empty() || at > std::string_view("The ").size()) continue;
    option.values = values_listed_in(paragraph.substr(at, paragraph.find(".  ", at)));
  }
}

std::vector<std::string> operands_in(std::string_view usage) {
  std::vector<std::string> words;
  take_word(usage);
  int depth = 0;
  for (std::string_view word; !(word = take_word(usage)).empty();) {
    if (depth == 0) words.emplace_back();
    words.back().append(depth == 0 ? "" : " ").append(word);
    depth = std::max<int>(
        0, depth + static_cast<int>(std::ranges::count(word, '[') - std::ranges::count(word, ']')));
  }
  return words;
}

}  // namespace

const HelpOption* HelpText::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      options, [&](const HelpOption& each) { return std::ranges::count(each.names, name) > 0; });
  return found == options.end() ? nullptr : &*found;
}

HelpText parse_help(std::string_view text) {
  HelpText help;
  std::vector<std::string> prose(1);
  std::size_t option_indent = std::string::npos;  // While its description may go on.
  bool has_usage = false;
  Lines lines(text);
  while (const auto whole = lines.next()) {
    const std::size_t indent = whole->find_first_not_of(" \t");
    std::string line(trimmed(whole->substr(0, kLongestHelpLine)));
    constexpr std::size_t kDeepestOption = 8;
    HelpOption option = indent <= kDeepestOption ? option_at_start(line) : HelpOption();
    if (!option.names.empty() && help.find(option.names.back()) == nullptr) {
      option.description = trimmed(line);
      help.options.push_back(std::move(option));
      option_indent = indent;
      continue;
    }
    if (!has_usage && lower_case(line).starts_with("usage:")) {
      has_usage = true;
      help.operands = operands_in(std::string_view(line).substr(line.find(':') + 1));
    }
    if (line.empty()) {
      prose.emplace_back();
      continue;
    }
    if (indent <= option_indent || !option.names.empty()) option_indent = std::string::npos;
    std::string& into =
        option_indent == std::string::npos ? prose.back() : help.options.back().description;
    if (into.size() < kLongestHelpDescription) into.append(into.empty() ? "" : " ").append(line);
  }
  for (HelpOption& option : help.options) {
    if (!option.argument.empty()) find_values(option, prose);
  }
  return help;
}

}  // namespace querist
