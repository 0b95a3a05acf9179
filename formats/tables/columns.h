#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "querist/formats/tables/grid.h"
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
  explicit ColumnReader(const Grid& grid);

  /// With the kind that the file declares, or else that the texts suggest.
  [[nodiscard]] Reading inferred(std::size_t place) const;
  /// What in an inferred column may be a slip: a word among numbers, or two values nearly alike.
  [[nodiscard]] std::optional<std::string> doubt(const Reading& reading) const;
  [[nodiscard]] Reading as_feature(std::size_t place, const Feature& feature) const;
  /// For an attribute such as `Sky=Sunny` or `Age>=3` of `schema`, whose name starts with the
  /// column's and `sign`.
  [[nodiscard]] Reading as_attribute(std::size_t place, const Feature& attribute,
                                     std::string_view sign, const Schema& schema) const;
  [[nodiscard]] std::vector<Label> as_labels(std::size_t place,
                                             const std::optional<std::string>& positive) const;

  [[nodiscard]] bool is_boolean(std::size_t place) const;
  /// Whether any column has just crosses and blanks.
  [[nodiscard]] bool has_crosses() const { return has_crosses_; }

 private:
  using Numbers = std::optional<std::vector<std::string>>;

  [[nodiscard]] const Numbers& numbers_of(std::size_t place) const;
  [[nodiscard]] bool is_crosses(const Column& column) const;
  [[nodiscard]] Feature inferred_feature(std::size_t place) const;

  const Grid& grid_;
  bool has_crosses_ = false;
  mutable std::unordered_map<std::size_t, Numbers> numbers_;
};

}  // namespace querist::tables
