#include "querist/formats/spelling.h"

#include <algorithm>
#include <numeric>

#include "querist/system/text.h"

namespace querist {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_above(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t substitution = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + substitution});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& known) {
  constexpr std::size_t kComparedBytes = 64;
  constexpr std::size_t kListed = 8;
  if (known.empty()) return "";
  const std::string wanted = lower_case(typed.substr(0, kComparedBytes));
  const std::string* nearest = nullptr;
  std::size_t too_far = ((wanted.size() + 1) / 3) + 1;
  for (const std::string& name : known) {
    const std::size_t distance = edit_distance(wanted, lower_case(name.substr(0, kComparedBytes)));
    if (distance < too_far) {
      too_far = distance;
      nearest = &name;
    }
  }
  if (nearest != nullptr) return "; did you mean " + shown(*nearest) + "?";
  return (known.size() == 1 ? "; the only choice is " : "; the choices are ") +
         first_few(known, kListed);
}

bool differ_by_a_slip(std::string_view a, std::string_view b) {
  constexpr std::size_t kLongest = 64;
  // A letter outside ASCII has two bytes or more.
  const std::size_t slip = is_ascii(a) && is_ascii(b) ? 1 : 2;
  return std::max(a.size(), b.size()) <= kLongest && std::max(a.size(), b.size()) > 2 * slip &&
         edit_distance(lower_case(a), lower_case(b)) <= slip;
}

std::vector<std::string> feature_names(const Schema& schema) {
  std::vector<std::string> names;
  for (const Feature& feature : schema) names.push_back(feature.name);
  return names;
}

}  // namespace querist
