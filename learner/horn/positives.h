#pragma once

#include <optional>
#include <vector>

#include "querist/logic/basis/columns.h"
#include "querist/logic/horn/horn.h"

namespace querist::horn {

/// The known positives, indexed by attribute. A Horn theory's models are closed under intersection,
/// so the positives above a premise bound what it can imply.
class Positives {
 public:
  struct Row : PositiveBounds {
    const Example* example;
  };

  explicit Positives(std::size_t attributes) : columns_(attributes) {}

  /// Keeps a reference to `example`.
  void add(const Example& example) {
    if (!example.instance.is_complete()) incomplete_.push_back(rows_.size());
    rows_.push_back({PositiveBounds::of(example.instance), &example});
    columns_.add(rows_.back().certain, rows_.back().possible);
  }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  const Row& operator[](std::size_t place) const { return rows_[place]; }
  /// A bit for each row that has `attribute`.
  [[nodiscard]] std::span<const AttributeSet::Word> column(std::size_t attribute) const {
    return columns_.column(attribute);
  }

  /// The rows that have all of `x`.
  [[nodiscard]] AttributeSet above(const AttributeSet& x) const { return columns_.rows_with(x); }
  /// What those rows have in common, if there are any.
  [[nodiscard]] std::optional<AttributeSet> closure(const AttributeSet& x) const {
    return columns_.close(x);
  }
  /// All that `premise` may still imply.
  [[nodiscard]] Rule strongest_rule(const AttributeSet& premise) const {
    return Rule::concluding(premise, closure(premise));
  }

  /// A rule with no needless condition that `x` breaks and no row refutes, unless `x` is an
  /// intersection of rows.
  [[nodiscard]] std::optional<Rule> short_rule_against(const AttributeSet& x) const;

 private:
  std::vector<Row> rows_;
  std::vector<std::size_t> incomplete_;  // The places of those with unknown values.
  Columns columns_;
};

}  // namespace querist::horn
