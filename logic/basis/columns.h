#pragma once

#include <optional>
#include <span>
#include <vector>

#include "querist/logic/horn/horn.h"

namespace querist {

/// Rows of attributes, indexed by column. A set of rows is an AttributeSet over their numbers.
class Columns {
 public:
  using Word = AttributeSet::Word;

  explicit Columns(std::size_t attributes, std::span<const AttributeSet> rows = {});

  /// Adds a row that has all of `certain`, and nothing outside `possible`.
  void add(const AttributeSet& certain, const AttributeSet& possible);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// A bit for each row that has `attribute` for certain.
  [[nodiscard]] std::span<const Word> column(std::size_t attribute) const {
    return columns_[attribute];
  }
  [[nodiscard]] AttributeSet rows_with(const AttributeSet& attributes) const;
  /// For rows without unknown values.
  [[nodiscard]] AttributeSet rows_breaking(const Rule& rule) const;
  /// What all the rows with these attributes may share, if there is such a row.
  [[nodiscard]] std::optional<AttributeSet> close(const AttributeSet& attributes) const;

 private:
  std::size_t size_ = 0;
  std::vector<std::vector<Word>> columns_;
  std::vector<Word> possible_;  // Row after row.
};

}  // namespace querist
