// Gives each column of a grid its role: a feature, the labels, the rows' names, or none.

#include "querist/formats/table_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "querist/formats/escape.h"
#include "querist/formats/file.h"
#include "querist/formats/spelling.h"
#include "querist/formats/tables/columns.h"
#include "querist/formats/tables/numbers.h"
#include "querist/formats/text.h"
#include "querist/formats/values.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

class TableBuilder {
 public:
  TableBuilder(const tables::Grid& grid, const TableOptions& options)
      : grid_(grid), options_(options), reader_(grid), roles_(grid.columns.size(), Role::kFree) {
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      const tables::Column& column = grid.columns[i];
      if (!column.name.empty()) places_.emplace(column.name, i);
      if (column.name.empty() && std::ranges::all_of(column.texts, &std::string::empty)) {
        roles_[i] = Role::kEmpty;
      }
    }
  }

  TableFile build() {
    for (const std::string& name : options_.ignore)
      roles_[require(name, "--ignore")] = Role::kUnused;
    if (options_.label) {
      label_ = require(*options_.label, "--label");
      roles_[*label_] = Role::kLabel;
      labels_ = reader_.as_labels(*label_, options_.positive);
    } else if (options_.positive) {
      throw InputError("--positive needs --label, the column that has that value");
    }
    if (options_.schema) {
      for (const Feature& feature : *options_.schema) readings_.push_back(matched(feature));
      if (options_.refuse_unread_labels && !label_) refuse_unread_labels();
      std::ranges::replace(roles_, Role::kFree, Role::kUnused);
      for (const std::size_t place : scaled_places_) note_default_values(place);
    }
    choose_names();
    if (!options_.schema) infer_features();
    TableFile file{table()};
    file.account = account(file.table);
    return file;
  }

 private:
  enum class Role : std::uint8_t { kFree, kEmpty, kFeature, kLabel, kNames, kUnused };

  [[nodiscard]] std::vector<std::string> names_with(std::optional<Role> role) const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (role ? roles_[i] == role : roles_[i] != Role::kEmpty) {
        names.push_back(grid_.columns[i].name);
      }
    }
    return names;
  }

  /// The column of this name, or else the only one that differs just in letter case.
  [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const {
    if (const auto exact = places_.find(name); exact != places_.end()) return exact->second;
    const std::string lower = lower_case(trimmed(name));
    std::optional<std::size_t> found;
    for (const auto& [other, place] : places_) {
      if (other.size() != lower.size() || lower_case(other) != lower) continue;
      if (options_.schema && find_feature(*options_.schema, other)) continue;
      if (found) return std::nullopt;
      found = place;
    }
    return found;
  }

  [[nodiscard]] std::size_t require(const std::string& name, std::string_view option) const {
    if (const auto place = find(name)) return *place;
    fail_at(grid_.source, grid_.header_line,
            fmt::format("there is no column {} for {}{}", shown(name), option,
                        did_you_mean(name, names_with(std::nullopt))));
  }

  void refuse_unread_labels() const {
    const std::optional<std::size_t> place = find("label");
    if (!place || roles_[*place] != Role::kFree) return;
    const auto is_yes = [](const std::string& text) { return truth_in(text) == true; };
    if (std::ranges::all_of(grid_.columns[*place].texts, is_yes)) return;
    fail_at(grid_.source, grid_.header_line,
            fmt::format("without --label every row counts as a positive, but there is a column "
                        "{0}; give --label {0}, or --ignore {0}",
                        grid_.columns[*place].name));
  }

  /// Takes the column for a feature, unless it has another role.
  bool claim(std::size_t place) {
    if (roles_[place] == Role::kFree) roles_[place] = Role::kFeature;
    return roles_[place] == Role::kFeature;
  }

  tables::Reading matched(const Feature& feature) {
    const std::optional<std::size_t> own = find(feature.name);
    if (own && claim(*own)) return reader_.as_feature(*own, feature);
    for (const std::string_view sign : {">=", "="}) {
      const std::size_t at = feature.name.find(sign);
      if (at == std::string::npos || feature.kind != FeatureKind::kBoolean) continue;
      const auto scaled = places_.find(feature.name.substr(0, at));
      if (scaled != places_.end() && claim(scaled->second)) {
        scaled_places_.insert(scaled->second);
        return reader_.as_attribute(scaled->second, feature, sign, *options_.schema);
      }
    }
    if (options_.allow_missing_columns) return {feature};
    fail_at(
        grid_.source, grid_.header_line,
        own ? shown(feature.name) + " is one of the features, so it cannot be a label or ignored"
            : fmt::format("there is no column for the feature {}{}", shown(feature.name),
                          did_you_mean(feature.name, names_with(Role::kFree))));
  }

  /// Attributes don't name a feature's default value, so a misspelt value would pass for it.
  void note_default_values(std::size_t place) {
    const tables::Column& column = grid_.columns[place];
    std::vector<std::string> defaults;
    for (std::size_t i = 0; i < column.texts.size(); ++i) {
      const bool sets_none = std::ranges::all_of(readings_, [&](const tables::Reading& reading) {
        return reading.column != place || reading.values[i] == 0;
      });
      if (sets_none && !tables::is_number(column.texts[i])) defaults.push_back(column.texts[i]);
    }
    if (defaults.empty()) return;
    constexpr std::size_t kNamed = 5;
    doubts_.push_back(fmt::format("in {}, taken for the default value: {}",
                                  quoted_name(column.name), first_few(defaults, kNamed)));
  }

  [[nodiscard]] bool names_rows(std::size_t place, bool is_first) const {
    constexpr std::size_t kRowsThatTell = 8;
    const tables::Column& column = grid_.columns[place];
    if (column.name.empty()) return is_first;

    const bool is_varied = column.texts.size() * 10 >= grid_.rows * 9;
    if (is_one_of(column.name, {"name", "id", "object", "example", "row", "#", "unnamed: 0"})) {
      return roles_[place] == Role::kUnused || (is_varied && !reader_.is_boolean(place));
    }
    if (reader_.is_boolean(place)) return false;
    const bool is_text = std::ranges::any_of(column.texts, [](const std::string& text) {
      return !tables::is_missing(text) && !tables::is_number(text);
    });
    if (!is_text || !is_varied) return false;
    if (roles_[place] == Role::kUnused) return true;
    // A few rows may well differ in a true feature, unless all beside it are Boolean.
    return is_first && names_with(Role::kFree).size() > 1 &&
           (grid_.rows >= kRowsThatTell || is_only_text_column(place));
  }

  [[nodiscard]] bool is_only_text_column(std::size_t place) const {
    std::size_t booleans = 0;
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (i == place || roles_[i] != Role::kFree) continue;
      if (!reader_.is_boolean(i)) return false;
      ++booleans;
    }
    return reader_.has_crosses() || (booleans > 1 && grid_.rows > 3);
  }

  void choose_names() {
    bool is_first = true;
    for (std::size_t i = 0; i < roles_.size() && grid_.row_names.empty() && !names_; ++i) {
      if (roles_[i] == Role::kEmpty) continue;
      if ((roles_[i] == Role::kFree || roles_[i] == Role::kUnused) && names_rows(i, is_first)) {
        names_ = i;
        roles_[i] = Role::kNames;
      }
      is_first = false;
    }
  }

  void infer_features() {
    check_limit(names_with(Role::kFree).size(), limits::kFeatures, "features", grid_.source,
                grid_.header_line);
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (!claim(i)) continue;
      if (grid_.columns[i].name.empty()) {
        fail_at(grid_.source, grid_.header_line, fmt::format("column {} has no name", i + 1));
      }
      readings_.push_back(reader_.inferred(i));
      if (const auto doubt = reader_.doubt(readings_.back())) doubts_.push_back(*doubt);
    }
    if (readings_.empty())
      fail_at(grid_.source, grid_.header_line, "no column is left as a feature");
  }

  [[nodiscard]] std::string row_name(std::size_t row) const {
    if (!grid_.row_names.empty()) return grid_.row_names[row];
    const std::string name = names_ ? grid_.columns[*names_].texts[grid_.code(row, *names_)] : "";
    return name.empty() ? fmt::format("row {}", row + 1) : name;
  }

  Table table() {
    Table table;
    for (const tables::Reading& reading : readings_) table.schema.push_back(reading.feature);
    table.rows.reserve(grid_.rows);
    for (std::size_t row = 0; row < grid_.rows; ++row) {
      std::vector<Value> values(readings_.size(), kUnknownValue);
      for (std::size_t i = 0; i < values.size(); ++i) {
        const tables::Reading& reading = readings_[i];
        if (reading.column) values[i] = reading.values[grid_.code(row, *reading.column)];
        if (values[i] == kUnknownValue) ++unknown_values_;
      }
      const Label label = label_ ? labels_[grid_.code(row, *label_)] : Label::kPositive;
      table.rows.push_back({Instance(std::move(values)), label, row_name(row)});
    }
    return table;
  }

  [[nodiscard]] std::string label_account(const Table& table) const {
    const auto count = [&](Label label) {
      return std::ranges::count(table.rows, label, &Example::label);
    };
    const std::string positive = options_.positive ? " = " + quoted_name(*options_.positive) : "";
    const auto unknown = count(Label::kUnknown);
    return fmt::format("label {}{} ({} yes, {} no{})", quoted_name(grid_.columns[*label_].name),
                       positive, count(Label::kPositive), count(Label::kNegative),
                       unknown > 0 ? fmt::format(", {} unknown", unknown) : "");
  }

  [[nodiscard]] std::string account(const Table& table) const {
    constexpr std::size_t kListed = 3;
    std::vector<std::string> parts = {counted(grid_.rows, "row")};
    if (grid_.has_title) parts[0] += fmt::format(" below the header on line {}", grid_.header_line);
    if (names_) {
      const std::string& name = grid_.columns[*names_].name;
      parts[0] += ", named by " + (name.empty() ? "the first column" : quoted_name(name));
    }
    const auto list = [&](std::string_view title, const std::vector<std::string>& names) {
      if (!names.empty()) parts.push_back(fmt::format("{}: {}", title, first_few(names, kListed)));
    };
    std::unordered_map<std::string_view, std::vector<std::string>> by_kind;
    for (const auto& [feature, column, values] : readings_) {
      const std::string_view kind = feature.is_ordered() ? "ordered" : name_of(feature.kind);
      by_kind[column ? kind : "absent"].push_back(feature.name);
    }
    list("Boolean", by_kind["boolean"]);
    list("ordered", by_kind["ordered"]);
    list("nominal", by_kind["nominal"]);
    list("without a column", by_kind["absent"]);
    list("left out", names_with(Role::kUnused));
    if (label_) parts.push_back(label_account(table));
    if (unknown_values_ > 0) parts.push_back(counted(unknown_values_, "unknown value"));
    for (std::size_t i = 0; i < std::min(doubts_.size(), kListed); ++i) parts.push_back(doubts_[i]);
    return printable(grid_.source + ": " + joined(parts, "; "));
  }

  const tables::Grid& grid_;
  const TableOptions& options_;
  tables::ColumnReader reader_;
  std::vector<Role> roles_;
  std::unordered_map<std::string, std::size_t> places_;
  std::vector<tables::Reading> readings_;
  std::optional<std::size_t> label_;
  std::vector<Label> labels_;  ///< For each text of that column.
  std::optional<std::size_t> names_;
  std::size_t unknown_values_ = 0;
  std::set<std::size_t> scaled_places_;
  std::vector<std::string> doubts_;
};

tables::Grid grid_of(std::string_view text, const std::string& source,
                     const TableOptions& options) {
  const std::string extension = extension_of(source);
  if (extension == ".arff") return tables::arff_grid(text, source);
  if (extension == ".cxt") return tables::context_grid(text, source);
  std::vector<std::string> names =
      options.schema ? feature_names(*options.schema) : std::vector<std::string>();
  if (options.label) names.push_back(*options.label);
  return tables::csv_grid(text, source, names);
}

}  // namespace

bool is_table_path(std::string_view path) {
  return is_one_of(extension_of(path), {".csv", ".tsv", ".arff", ".cxt"});
}

TableFile read_table(const std::string& path, const TableOptions& options) {
  const tables::Grid grid = grid_of(read_text(path), path, options);
  return TableBuilder(grid, options).build();
}

TableFile parse_table(std::string_view text, const std::string& source,
                      const TableOptions& options) {
  const tables::Grid grid = grid_of(text, source, options);
  return TableBuilder(grid, options).build();
}

}  // namespace querist
