#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "querist/formats/table_file.h"
#include "querist/formats/tables/columns.h"

namespace querist {

/// A row, and how many rows have its values and its label.
struct RepeatedRow {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// A table in a few bits a cell. A Table takes 160 bytes a row and more, which is many times the
/// file, so this one makes a row only when it is asked for.
class PackedTable {
 public:
  /// What the columns of a grid mean.
  struct Meaning {
    std::vector<tables::Reading> readings;
    std::optional<std::size_t> label_column;
    std::vector<Label> labels;  ///< For each text of that column.
    std::optional<std::size_t> names_column;
    std::size_t unknown_values = 0;
    std::string account;
  };

  PackedTable(tables::Grid grid, Meaning meaning);

  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] std::size_t size() const { return grid_.rows; }
  [[nodiscard]] std::size_t unknown_values() const { return meaning_.unknown_values; }
  /// One printable line on how the columns were understood.
  [[nodiscard]] const std::string& account() const { return meaning_.account; }

  /// Whether each feature was found in a column.
  [[nodiscard]] bool has_all_features() const {
    return std::ranges::all_of(meaning_.readings,
                               [](const tables::Reading& each) { return each.column.has_value(); });
  }

  [[nodiscard]] Value value(std::size_t row, std::size_t feature) const {
    const tables::Reading& reading = meaning_.readings[feature];
    return reading.column ? reading.values[grid_.columns[*reading.column].codes[row]]
                          : kUnknownValue;
  }
  [[nodiscard]] Instance instance(std::size_t row) const;
  [[nodiscard]] Label label(std::size_t row) const;
  /// A row without a name of its own is "row N", counted from 1.
  [[nodiscard]] std::string name(std::size_t row) const;
  [[nodiscard]] Example row(std::size_t place) const {
    return {instance(place), label(place), name(place)};
  }

  /// The rows that differ from all before them in a value or the label, in order.
  [[nodiscard]] std::vector<RepeatedRow> distinct() const;
  [[nodiscard]] Table unpacked() const;

 private:
  [[nodiscard]] std::uint32_t hash_of(std::size_t row) const;
  [[nodiscard]] bool are_alike(std::size_t a, std::size_t b) const;

  tables::Grid grid_;
  Meaning meaning_;  // The features of its readings have moved to the schema.
  Schema schema_;
};

/// As read_table().
PackedTable read_packed_table(const std::string& path, const TableOptions& options = {});

}  // namespace querist
