#include "querist/formats/packed_table.h"

#include <algorithm>

#include "querist/logic/random.h"

namespace querist {

PackedTable::PackedTable(tables::Grid grid, Meaning meaning)
    : grid_(std::move(grid)), meaning_(std::move(meaning)) {
  for (tables::Reading& reading : meaning_.readings) schema_.push_back(std::move(reading.feature));
  for (std::size_t i = 0; i < grid_.columns.size(); ++i) {
    tables::Column& column = grid_.columns[i];
    column.first_lines = std::vector<std::uint32_t>();
    if (meaning_.names_column != i) column.texts = {};
  }
}

Instance PackedTable::instance(std::size_t row) const {
  std::vector<Value> values(schema_.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = value(row, i);
  return Instance(std::move(values));
}

Label PackedTable::label(std::size_t row) const {
  if (!meaning_.label_column) return Label::kPositive;
  return meaning_.labels[grid_.columns[*meaning_.label_column].codes[row]];
}

std::string PackedTable::name(std::size_t row) const {
  std::string_view own = grid_.row_names.empty() ? "" : grid_.row_names[row];
  if (meaning_.names_column) own = grid_.columns[*meaning_.names_column].cell(row);
  return own.empty() ? "row " + std::to_string(row + 1) : std::string(own);
}

std::uint32_t PackedTable::hash_of(std::size_t row) const {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
  auto state = static_cast<std::uint64_t>(label(row));
  for (std::size_t i = 0; i < schema_.size(); ++i) {
    state = (state ^ (state >> 32U) ^ static_cast<std::uint64_t>(value(row, i))) * kOdd;
  }
  return static_cast<std::uint32_t>(mix(state, 0));
}

bool PackedTable::are_alike(std::size_t a, std::size_t b) const {
  for (std::size_t i = 0; i < schema_.size(); ++i) {
    if (value(a, i) != value(b, i)) return false;
  }
  return label(a) == label(b);
}

std::vector<RepeatedRow> PackedTable::distinct() const {
  std::vector<RepeatedRow> found;
  std::vector<std::uint32_t> hashes;
  std::vector<std::uint32_t> slots;  // A place in `found` plus one, or zero.
  const auto slot_for = [&](std::uint32_t hash, std::size_t row) -> std::uint32_t& {
    for (std::size_t at = hash;; ++at) {
      std::uint32_t& slot = slots[at & (slots.size() - 1)];
      if (slot == 0 || (hashes[slot - 1] == hash && are_alike(found[slot - 1].first, row)))
        return slot;
    }
  };
  for (std::uint32_t row = 0; row < size(); ++row) {
    if (found.size() * 2 >= slots.size()) {
      slots.assign(std::max<std::size_t>(16, 2 * slots.size()), 0);
      for (std::uint32_t i = 0; i < found.size(); ++i) slot_for(hashes[i], found[i].first) = i + 1;
    }
    const std::uint32_t hash = hash_of(row);
    std::uint32_t& slot = slot_for(hash, row);
    if (slot == 0) {
      found.push_back({row, 0});
      hashes.push_back(hash);
      slot = static_cast<std::uint32_t>(found.size());
    }
    ++found[slot - 1].count;
  }
  return found;
}

Table PackedTable::unpacked() const {
  Table table{schema_};
  table.rows.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) table.rows.push_back(row(i));
  return table;
}

}  // namespace querist
