#include "querist/learner/constraints/messages.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace querist::constraints {
namespace {

/// Runs of ASCII letters, digits and the signs that stand inside names and paths.
std::vector<std::string_view> words_of_message(std::string_view text) {
  const auto is_inside = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_+./\\").find(static_cast<char>(c)) != std::string_view::npos;
  };
  std::vector<std::string_view> words;
  for (const auto* at = text.begin();
       (at = std::find_if(at, text.end(), is_inside)) != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), is_inside);
    std::string_view word(at, end);
    while (word.starts_with('-')) word.remove_prefix(1);
    while (word.ends_with('.')) word.remove_suffix(1);
    if (!word.empty()) words.push_back(word);
    at = end;
  }
  return words;
}

bool varies_between_runs(std::string_view word) {
  return word.find_first_of("0123456789/\\") != std::string_view::npos;
}

}  // namespace

MessageKinds::MessageKinds(const Schema& schema) : schema_(schema) {
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    const auto words = words_of_message(schema[feature].name);
    if (!words.empty()) features_by_word_.emplace(words.front(), feature);
  }
}

MessageKinds::Kind MessageKinds::kind_of(std::string_view message, const Instance& refused) {
  if (message.empty()) return kNone;
  std::multimap<std::string, std::size_t, std::less<>> values;
  for (std::size_t feature = 0; feature < schema_.size(); ++feature) {
    if (!schema_[feature].values.empty())
      values.emplace(schema_[feature].value_name(refused[feature]), feature);
  }
  const auto words = words_of_message(message);
  std::set<std::size_t> named;
  // Letters outside ASCII are kept as they are, since no word above holds them.
  std::string pattern;
  std::ranges::copy_if(message, std::back_inserter(pattern),
                       [](unsigned char c) { return c > 0x7f; });
  for (auto word = words.begin(); word != words.end(); ++word) {
    bool is_name = false;
    for (auto [at, end] = features_by_word_.equal_range(*word); at != end; ++at) {
      const auto name = words_of_message(schema_[at->second].name);
      if (std::mismatch(name.begin(), name.end(), word, words.end()).first != name.end()) continue;
      named.insert(at->second);
      is_name = true;
    }
    const std::size_t holders = values.count(*word);
    if (holders == 1) named.insert(values.find(*word)->second);
    pattern += is_name || (holders == 0 && !varies_between_runs(*word)) ? *word : "*";
    pattern += ' ';
  }
  const auto [kind, is_new] = kinds_.try_emplace(std::move(pattern), named_.size());
  if (is_new) named_.emplace_back(named.begin(), named.end());
  return kind->second;
}

}  // namespace querist::constraints
