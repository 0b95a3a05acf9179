#include "querist/learner/session/command_migration.h"

#include <algorithm>
#include <map>
#include <span>

namespace querist::store_tables {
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

}  // namespace

void migrate_command(StoreHeader& header) {
  const std::map<std::string, std::string> techniques{
      {"singles", "single-premises"},        {"bait", "positive-collection"},
      {"scouting", "few-rules-test"},        {"redrawing", "negative-intersection"},
      {"shrinking", "group-testing"},        {"halving", "premise-splitting"},
      {"coincidence", "premise-likelihood"}, {"probing", "random-probes"}};
  // A range beside a name was a name.
  const bool has_range_as_name = std::ranges::any_of(header.schema, [](const Feature& feature) {
    return std::ranges::any_of(feature.values,
                               [](auto& value) { return value.find("..") != std::string::npos; });
  });
  const auto dashes = std::ranges::find(header.command, "--");
  for (std::string& word : std::span(header.command.begin(), dashes)) {
    const std::string value = word.substr(word.find('=') + 1);
    if (word.starts_with("--without=") && techniques.contains(value))
      word = "--without=" + techniques.at(value);
    // No such file is found, so the store's own features serve.
    if (word.starts_with("--features=") && has_range_as_name)
      word = "--features=/dev/null/" + value;
  }
  for (std::string& word : std::span(dashes, header.command.end()))
    word = with_new_places_escaped(word, header.schema);
}

}  // namespace querist::store_tables
