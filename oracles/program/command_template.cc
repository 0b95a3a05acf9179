#include "querist/oracles/program/command_template.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "querist/formats/spelling.h"
#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

bool is_made_of(std::string_view text, std::string_view punctuation) {
  return std::ranges::all_of(text, [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           punctuation.find(c) != std::string_view::npos;
  });
}

/// The word between the braces with which `text` starts, if it does.
std::optional<std::string_view> braced_word(std::string_view text) {
  const std::size_t end = text.find('}');
  if (!text.starts_with('{') || end == std::string_view::npos) return std::nullopt;
  const std::string_view word = text.substr(1, end - 1);
  return is_made_of(word, "_-") || word == "," ? std::optional(word) : std::nullopt;
}

bool is_option(const std::string& text) { return text.starts_with('-') && text != "--"; }

/// `-n 1`, but not `--title=two words`.
bool is_spaced_option(const std::string& text) {
  return is_option(text) && text.find(' ') < text.find('=');
}

/// Adds to the last argument. With `splits`, spaces start a new one.
void add_text(std::string_view text, bool splits, std::vector<std::string>& command) {
  for (const char c : text) {
    if (!splits || c != ' ') {
      command.back() += c;
    } else if (!command.back().empty()) {
      command.emplace_back();
    }
  }
}

/// The value of `feature` that an argument shows as `text`.
std::optional<Value> value_written_as(const std::string& text, const Feature& feature) {
  if (feature.kind == FeatureKind::kInteger) {
    const std::optional<Value> number = number_in<Value>(text);
    if (number && feature.number_of(*number)) return number;
  }
  const Value last =
      feature.kind == FeatureKind::kInteger ? feature.first_number() - 1 : feature.max;
  for (Value value = feature.min; value <= last; ++value) {
    if (feature.value_name(value) == text) return value;
  }
  return std::nullopt;
}

/// A script has braces of its own, so only a lone word is taken for a slip.
void refuse_misspelling(const std::string& argument, std::size_t at, const Schema& schema,
                        bool is_split) {
  const std::optional<std::string_view> word = braced_word(std::string_view(argument).substr(at));
  const bool is_script = (!is_split && argument.find_first_of(" \t\n") != std::string::npos) ||
                         (at > 0 && (argument[at - 1] == '$' || argument[at - 1] == '%'));
  if (!word || is_script || std::ranges::none_of(*word, [](char c) { return c > '9'; })) return;
  if (*word == "file") throw InputError("{file} needs --template FILE");
  throw InputError(fmt::format(
      "the program's argument \"{0}\" has {{{1}}}, which is not a feature (write {{{{{1}}}}} for "
      "the text itself){2}",
      printable(argument), *word, did_you_mean(*word, feature_names(schema))));
}

bool has_flags(const CommandTemplate::Argument& pieces) {
  return std::ranges::any_of(pieces, [](const auto& piece) {
    return piece.place >= CommandTemplate::Piece::Place::kEachFlag;
  });
}

void refuse_nul(const Feature& feature) {
  const auto has_nul = [](const std::string& text) { return text.find('\0') != std::string::npos; };
  if (has_nul(feature.name) || std::ranges::any_of(feature.values, has_nul)) {
    throw InputError(fmt::format("the feature \"{}\" holds a NUL byte, which no argument can",
                                 printable(feature.name)));
  }
}

}  // namespace

CommandTemplate::CommandTemplate(const ProgramOptions& options)
    : schema_(options.schema), splits_options_(options.splits_options) {
  const std::vector<std::string>& arguments = options.command;
  if (arguments.empty() || arguments.front().empty() || arguments.front() == "{}") {
    throw InputError("the first word after -- must name a program");
  }
  std::ranges::for_each(schema_, refuse_nul);
  if (options.template_text.find(kScratchMark) != std::string::npos) {
    throw InputError(fmt::format("the template {} holds a NUL byte, and so is no text",
                                 printable(options.template_name)));
  }
  if (!options.template_name.empty()) file_path_ = kScratchMark + ("/" + options.template_name);
  for (const std::string& argument : arguments) arguments_.push_back(parse(argument, true));
  if (!file_path_.empty() && !names_file_) {
    throw InputError("with --template, the command needs {file} where the filled copy is to go");
  }
  for (std::string_view rest = options.template_text; !rest.empty();) {
    const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
    file_lines_.push_back(parse(std::string(rest.substr(0, length)), false));
    rest.remove_prefix(length);
  }
  for (const std::string& typed : options.omitted) omit(typed);
}

std::vector<bool> CommandTemplate::named_features() const {
  std::vector<bool> is_named(schema_.size());
  for (const auto* all : {&arguments_, &file_lines_}) {
    for (const Argument& argument : *all) {
      for (const Piece& piece : argument) {
        if (piece.feature) is_named[*piece.feature] = true;
      }
    }
  }
  return is_named;
}

