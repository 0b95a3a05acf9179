#pragma once

#include <optional>
#include <vector>

#include "querist/logic/horn/horn.h"

namespace querist::horn {

/// The known positives, indexed by attribute. A Horn theory's models are closed under intersection,
/// so the positives above a premise bound what it can imply.
class Positives {
 public:
  using Word = AttributeSet::Word;

  struct Row : PositiveBounds {
    const Example* example;
  };

  explicit Positives(std::size_t attributes) : columns_(attributes) {}

  /// Keeps a reference to `example`.
  void add(const Example& example);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  const Row& operator[](std::size_t place) const { return rows_[place]; }
  /// A bit for each row that has `attribute`.
  [[nodiscard]] std::span<const Word> column(std::size_t attribute) const {
    return columns_[attribute];
  }

  /// The rows that have all of `x`.
  [[nodiscard]] AttributeSet above(const AttributeSet& x) const;
  /// What those rows have in common, if there are any.
  [[nodiscard]] std::optional<AttributeSet> closure(const AttributeSet& x) const;
  /// All that `premise` may still imply.
  [[nodiscard]] Rule strongest_rule(const AttributeSet& premise) const {
    return Rule::concluding(premise, closure(premise));
  }

 private:
  std::vector<Row> rows_;
  std::vector<std::vector<Word>> columns_;
};

}  // namespace querist::horn
