#include "querist/formats/cross_table.h"

#include <set>

#include "querist/logic/limits.h"

namespace querist {
namespace {

/// Few of `rows`, which have every value of an ordered feature that any of them has: all that a
/// scaling needs. It stops early where they are too many to scale anyway.
Table rows_with_every_value(const PackedTable& table, const std::vector<RepeatedRow>& rows) {
  Table few{table.schema()};
  for (std::size_t i = 0; i < table.schema().size(); ++i) {
    if (!table.schema()[i].is_ordered()) continue;
    std::set<Value> seen;
    for (const RepeatedRow& row : rows) {
      if (!seen.insert(table.value(row.first, i)).second) continue;
      few.rows.push_back({table.instance(row.first)});
      if (seen.size() > limits::kFeatures + 2 || few.rows.size() > 3 * limits::kFeatures)
        return few;
    }
  }
  return few;
}

}  // namespace

CrossTable::CrossTable(const PackedTable& table) : table_(table), distinct_(table.distinct()) {
  std::erase_if(distinct_,
                [&](const RepeatedRow& row) { return table.label(row.first) != Label::kPositive; });
  if (!is_boolean(table.schema()))
    scaling_ = Scaling::of_table(rows_with_every_value(table, distinct_));
  if (table.unknown_values() == 0) return;
  for (const RepeatedRow& row : distinct_) {
    incomplete_rows_ += table.instance(row.first).is_complete() ? 0 : row.count;
  }
}

AttributeSet CrossTable::crosses(std::size_t row) const {
  if (scaling_) return scaling_->encode(table_.instance(row)).true_attributes();
  AttributeSet set(table_.schema().size());
  const auto words = set.words();
  for (std::size_t i = 0; i < set.universe(); ++i) {  // Without a branch that cannot be predicted.
    words[i / AttributeSet::kWordBits] |= static_cast<AttributeSet::Word>(table_.value(row, i) == 1)
                                          << (i % AttributeSet::kWordBits);
  }
  return set;
}

}  // namespace querist
