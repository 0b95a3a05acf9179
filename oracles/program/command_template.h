#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "querist/logic/instance.h"
#include "querist/oracles/program/program_oracle.h"

namespace querist {

/// A command with places for an instance. An argument `{}` becomes the names of the true Boolean
/// features, one argument each. `{name}`, anywhere in an argument, becomes that feature's value,
/// and `{{name}}` the text `{name}`. What is filled in is never read again, and is split only where
/// ProgramOptions::splits_options says so.
class CommandTemplate {
 public:
  /// Throws InputError for an empty command, and for what looks like a misspelt `{name}`.
  CommandTemplate(const std::vector<std::string>& arguments, Schema schema);
  /// Throws InputError also for a value to omit that no argument can hold.
  explicit CommandTemplate(const ProgramOptions& options);

  /// `instance` must fit the schema, and have no unknown value.
  [[nodiscard]] std::vector<std::string> filled(const Instance& instance) const;
  /// The value at which the arguments of `feature` are left out, if there is just one.
  [[nodiscard]] std::optional<Value> omitted_value(std::size_t feature) const;
  /// The names of the features on which no argument depends.
  [[nodiscard]] std::vector<std::string> unused_features() const;
  /// A sentence for each thing that the command is unlikely to mean as it is written.
  [[nodiscard]] std::vector<std::string> likely_slips() const;
  [[nodiscard]] bool has_places() const { return has_places_; }

 private:
  struct Piece {
    std::string text;
    std::optional<std::size_t> feature;  ///< Its value follows the text.
  };
  using Argument = std::vector<Piece>;  // Empty for `{}`.

  Argument parse(const std::string& argument);
  [[nodiscard]] std::optional<std::size_t> feature_at(std::string_view text) const;
  [[nodiscard]] std::vector<bool> named_features() const;
  void omit(const std::string& typed);
  void append(const Argument& pieces, const Instance& instance,
              std::vector<std::string>& command) const;

  Schema schema_;
  std::vector<Argument> arguments_;
  std::set<std::pair<std::size_t, Value>> omitted_;
  bool splits_options_ = false;
  bool has_places_ = false;
};

/// The arguments on one line, quoted where a POSIX shell would need it.
std::string command_text(const std::vector<std::string>& arguments);

}  // namespace querist
