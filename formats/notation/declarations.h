#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "querist/formats/notation/statement.h"
#include "querist/logic/feature.h"

namespace querist::notation {

/// The features of a file, by name.
class Declarations {
 public:
  Declarations() = default;
  explicit Declarations(const Schema& known);

  /// Takes a line of a features file.
  void declare(const Statement& statement);
  /// Takes what follows `attributes:`.
  void declare_attributes(const Statement& statement, std::string_view list);

  /// The feature that `piece` names. `Sky = Sunny` also finds one called `Sky=Sunny`.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view piece) const;
  /// The same, but fails with the nearest name.
  [[nodiscard]] std::size_t require(const Statement& statement, std::string_view piece) const;
  /// For a file that declares nothing: a new name is a new Boolean feature.
  std::size_t find_or_add(const Statement& statement, std::string_view piece);

  [[nodiscard]] const Schema& schema() const { return schema_; }

 private:
  void add(const Statement& statement, Feature feature);

  Schema schema_;
  std::unordered_map<std::string, std::size_t> places_;
  std::unordered_map<std::string, std::size_t> composed_places_;
  std::unordered_map<std::string, std::size_t> undeclared_in_lower_case_;
};

/// For a name that is unknown: how to write arithmetic, if that may be what was meant.
std::string_view arithmetic_hint(std::string_view name);

/// What follows a declaration on its line: the feature's description as a comment, and \n.
std::string declaration_end(const Feature& feature);

/// Such values change places unless they are quoted: no rule can name a feature's first value, and
/// whoever writes `Smoker: yes, no` has rules about smokers in mind.
bool are_yes_and_no(std::string_view first, std::string_view second);

}  // namespace querist::notation
