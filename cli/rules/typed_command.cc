#include "querist/cli/rules/typed_command.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <span>

#include "querist/formats/items.h"
#include "querist/formats/values.h"
#include "querist/oracles/program/command_template.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

using Piece = CommandTemplate::Piece;

constexpr std::size_t kMostWordsOfAnOption = 8;

/// `-k2`, `-k 2`, `--key=2` and `--key 2` may each stand for one of the others.
std::vector<std::string> spellings_of(const std::string& text) {
  std::vector<std::string> all{text};
  if (!text.starts_with('-') || text.size() < 3) return all;
  const std::size_t gap = text.find_first_of(" =");
  const bool is_short = text[1] != '-';
  if (gap != std::string::npos) {
    all.push_back(std::string(text).replace(gap, 1, text[gap] == ' ' ? "=" : " "));
    if (is_short && text[gap] == ' ') all.push_back(std::string(text).erase(gap, 1));
  }
  if (is_short && gap != 2) all.push_back(std::string(text).insert(2, " "));
  return all;
}

class CommandReader {
 public:
  explicit CommandReader(const ProgramOptions& program)
      : program_(program), schema_(program.schema) {
    if (program.command.empty()) return;
    const std::vector<CommandTemplate::Argument> arguments = CommandTemplate(program).arguments();
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      CommandTemplate::Argument pieces = arguments[i];
      if (pieces.size() == 1) continue;
      // An option of two words, as in `-k {k}`.
      if (i > 0 && program.command[i - 1].starts_with('-') && arguments[i - 1].size() == 1 &&
          pieces.front().text.empty() && pieces.front().place != Piece::Place::kEachFlag) {
        pieces.front().text = program.command[i - 1] + " ";
        patterns_.push_back(pieces);
      }
      patterns_.push_back(arguments[i]);
    }
  }

  TypedCommand read(const std::vector<std::string>& words) {
    for (std::span<const std::string> rest = words; !rest.empty();) rest = rest.subspan(take(rest));
    return std::move(read_);
  }

 private:
  /// A long option that a description starts with is another name for its flag.
  [[nodiscard]] std::optional<std::size_t> flag_named(std::string_view name) const {
    for (std::size_t i = 0; i < schema_.size(); ++i) {
      const std::string& about = schema_[i].description;
      const bool is_alias = name.starts_with("--") && about.substr(0, about.find(':')) == name;
      if (schema_[i].kind == FeatureKind::kBoolean && (schema_[i].name == name || is_alias))
        return i;
    }
    return std::nullopt;
  }

  bool add_flag(std::string_view name, TypedCommand& into) const {
    const std::optional<std::size_t> flag = flag_named(name);
    if (!flag) return false;
    into.items.push_back(schema_[*flag].name);
    into.flags.push_back(*flag);
    return true;
  }

  bool fill(const Piece& piece, std::string_view text, TypedCommand& into) const {
    if (piece.place == Piece::Place::kEachFlag) return add_flag(text, into);
    if (piece.place == Piece::Place::kValue) {
      const Feature& feature = schema_[*piece.feature];
      into.items.push_back(feature.name + "=" + std::string(text));
      return ValueNames(feature).find(text).has_value();
    }
    for (const std::string& member : trimmed_parts(text, ',')) {
      if (!member.empty() && !add_flag(member, into)) into.unlisted.push_back(member);
    }
    return !piece.text.empty() || into.unlisted.empty();
  }

  bool match(std::span<const Piece> pieces, std::string_view text, TypedCommand& into) const {
    if (!text.starts_with(pieces.front().text)) return false;
    text.remove_prefix(pieces.front().text.size());
    if (pieces.size() == 1) return text.empty();
    for (std::size_t length = 0; length <= text.size(); ++length) {
      TypedCommand own;
      const bool spans_words = text.substr(0, length).find(' ') != std::string_view::npos;
      if ((spans_words && pieces.front().place == Piece::Place::kFlagList) ||
          !text.substr(length).starts_with(pieces[1].text) ||
          !match(pieces.subspan(1), text.substr(length), own) ||
          !fill(pieces.front(), text.substr(0, length), own)) {
        continue;
      }
      into = std::move(own);
      return true;
    }
    return false;
  }

  /// As one option, however that is spelt.
  bool take_option(const std::string& text) {
    for (const std::string& spelling : spellings_of(text)) {
      if (add_flag(spelling, read_)) return true;
      for (const CommandTemplate::Argument& pattern : patterns_) {
        TypedCommand own;
        if (!match(pattern, spelling, own)) continue;
        read_.items.insert(read_.items.end(), own.items.begin(), own.items.end());
        read_.flags.insert(read_.flags.end(), own.flags.begin(), own.flags.end());
        read_.unlisted.insert(read_.unlisted.end(), own.unlisted.begin(), own.unlisted.end());
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool is_fixed(const std::string& word) const {
    return std::ranges::count(program_.command, word) > 0;
  }

  [[nodiscard]] bool has_long_names_with_one_dash() const {
    return std::ranges::any_of(schema_, [](const Feature& feature) {
      const std::string& name = feature.name;
      const auto is_letter = [&](std::size_t at) {
        return std::isalpha(static_cast<unsigned char>(name[at])) != 0;
      };
      return name.size() > 3 && name[0] == '-' && is_letter(1) && is_letter(2);
    });
  }

  /// `-nr`, `-nk2`, or `-nk` and `2`. Returns the words taken, or 0 where most letters are unknown.
  std::size_t take_bundle(std::span<const std::string> words) {
    const std::string& word = words.front();
    if (word.size() < 3 || word[0] != '-' || word[1] == '-') return 0;
    const TypedCommand before = read_;
    std::size_t unknown = 0;
    for (std::size_t at = 1; at < word.size(); ++at) {
      const std::string letter{'-', word[at]};
      if (add_flag(letter, read_)) continue;
      if (take_option("-" + word.substr(at))) return 1;
      if (at + 1 == word.size() && words.size() > 1 && take_option(letter + " " + words[1]))
        return 2;
      if (is_fixed(letter)) continue;
      // The rest is the value of the letter before it.
      if (std::isalpha(static_cast<unsigned char>(word[at])) == 0) break;
      read_.unlisted.push_back(letter);
      ++unknown;
    }
    const std::string first = word.substr(0, 2);
    const bool starts_as_one =
        (flag_named(first) || is_fixed(first)) && !has_long_names_with_one_dash();
    if (starts_as_one || 2 * unknown < read_.items.size() - before.items.size()) return 1;
    read_ = before;
    return 0;
  }

  std::size_t take(std::span<const std::string> words) {
    for (std::size_t count = std::min(kMostWordsOfAnOption, words.size()); count > 0; --count) {
      if (take_option(
              joined({words.begin(), words.begin() + static_cast<std::ptrdiff_t>(count)}, " ")))
        return count;
    }
    const std::string& word = words.front();
    if (program_.command.empty() || is_item(word, schema_)) {
      read_.items.push_back(word);
      return 1;
    }
    if (is_fixed(word)) return 1;
    if (const std::size_t count = take_bundle(words)) return count;
    // Only an operand has a slash or a dot; any other word may be a misspelt item.
    const bool is_operand = !word.starts_with('-') && word.find('=') == std::string::npos &&
                            word.find_first_of("/.") != std::string::npos;
    if (!is_operand) read_.unlisted.push_back(word);
    return 1;
  }

  const ProgramOptions& program_;
  const Schema& schema_;
  std::vector<CommandTemplate::Argument> patterns_;
  TypedCommand read_;
};

}  // namespace

TypedCommand read_typed_command(const std::vector<std::string>& words,
                                const ProgramOptions& program) {
  return CommandReader(program).read(words);
}

}  // namespace querist::cli
