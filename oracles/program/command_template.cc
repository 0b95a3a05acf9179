#include "querist/oracles/program/command_template.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "querist/formats/escape.h"
#include "querist/formats/spelling.h"
#include "querist/logic/error.h"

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
  return is_made_of(word, "_-") ? std::optional(word) : std::nullopt;
}

/// A script has braces of its own, so only a lone word is taken for a slip.
void refuse_misspelling(const std::string& argument, std::size_t at, const Schema& schema) {
  const std::optional<std::string_view> word = braced_word(std::string_view(argument).substr(at));
  const bool is_script = argument.find_first_of(" \t\n") != std::string::npos ||
                         (at > 0 && (argument[at - 1] == '$' || argument[at - 1] == '%'));
  if (!word || is_script || std::ranges::none_of(*word, [](char c) { return c > '9'; })) return;
  throw InputError(fmt::format(
      "the program's argument \"{0}\" has {{{1}}}, which is not a feature (write {{{{{1}}}}} for "
      "the text itself){2}",
      printable(argument), *word, did_you_mean(*word, feature_names(schema))));
}

void refuse_nul(const Feature& feature) {
  const auto has_nul = [](const std::string& text) { return text.find('\0') != std::string::npos; };
  if (has_nul(feature.name) || std::ranges::any_of(feature.values, has_nul)) {
    throw InputError(fmt::format("the feature \"{}\" holds a NUL byte, which no argument can",
                                 printable(feature.name)));
  }
}

}  // namespace

CommandTemplate::CommandTemplate(const std::vector<std::string>& arguments, Schema schema)
    : schema_(std::move(schema)) {
  if (arguments.empty() || arguments.front().empty() || arguments.front() == "{}") {
    throw InputError("the first word after -- must name a program");
  }
  std::ranges::for_each(schema_, refuse_nul);
  for (const std::string& argument : arguments) arguments_.push_back(parse(argument));
}

std::vector<std::string> CommandTemplate::unused_features() const {
  const bool lists_booleans = std::ranges::any_of(arguments_, &Argument::empty);
  std::vector<bool> is_named(schema_.size());
  for (const Argument& argument : arguments_) {
    for (const Piece& piece : argument) {
      if (piece.feature) is_named[*piece.feature] = true;
    }
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < schema_.size(); ++i) {
    const bool is_listed = lists_booleans && schema_[i].kind == FeatureKind::kBoolean;
    if (!is_named[i] && !is_listed) names.push_back(schema_[i].name);
  }
  return names;
}

CommandTemplate::Argument CommandTemplate::parse(const std::string& argument) {
  if (argument == "{}") {
    has_places_ = true;
    return {};
  }
  Argument pieces(1);
  for (std::size_t at = 0; at < argument.size();) {
    const std::string_view rest = std::string_view(argument).substr(at);
    if (rest.starts_with("{{")) {
      const std::optional<std::size_t> inner = feature_at(rest.substr(1));
      const auto word = inner ? std::optional<std::string_view>(schema_[*inner].name)
                              : braced_word(rest.substr(1));
      if (word && rest.substr(word->size() + 2).starts_with("}}")) {
        pieces.back().text += rest.substr(1, word->size() + 2);
        at += word->size() + 4;
        continue;
      }
    }
    if (const std::optional<std::size_t> feature = feature_at(rest)) {
      has_places_ = true;
      pieces.back().feature = feature;
      pieces.emplace_back();
      at += schema_[*feature].name.size() + 2;
    } else {
      if (rest.front() == '{') refuse_misspelling(argument, at, schema_);
      pieces.back().text += argument[at++];
    }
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

std::vector<std::string> CommandTemplate::filled(const Instance& instance) const {
  std::vector<std::string> command;
  for (const Argument& pieces : arguments_) {
    if (pieces.empty()) {
      for (const std::size_t feature : instance.true_attributes()) {
        if (schema_[feature].kind == FeatureKind::kBoolean)
          command.push_back(schema_[feature].name);
      }
      continue;
    }
    std::string& argument = command.emplace_back();
    for (const auto& [text, feature] : pieces) {
      argument += text;
      if (feature) argument += schema_[*feature].value_name(instance[*feature]);
    }
  }
  return command;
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
