#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "querist/logic/instance.h"
#include "querist/oracles/program/program_oracle.h"

namespace querist {

/// In a filled argument or file: the run's scratch folder. No argument can hold it otherwise.
inline constexpr char kScratchMark = '\0';

/// A copy of ProgramOptions::template_text, for one run.
struct FilledFile {
  std::string path;
  std::string text;
};

/// A command with places for an instance; docs/programs.md lists them. What is filled in is never
/// read again, and is split only where ProgramOptions::splits_options says so.
class CommandTemplate {
 public:
  /// Throws InputError for an empty command, and for what looks like a misspelt `{name}`.
  /// Likewise for a value to omit that no argument can hold.
  explicit CommandTemplate(const ProgramOptions& options);

  /// `instance` must fit the schema, and have no unknown value.
  [[nodiscard]] std::vector<std::string> filled(const Instance& instance) const;
  /// The same with just these flags, in this order.
  [[nodiscard]] std::vector<std::string> filled(const Instance& instance,
                                                const std::vector<std::size_t>& flags) const;
  /// The Boolean features that are true.
  [[nodiscard]] std::vector<std::size_t> flags_of(const Instance& instance) const;
  /// Whether an argument has `{}` or `{,}`.
  [[nodiscard]] bool lists_flags() const;
  /// Nothing where there is no template.
  [[nodiscard]] std::optional<FilledFile> filled_file(const Instance& instance) const;
  /// The value at which the arguments of `feature` are left out, if there is just one.
  [[nodiscard]] std::optional<Value> omitted_value(std::size_t feature) const;
  /// The names of the features on which no argument depends.
  [[nodiscard]] std::vector<std::string> unused_features() const;
  /// A sentence for each thing that the command is unlikely to mean as it is written.
  [[nodiscard]] std::vector<std::string> likely_slips() const;
  [[nodiscard]] bool has_places() const { return has_places_; }

  /// Some text, and the place that follows it.
  struct Piece {
    enum class Place : std::uint8_t { kNone, kValue, kEachFlag, kFlagList };
    std::string text;
    Place place = Place::kNone;
    std::optional<std::size_t> feature;  ///< For kValue.
  };
  /// Its last piece has no place.
  using Argument = std::vector<Piece>;
  [[nodiscard]] const std::vector<Argument>& arguments() const { return arguments_; }

 private:
  Argument parse(const std::string& text, bool is_argument);
  /// The bytes of `rest` that are a place or an escaped one, which it adds to `pieces`.
  std::size_t take_place(std::string_view rest, bool takes_flags, Argument& pieces);
  [[nodiscard]] std::optional<std::size_t> feature_at(std::string_view text) const;
  [[nodiscard]] std::vector<bool> named_features() const;
  void omit(const std::string& typed);
  void append(const Argument& pieces, const Instance& instance,
              const std::vector<std::size_t>& flags, bool may_split,
              std::vector<std::string>& words) const;

  Schema schema_;
  std::vector<Argument> arguments_;
  std::string file_path_;
  std::vector<Argument> file_lines_;
  bool names_file_ = false;
  std::set<std::pair<std::size_t, Value>> omitted_;
  bool splits_options_ = false;
  bool has_places_ = false;
};

/// The arguments on one line, in quotes where they need them. To be run, see shell_line().
std::string command_text(const std::vector<std::string>& arguments);

}  // namespace querist