void CommandTemplate::omit(const std::string& typed) {
  const std::vector<bool> is_named = named_features();
  std::vector<std::string> known;
  bool is_held = false;
  for (std::size_t i = 0; i < schema_.size(); ++i) {
    if (!is_named[i]) continue;
    const Feature& feature = schema_[i];
    known.insert(known.end(), feature.values.begin(), feature.values.end());
    std::optional<Value> value = value_written_as(typed, feature);
    if (!value && typed.starts_with(feature.name + "=")) {
      value = value_written_as(typed.substr(feature.name.size() + 1), feature);
    }
    if (!value) continue;
    if (std::ranges::count(arguments_.front(), std::optional(i), &Piece::feature) > 0) {
      throw InputError(
          fmt::format("--omit {} would leave out the program's name", printable(typed)));
    }
    omitted_.emplace(i, *value);
    is_held = true;
  }
  if (is_held) return;
  throw InputError(fmt::format("--omit: no {{name}} in the command can have the value \"{}\"{}",
                               printable(typed), did_you_mean(typed, known)));
}

std::vector<std::string> CommandTemplate::likely_slips() const {
  std::vector<std::string> slips;
  const auto mention_spaces = [&](const std::string& text) {
    if (splits_options_ || !is_spaced_option(text) || !slips.empty()) return;
    slips.push_back(
        fmt::format("{} goes to the program as one argument. To pass it as several, add --split.",
                    printable(command_text({text}))));
  };
  for (const Argument& pieces : arguments_) {
    for (std::size_t i = 0; pieces.front().place == Piece::Place::kEachFlag &&
                            pieces.front().text.empty() && i < schema_.size();
         ++i) {
      if (schema_[i].kind == FeatureKind::kBoolean) mention_spaces(schema_[i].name);
    }
    if (!pieces.front().feature) continue;
    const Feature& first = schema_[*pieces.front().feature];
    mention_spaces(pieces.front().text + "{" + first.name + "}");
    if (pieces.front().text.empty()) std::ranges::for_each(first.values, mention_spaces);
  }
  for (std::size_t i = 1; i < arguments_.size(); ++i) {
    const Argument& before = arguments_[i - 1];
    const Argument& pieces = arguments_[i];
    if (before.size() != 1 || !is_option(before.front().text) || pieces.size() != 2 ||
        !pieces.front().text.empty() || !pieces.front().feature) {
      continue;
    }
    const Feature& feature = schema_[*pieces.front().feature];
    const auto omitted = omitted_.lower_bound({*pieces.front().feature, feature.min});
    if (omitted == omitted_.end() || omitted->first != *pieces.front().feature ||
        std::ranges::any_of(feature.values, is_option)) {
      continue;
    }
    slips.push_back(printable(fmt::format(
        "Where {{{0}}} is left out, {1} stays. If they are one option, write {2} and add --split.",
        feature.name, before.front().text,
        command_text({before.front().text + " {" + feature.name + "}"}))));
  }
  return slips;
}

std::optional<Value> CommandTemplate::omitted_value(std::size_t feature) const {
  const auto first = omitted_.lower_bound({feature, schema_[feature].min});
  const auto end = omitted_.upper_bound({feature, schema_[feature].max});
  return std::distance(first, end) == 1 ? std::optional(first->second) : std::nullopt;
}

std::vector<std::string> CommandTemplate::unused_features() const {
  const bool lists_booleans = lists_flags() || std::ranges::any_of(file_lines_, has_flags);
  const std::vector<bool> is_named = named_features();
  std::vector<std::string> names;
  for (std::size_t i = 0; i < schema_.size(); ++i) {
    const bool is_listed = lists_booleans && schema_[i].kind == FeatureKind::kBoolean;
    if (!is_named[i] && !is_listed) names.push_back(schema_[i].name);
  }
  return names;
}

std::size_t CommandTemplate::take_place(std::string_view rest, bool takes_flags, Argument& pieces) {
  const auto add_place = [&](Piece::Place place, std::optional<std::size_t> feature = {}) {
    has_places_ = true;
    pieces.back().place = place;
    pieces.back().feature = feature;
    pieces.emplace_back();
    return rest.find('}', feature ? schema_[*feature].name.size() + 1 : 0) + 1;
  };
  if (rest.starts_with("{{")) {
    const std::optional<std::size_t> inner = feature_at(rest.substr(1));
    const auto word =
        inner ? std::optional<std::string_view>(schema_[*inner].name) : braced_word(rest.substr(1));
    if (word && rest.substr(word->size() + 2).starts_with("}}")) {
      pieces.back().text += rest.substr(1, word->size() + 2);
      return word->size() + 4;
    }
  }
  if (const auto feature = feature_at(rest)) return add_place(Piece::Place::kValue, feature);
  if (rest.starts_with("{}") && takes_flags) return add_place(Piece::Place::kEachFlag);
  if (rest.starts_with("{,}")) return add_place(Piece::Place::kFlagList);
  const bool is_file = rest.starts_with("{file}") && !file_path_.empty();
  if (!is_file && !rest.starts_with("{scratch}")) return 0;
  names_file_ = names_file_ || is_file;
  pieces.back().text += is_file ? file_path_ : std::string(1, kScratchMark);
  return rest.find('}') + 1;
}

