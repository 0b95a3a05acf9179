#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "querist/formats/tables/grid.h"
#include "querist/formats/tables/marks.h"
#include "querist/formats/values.h"
#include "querist/logic/instance.h"

// What the texts of a column mean.
namespace querist::tables {

/// A feature, and its value for each text of the column that it is read from.
struct Reading {
  Feature feature;
  std::optional<std::size_t> column;  ///< Without one, the value is always unknown.
  std::vector<Value> values;
};

class ColumnReader {
 public:
  /// Both must outlive it.
  ColumnReader(const Grid& grid, const TableOptions& options)
      : grid_(grid), options_(options), marks_(grid) {}

  /// With the kind that the file declares, or else that the texts suggest.
  [[nodiscard]] Reading inferred(std::size_t place) const;
  /// With a value for each spelling, even of numbers.
  [[nodiscard]] Reading as_nominal(std::size_t place) const;
  /// With each number in its usual spelling. Throws InputError unless the column has numbers.
  [[nodiscard]] Reading as_ordered(std::size_t place) const;
  /// What in an inferred column may be a slip: a word among numbers, or two values nearly alike.
  [[nodiscard]] std::optional<std::string> doubt(const Reading& reading) const;
  [[nodiscard]] Reading as_feature(std::size_t place, const Feature& feature) const;
  /// For an attribute such as `Sky=Sunny` or `Age>=3` of `schema`, whose name starts with the
  /// column's and `sign`.
  [[nodiscard]] Reading as_attribute(std::size_t place, const Feature& attribute,
                                     std::string_view sign, const Schema& schema) const;

  [[nodiscard]] bool is_boolean(std::size_t place) const;
  /// Whether any column has just ticks, crosses and blanks.
  [[nodiscard]] bool has_crosses() const { return marks_.are_used(); }
  [[nodiscard]] const Marks& marks() const { return marks_; }

  using Numbers = std::optional<TextList>;
  /// plain_numbers(), where the column may hold numbers.
  [[nodiscard]] const Numbers& numbers_of(std::size_t place) const;

 private:
  enum class Spelling : std::uint8_t { kAsTyped, kOfNumbers };

  [[nodiscard]] Reading as_words(std::size_t place) const;
  [[nodiscard]] Reading ordered(std::size_t place, Spelling spelling) const;
  [[nodiscard]] Value value_of_stray(const Column& column, std::size_t text, const Feature& feature,
                                     const ValueNames& names) const;

  const Grid& grid_;
  const TableOptions& options_;
  Marks marks_;
  mutable std::unordered_map<std::size_t, Numbers> numbers_;
};

/// The label for each text of a column. Warns of a text that may be a slip for `positive`.
std::vector<Label> labels_in(const Grid& grid, std::size_t place, const ColumnReader& reader,
                             const std::optional<std::string>& positive);

}  // namespace querist::tables
