#pragma once

#include <optional>
#include <vector>

#include "querist/formats/packed_table.h"
#include "querist/logic/scaling.h"

namespace querist {

/// The positive rows of a table, as sets of the attributes of Scaling::of_table(). An unknown value
/// gives no attribute. The table must outlive it.
class CrossTable {
 public:
  /// Throws InputError past the limit on attributes.
  explicit CrossTable(const PackedTable& table);

  [[nodiscard]] const Schema& attributes() const {
    return scaling_ ? scaling_->attributes() : table_.schema();
  }
  /// The features, where the attributes differ from them; else none.
  [[nodiscard]] Schema declared() const { return scaling_ ? table_.schema() : Schema(); }
  /// The positive ones of PackedTable::distinct().
  [[nodiscard]] const std::vector<RepeatedRow>& distinct() const { return distinct_; }
  [[nodiscard]] AttributeSet crosses(std::size_t row) const;
  /// Positive rows with an unknown value.
  [[nodiscard]] std::size_t incomplete_rows() const { return incomplete_rows_; }

 private:
  const PackedTable& table_;
  std::vector<RepeatedRow> distinct_;
  std::optional<Scaling> scaling_;
  std::size_t incomplete_rows_ = 0;
};

}  // namespace querist
