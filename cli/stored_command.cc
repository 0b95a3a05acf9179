#include "querist/cli/stored_command.h"

#include <algorithm>
#include <map>
#include <span>

namespace querist::cli {
namespace {

/// Only a lone `{}` and `{name}` were places.
std::string with_new_places_escaped(const std::string& word, const Schema& features) {
  if (word == "{}") return word;
  std::string kept;
  for (std::size_t at = 0; at < word.size();) {
    const std::size_t end = word.find('}', at);
    const bool is_braced = word[at] == '{' && end != std::string::npos;
    const std::string name = is_braced ? word.substr(at + 1, end - at - 1) : "";
    const bool is_place = is_braced && (name.empty() || name == "," || name == "scratch") &&
                          !find_feature(features, name);
    const bool was_escaped =
        is_place && name != "," && at > 0 && word[at - 1] == '{' && word.compare(end, 2, "}}") == 0;
    if (is_place && !was_escaped) {
      kept.append("{{").append(name).append("}}");
      at = end + 1;
    } else {
      kept += word[at++];
    }
  }
  return kept;
}

void migrate(StoredCommand& command, const Schema& features) {
  const std::map<std::string, std::string> techniques{
      {"singles", "single-premises"},        {"bait", "positive-collection"},
      {"scouting", "few-rules-test"},        {"redrawing", "negative-intersection"},
      {"shrinking", "group-testing"},        {"halving", "premise-splitting"},
      {"coincidence", "premise-likelihood"}, {"probing", "random-probes"}};
  // A range beside a name was a name.
  const bool has_range_as_name = std::ranges::any_of(features, [](const Feature& feature) {
    return std::ranges::any_of(feature.values,
                               [](auto& value) { return value.find("..") != std::string::npos; });
  });
  const auto dashes = std::ranges::find(command, "--");
  for (std::string& word : std::span(command.begin(), dashes)) {
    const std::string value = word.substr(word.find('=') + 1);
    if (word.starts_with("--without=") && techniques.contains(value))
      word = "--without=" + techniques.at(value);
    // No such file is found, so the store's own features serve.
    if (word.starts_with("--features=") && has_range_as_name)
      word = "--features=/dev/null/" + value;
  }
  for (std::string& word : std::span(dashes, command.end()))
    word = with_new_places_escaped(word, features);
}

}  // namespace

StoredCommand command_of(StoredCommand start, const Options& options,
                         const std::function<bool(const Option&)>& is_kept) {
  for (const Option& row : options.rows()) {
    if (is_kept(row)) row.append_given(start);
  }
  const std::vector<std::string>& program = *options.program_target();
  if (!program.empty()) start.emplace_back("--");
  start.insert(start.end(), program.begin(), program.end());
  return start;
}

StoredCommand command_in(const StoreHeader& header) {
  StoredCommand command = header.command;
  if (header.is_of_first_release) migrate(command, declared_features(header));
  return command;
}

std::vector<StoredOption> options_in(const StoredCommand& command) {
  std::vector<StoredOption> options;
  for (const std::string& word : std::span(command.begin(), std::ranges::find(command, "--"))) {
    const std::size_t sign = word.find('=');
    if (word.starts_with("--"))
      options.push_back(
          {word.substr(0, sign), sign == std::string::npos ? "" : word.substr(sign + 1)});
  }
  return options;
}

std::vector<std::string> program_of(const StoredCommand& command) {
  const auto dashes = std::ranges::find(command, "--");
  return {dashes == command.end() ? dashes : dashes + 1, command.end()};
}

std::vector<std::string> values_in(const StoredCommand& command, std::string_view name) {
  std::vector<std::string> values;
  for (StoredOption& option : options_in(command)) {
    if (option.name == name) values.push_back(std::move(option.value));
  }
  return values;
}

StoredCommand without_options(const StoredCommand& command,
                              const std::function<bool(const std::string&)>& is_dropped) {
  const auto dashes = std::ranges::find(command, "--");
  StoredCommand kept;
  bool drops = false;
  for (const std::string& word : std::span(command.begin(), dashes)) {
    // An empty word is the value of the option before it.
    if (!word.empty()) drops = word.starts_with("--") && is_dropped(word.substr(0, word.find('=')));
    if (!drops) kept.push_back(word);
  }
  kept.insert(kept.end(), dashes, command.end());
  return kept;
}

void replay(const StoredCommand& command, Options& options) {
  for (const auto& [name, value] : options_in(command)) {
    if (Option* row = options.find(name)) row->set(row->given.emplace_back(value));
  }
}

}  // namespace querist::cli
