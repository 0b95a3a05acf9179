#include "querist/logic/constraints/combinations.h"

#include <algorithm>

#include "querist/logic/constraints/solver.h"

namespace querist {

HeldCombinations::HeldCombinations(Cells cells) : cells_(std::move(cells)) {
  for (std::size_t feature = 0; feature < cells_.size(); ++feature) {
    features_.resize(features_.size() + cells_[feature].size(), feature);
    starts_.push_back(static_cast<std::uint32_t>(features_.size()));
  }
  rows_.resize(features_.size());
}

std::uint32_t HeldCombinations::cell_with(std::size_t feature, Value value) const {
  return starts_[feature] + static_cast<std::uint32_t>(cell_of(cells_[feature], value));
}

void HeldCombinations::add(const Instance& row) {
  const std::size_t bit = row_count_++ % AttributeSet::kWordBits;
  if (bit == 0) {
    for (std::vector<Word>& words : rows_) words.push_back(0);
  }
  for (std::size_t feature = 0; feature < cells_.size(); ++feature) {
    rows_[cell_with(feature, row[feature])].back() |= Word{1} << bit;
  }
}

void HeldCombinations::catch_up(const Cells& cells, std::span<const Instance> rows) {
  if (cells != cells_) *this = HeldCombinations(cells);
  for (const Instance& row : rows.subspan(row_count_)) add(row);
}

AttributeSet HeldCombinations::rows_with(const Condition& condition) const {
  const auto& [feature, values] = condition;
  AttributeSet rows(row_count_);
  for (auto cell = first_cell(feature); cell < first_cell(feature + 1); ++cell) {
    if (values.contains(values_of(cell).min))
      std::ranges::transform(rows.words(), rows_[cell], rows.words().begin(), std::bit_or());
  }
  return rows;
}

bool HeldCombinations::is_held(std::span<const std::uint32_t> combination) const {
  for (std::size_t word = 0; word < AttributeSet::words_for(row_count_); ++word) {
    Word common = ~Word{0};
    for (const std::uint32_t cell : combination) common &= rows_[cell][word];
    if (common != 0) return true;
  }
  return false;
}

Conjunction HeldCombinations::conjunction_of(const Combination& combination) const {
  Conjunction conjunction;
  for (const std::uint32_t cell : combination) {
    if (cells_[features_[cell]].size() == 1) continue;
    const Interval& values = values_of(cell);
    conjunction.conditions.push_back({features_[cell], ValueSet::between(values.min, values.max)});
  }
  return conjunction;
}

double HeldCombinations::count(std::size_t size) const {
  std::vector<double> of_size(size + 1);
  of_size[0] = 1;
  for (const std::vector<Interval>& cells : cells_) {
    for (std::size_t i = size; i > 0; --i) {
      of_size[i] += of_size[i - 1] * static_cast<double>(cells.size());
    }
  }
  return of_size[size];
}

MissingCombinations::MissingCombinations(const HeldCombinations& held, std::size_t size,
                                         SatSolver::Checkpoint checkpoint)
    : held_(held), size_(size), checkpoint_(std::move(checkpoint)) {}

bool MissingCombinations::has_held_parts() const {
  Combination part(at_.begin() + 1, at_.end());
  for (std::size_t i = 0; i < part.size(); ++i) {
    if (!held_.is_held(part)) return false;
    part[i] = at_[i];
  }
  return true;
}

bool MissingCombinations::find_last_cell() {
  for (; at_.back() < held_.cell_count(); ++at_.back()) {
    if (!held_.is_held(at_) && has_held_parts()) return true;
  }
  return false;
}

std::optional<Combination> MissingCombinations::next() {
  while (!at_.empty()) {
    if (at_.size() == size_ && find_last_cell()) {
      Combination found = at_;
      ++at_.back();
      return found;
    }
    if (at_.back() >= held_.cell_count()) {
      at_.pop_back();
      if (!at_.empty()) ++at_.back();
      if (checkpoint_) checkpoint_();
    } else if (held_.is_held(at_)) {
      at_.push_back(held_.first_cell(held_.feature_of(at_.back()) + 1));
    } else {
      ++at_.back();
    }
  }
  return std::nullopt;
}

std::size_t strength_of(std::span<const Instance> rows, const Constraints& constraints,
                        const Schema& schema, std::size_t most, double most_combinations) {
  // Each value that a row has is a cell, so a wider cell is in no row and a range is not spelt out.
  Constraints borders;
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    std::vector<Value> values;
    for (const Instance& row : rows) values.push_back(row[feature]);
    for (const Value value : ValueSet::of(values).values()) {
      borders.forbidden.push_back({{{feature, ValueSet::between(value, value)}}});
    }
  }
  HeldCombinations held(cells_between_borders(schema, borders));
  for (const Instance& row : rows) held.add(row);
  ConstraintSolver solver(schema, constraints);
  std::size_t strength = 0;
  while (strength < std::min(most, schema.size()) &&
         held.count(strength + 1) <= most_combinations) {
    MissingCombinations missing(held, strength + 1);
    while (const auto combination = missing.next()) {
      if (solver.allows(held.conjunction_of(*combination))) return strength;
    }
    ++strength;
  }
  return strength;
}

}  // namespace querist