CommandTemplate::Argument CommandTemplate::parse(const std::string& text, bool is_argument) {
  const bool is_split = splits_options_ && is_option(text);
  // A script and a configuration file have empty braces of their own.
  const bool takes_flags = is_argument
                               ? is_split || text.find_first_of(" \t\n") == std::string::npos
                               : trimmed(text) == "{}";
  Argument pieces(1);
  for (std::size_t at = 0; at < text.size();) {
    if (const std::size_t length =
            take_place(std::string_view(text).substr(at), takes_flags, pieces)) {
      at += length;
      continue;
    }
    if (is_argument && text[at] == '{') refuse_misspelling(text, at, schema_, is_split);
    pieces.back().text += text[at++];
  }
  return pieces;
}

std::optional<std::size_t> CommandTemplate::feature_at(std::string_view text) const {
  if (!text.starts_with('{')) return std::nullopt;
  text.remove_prefix(1);
  for (std::size_t feature = 0; feature < schema_.size(); ++feature) {
    const std::string& name = schema_[feature].name;
    if (text.starts_with(name) && text.substr(name.size()).starts_with('}')) return feature;
  }
  return std::nullopt;
}

void CommandTemplate::append(const Argument& pieces, const Instance& instance,
                             const std::vector<std::size_t>& flags, bool may_split,
                             std::vector<std::string>& words) const {
  const auto is_omitted = [&](const Piece& piece) {
    return piece.feature && omitted_.contains({*piece.feature, instance[*piece.feature]});
  };
  if (std::ranges::any_of(pieces, is_omitted)) return;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < flags.size() && has_flags(pieces); ++i)
    names.push_back(schema_[flags[i]].name);
  const bool splits_text = may_split && pieces.size() > 1 && is_option(pieces.front().text);
  const bool is_repeated = std::ranges::count(pieces, Piece::Place::kEachFlag, &Piece::place) > 0;
  for (std::size_t turn = 0; turn < (is_repeated ? flags.size() : 1); ++turn) {
    words.emplace_back();
    for (const auto& [text, place, feature] : pieces) {
      add_text(text, splits_text, words);
      std::string value;
      if (feature) value = schema_[*feature].value_name(instance[*feature]);
      if (place == Piece::Place::kEachFlag) value = names[turn];
      if (place == Piece::Place::kFlagList) value = joined(names, ",");
      add_text(value, may_split && words.back().empty() && is_option(value), words);
    }
  }
}

bool CommandTemplate::lists_flags() const { return std::ranges::any_of(arguments_, has_flags); }

std::vector<std::size_t> CommandTemplate::flags_of(const Instance& instance) const {
  std::vector<std::size_t> flags;
  for (const std::size_t feature : instance.true_attributes()) {
    if (schema_[feature].kind == FeatureKind::kBoolean) flags.push_back(feature);
  }
  return flags;
}

std::vector<std::string> CommandTemplate::filled(const Instance& instance) const {
  return filled(instance, flags_of(instance));
}

std::vector<std::string> CommandTemplate::filled(const Instance& instance,
                                                 const std::vector<std::size_t>& flags) const {
  std::vector<std::string> command;
  for (const Argument& pieces : arguments_)
    append(pieces, instance, flags, splits_options_, command);
  return command;
}

std::optional<FilledFile> CommandTemplate::filled_file(const Instance& instance) const {
  if (file_path_.empty()) return std::nullopt;
  std::vector<std::string> lines;
  const std::vector<std::size_t> flags = flags_of(instance);
  for (const Argument& pieces : file_lines_) append(pieces, instance, flags, false, lines);
  return FilledFile{file_path_, joined(lines, "")};
}

std::string command_text(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    if (!line.empty()) line += ' ';
    if (argument == "{}" || (!argument.empty() && is_made_of(argument, "_-+=/.,:@%"))) {
      line += argument;
      continue;
    }
    line += '\'';
    for (const char c : argument) line += c == '\'' ? R"('\'')" : std::string(1, c);
    line += '\'';
  }
  return line;
}

}  // namespace querist
