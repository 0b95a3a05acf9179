// The sorted rows form a tree, with a level for each feature. Whatever leaves that tree is
// forbidden. While there is time, each such combination is cut down to what no row has.

#include "querist/formats/whole_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "querist/logic/constraints/conversion.h"
#include "querist/logic/limits.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

using ListedRow = std::vector<Value>;

void list_numbers_that_occur(Feature& feature, std::size_t place, std::vector<ListedRow>& rows) {
  std::vector<Value> numbers;
  for (const ListedRow& row : rows) numbers.push_back(row[place]);
  numbers = ValueSet::of(numbers).values();
  if (numbers.size() == feature.value_count()) return;
  std::vector<std::string> names;
  for (const Value number : numbers) names.push_back(feature.value_name(number));
  feature = Feature::ordinal(feature.name, std::move(names));
  for (ListedRow& row : rows)
    row[place] = std::ranges::lower_bound(numbers, row[place]) - numbers.begin();
}

/// Calls `visit` with a row, a level, and the values there that no row with the same start has.
template <typename Visit>
void for_each_gap(std::span<const ListedRow> rows, const Schema& schema, const Visit& visit) {
  std::vector<std::size_t> shared(rows.size());  // How many values a row shares with the last.
  for (std::size_t i = 1; i < rows.size(); ++i) {
    shared[i] =
        static_cast<std::size_t>(std::ranges::mismatch(rows[i], rows[i - 1]).in1 - rows[i].begin());
  }
  for (std::size_t level = 0; level < schema.size(); ++level) {
    std::vector<Value> seen;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (seen.empty() || seen.back() != rows[i][level]) seen.push_back(rows[i][level]);
      if (i + 1 < rows.size() && shared[i + 1] >= level) continue;
      if (seen.size() < schema[level].value_count())
        visit(rows[i], level, ValueSet::all_of(schema[level]) - ValueSet::of(seen));
      seen.clear();
    }
  }
}

/// Which of the first values of `start` are needed to keep `missing` away from every row.
std::vector<bool> needed_levels(std::span<const ListedRow> rows, const ListedRow& start,
                                const Condition& missing) {
  const std::size_t levels = missing.feature;
  std::vector<std::pair<const ListedRow*, std::size_t>> rivals;  // With how often they differ.
  for (const ListedRow& row : rows) {
    if (!missing.matching.contains(row[levels])) continue;
    std::size_t& differences = rivals.emplace_back(&row, 0).second;
    for (std::size_t i = 0; i < levels; ++i) differences += row[i] != start[i] ? 1 : 0;
  }
  std::vector<bool> is_needed(levels);
  for (std::size_t i = 0; i < levels; ++i) {
    is_needed[i] = std::ranges::any_of(rivals, [&](const auto& rival) {
      return rival.second == 1 && (*rival.first)[i] != start[i];
    });
    if (is_needed[i]) continue;
    for (auto& [row, differences] : rivals) differences -= (*row)[i] != start[i] ? 1 : 0;
  }
  return is_needed;
}

std::vector<ListedRow> sorted_rows(Table& table, const std::string& source) {
  std::vector<ListedRow> rows;
  for (const Example& row : table.rows) {
    if (const AttributeSet unknown = row.instance.unknown_features(); !unknown.empty()) {
      fail_at(source, 0,
              fmt::format("as rules, a table lists all that is valid, but {} has no value for {}",
                          row.name, shown(table.schema[*unknown.begin()].name)));
    }
    rows.push_back(row.instance.values());
  }
  if (rows.empty())
    fail_at(source, 0, "as rules, a table lists all that is valid, but this has no row");
  for (std::size_t i = 0; i < table.schema.size(); ++i) {
    if (table.schema[i].kind == FeatureKind::kInteger)
      list_numbers_that_occur(table.schema[i], i, rows);
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace

ConstraintsFile constraints_of_whole_list(Table table, const std::string& source) {
  constexpr std::size_t kMostConditions = 5 * limits::kRules;
  constexpr std::size_t kMostCompared = 200'000'000;
  const std::vector<ListedRow> rows = sorted_rows(table, source);
  std::set<Conjunction> forbidden;
  std::size_t conditions = 0;
  std::size_t compared = 0;
  for_each_gap(rows, table.schema, [&](const ListedRow& row, std::size_t level, ValueSet values) {
    const Condition missing{level, std::move(values)};
    compared += rows.size() * (level + 1);
    const std::vector<bool> is_needed =
        compared < kMostCompared ? needed_levels(rows, row, missing) : std::vector(level, true);
    Conjunction never;
    for (std::size_t i = 0; i < level; ++i) {
      if (is_needed[i]) never.conditions.push_back({i, ValueSet::between(row[i], row[i])});
    }
    never.conditions.push_back(missing);
    conditions += never.conditions.size();
    forbidden.insert(normalised(std::move(never), table.schema));
    check_limit(forbidden.size(), limits::kRules, "forbidden combinations", source, 0);
    check_limit(conditions, kMostConditions, "conditions in the rules of a table", source, 0);
  });
  return {table.schema,
          merged(annotated({{forbidden.begin(), forbidden.end()}}, true), table.schema)};
}

}  // namespace querist
