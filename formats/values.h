#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "querist/logic/feature.h"

// Values as people spell them.
namespace querist {

/// ✓ and its like.
bool is_tick(std::string_view text);
/// ✗ and its like, which unlike `x` and `×` never mean yes.
bool is_ballot_cross(std::string_view text);

/// yes, true, 1, y, on, x and the like, and their opposites, in any letter case.
std::optional<bool> truth_in(std::string_view text);

/// Finds the values of one feature by name. The feature must outlive it.
class ValueNames {
 public:
  explicit ValueNames(const Feature& feature);

  /// A name that is not exact may differ in letter case, or be another spelling of a number, as
  /// long as just one value fits.
  [[nodiscard]] std::optional<Value> find(std::string_view text) const;
  /// Why find() found nothing, with the nearest value.
  [[nodiscard]] std::string complaint(std::string_view text) const;

 private:
  const Feature& feature_;
  std::unordered_map<std::string_view, Value> exact_;
  std::unordered_map<std::string, Value> composed_;
  std::unordered_map<std::string, std::optional<Value>> loose_;
};

/// The same for two spellings of a number, and for texts that lower_case() makes alike.
std::string loose_spelling(std::string_view text);

/// A finite number in plain decimal or scientific notation.
std::optional<double> decimal_in(std::string_view text);

/// A whole number within the limit on integers, also where it is written as 3.0 or 1e3.
std::optional<Value> integer_in(std::string_view text);

}  // namespace querist
