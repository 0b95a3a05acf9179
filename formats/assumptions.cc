#include "querist/formats/assumptions.h"

#include <map>
#include <string_view>

namespace querist {

std::string assumption_in_words(const std::string& assumption) {
  static const std::map<std::string_view, std::string_view> words = {
      {"the target is Horn", R"(no true rule has a choice in it, as "A needs B or C" has)"},
      {"the target is Horn; if not, these are just its Horn rules",
       R"(no true rule has a choice in it, as "A needs B or C" has (such a rule would be missed))"},
      {"the target is a conjunction", "a yes means meeting every condition of one list"},
      {"the target is a conjunction with internal disjunction",
       "a yes means meeting every condition of one list, each of which may allow several values"},
      {"whatever the positives do not force is negative",
       "that list is the narrowest that fits the yeses"},
  };
  const auto found = words.find(assumption);
  return found == words.end() ? assumption : std::string(found->second);
}

}  // namespace querist
