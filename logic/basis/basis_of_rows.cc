#include "querist/logic/basis/basis_of_rows.h"

#include <algorithm>
#include <unordered_set>

namespace querist {
namespace {

void add_distinct_rows(std::span<const AttributeSet> rows, PremiseSearch& search) {
  const auto hash = [](const AttributeSet* row) { return row->hash(); };
  const auto same = [](const AttributeSet* a, const AttributeSet* b) { return *a == *b; };
  std::unordered_set<const AttributeSet*, decltype(hash), decltype(same)> seen;
  for (const AttributeSet& row : rows) {
    if (seen.insert(&row).second) search.add_row(row, row);
  }
}

/// As sorting the rules, which are large and slow to compare, but mostly by a number.
HornTheory in_basis_order(HornTheory rules) {
  std::vector<std::pair<std::size_t, Rule*>> order;
  for (Rule& rule : rules) order.emplace_back(rule.premise.count(), &rule);
  std::ranges::sort(order, [](const auto& a, const auto& b) {
    if (a.first != b.first) return a.first < b.first;
    const auto mine = a.second->premise.words();
    const auto [x, y] = std::ranges::mismatch(mine, b.second->premise.words());
    return x != mine.end() && ((*x >> std::countr_zero(*x ^ *y)) & 1) != 0;
  });
  HornTheory sorted;
  sorted.reserve(rules.size());
  for (const auto& entry : order) sorted.push_back(std::move(*entry.second));
  return sorted;
}

}  // namespace

RowBasis basis_of_rows(std::size_t attributes, std::span<const AttributeSet> rows,
                       const BasisOptions& options) {
  const auto search = PremiseSearch::make(attributes, options.limits);
  if (options.limits.min_support > 1) {
    for (const AttributeSet& row : rows) search->add_row(row, row);
  } else {
    add_distinct_rows(rows, *search);
  }
  for (const Rule& rule : options.background) search->add_rule(rule);

  HornTheory rules;
  std::optional<Rule> rule = search->next();
  for (; rule && rules.size() < options.max_rules; rule = search->next()) {
    search->add_rule(*rule);
    rules.push_back(std::move(*rule));
  }
  return {in_basis_order(std::move(rules)), rule || search->gave_up()};
}

std::vector<AttributeSet> true_attributes_of(std::span<const Example> rows) {
  std::vector<AttributeSet> sets;
  sets.reserve(rows.size());
  for (const Example& row : rows) sets.push_back(row.instance.true_attributes());
  return sets;
}

}  // namespace querist
