#include "querist/oracles/program/named_paths.h"

#include <algorithm>

namespace querist::program {

std::set<std::string> words_in(const std::vector<std::string>& command, const Schema& features) {
  std::set<std::string> words(command.begin(), command.end());
  for (const std::string& argument : command) {
    if (argument.size() > 2 && argument[0] == '-' && argument[1] != '-') {
      words.insert(argument.substr(2));
    }
    for (std::size_t start = 0; start < argument.size();) {
      const std::size_t end =
          std::min(argument.find_first_of(" \t\n=;&|()<>'\"", start), argument.size());
      words.insert(argument.substr(start, end - start));
      start = end + 1;
    }
  }
  for (const std::string& word : std::set(words)) {
    for (const Feature& feature : features) {
      const std::size_t place = word.find("{" + feature.name + "}");
      if (place == std::string::npos) continue;
      for (const std::string& value : feature.values) {
        words.insert(std::string(word).replace(place, feature.name.size() + 2, value));
      }
    }
  }
  words.erase("");
  return words;
}

}  // namespace querist::program
