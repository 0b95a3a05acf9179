// Gives each column of a grid its role: a feature, the labels, the rows' names, or none.

#include "querist/formats/table_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "querist/formats/packed_table.h"
#include "querist/formats/spelling.h"
#include "querist/formats/tables/counters.h"
#include "querist/formats/tables/numbers.h"
#include "querist/formats/tables/suspicions.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

class TableBuilder {
 public:
  TableBuilder(const tables::Grid& grid, const TableOptions& options)
      : grid_(grid),
        options_(options),
        reader_(grid, options),
        roles_(grid.columns.size(), Role::kFree) {
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      const tables::Column& column = grid.columns[i];
      if (!column.name.empty()) {
        places_.emplace(column.name, i);
        loose_places_.emplace(lower_case(column.name), i);
      }
      const bool is_unnamed =
          column.name.empty() ||
          (options.layout.no_header && !reader_.has_crosses() && grid.first_line > 0);
      if (is_unnamed && column.texts.all([](std::string_view text) { return text.empty(); }))
        roles_[i] = Role::kEmpty;
    }
  }

  PackedTable::Meaning build() {
    for (const std::string& name : options_.ignore)
      roles_[require(name, "--ignore")] = Role::kUnused;
    if (options_.label) {
      label_ = require(*options_.label, "--label");
      roles_[*label_] = Role::kLabel;
      labels_ = tables::labels_in(grid_, *label_, reader_, options_.positive);
    } else if (options_.positive) {
      throw InputError("--positive needs --label, the column that has that value");
    }
    if (options_.schema) {
      match_features();
    } else {
      for (const std::string& name : options_.layout.nominal)
        nominal_.insert(require(name, "--nominal"));
      for (const std::string& name : options_.layout.ordered)
        ordered_.insert(require(name, "--ordered"));
      choose_names();
      hint_at_labels();
      infer_features();
      tables::warn_of_header(grid_, reader_, !label_);
    }
    reader_.marks().warn_if_in_doubt(grid_);
    tables::warn_of_title(grid_, reader_);
    if (!names_) tables::warn_of_blank_row(grid_, reader_);
    const std::size_t unknown = unknown_values();
    std::string said = account(unknown);
    return {std::move(readings_), label_, std::move(labels_), names_, unknown, std::move(said)};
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
    std::optional<std::size_t> found;
    const auto [first, end] = loose_places_.equal_range(lower_case(trimmed(name)));
    for (auto alike = first; alike != end; ++alike) {
      const std::size_t place = alike->second;
      if (options_.schema && find_feature(*options_.schema, grid_.columns[place].name)) continue;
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

  [[nodiscard]] std::vector<std::size_t> free_places() const {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (roles_[i] == Role::kFree) places.push_back(i);
    }
    return places;
  }

  /// Whether --nominal or --ordered names the column.
  [[nodiscard]] bool is_wanted(std::size_t place) const {
    return nominal_.contains(place) || ordered_.contains(place);
  }

  void hint_at_labels() const {
    if (!options_.refuse_unread_labels || label_) return;
    std::vector<std::size_t> places = free_places();
    std::erase_if(places, [&](std::size_t place) { return is_wanted(place); });
    tables::hint_at_labels(grid_, reader_, places);
  }

  void match_features() {
    const Schema& schema = *options_.schema;
    const bool goes_by_order =
        options_.layout.no_header && grid_.first_line > 0 &&
        !std::ranges::all_of(schema, [&](const Feature& feature) {
          return places_.contains(feature.name.substr(0, feature.name.find_first_of(">=")));
        });
    if (goes_by_order) {
      match_in_order(schema);
    } else {
      for (const Feature& feature : schema) readings_.push_back(matched(feature));
    }
    hint_at_labels();
    std::ranges::replace(roles_, Role::kFree, Role::kUnused);
    for (const std::size_t place : scaled_places_) note_default_values(place);
    choose_names();
  }

  void match_in_order(const Schema& schema) {
    const std::vector<std::size_t> places = free_places();
    if (places.size() != schema.size()) {
      fail_at(
          grid_.source, 0,
          fmt::format(
              "with --no-header the features take the columns in order, but there are {} for {}; "
              "name any other column by its number, with --label or --ignore",
              counted(places.size(), "column"), counted(schema.size(), "feature")));
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
      claim(places[i]);
      readings_.push_back(reader_.as_feature(places[i], schema[i]));
    }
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
      if (sets_none && !tables::is_number(column.texts[i])) defaults.emplace_back(column.texts[i]);
    }
    if (defaults.empty()) return;
    constexpr std::size_t kNamed = 5;
    doubts_.push_back(fmt::format("in {}, taken for the default value: {}",
                                  quoted_name(column.name), first_few(defaults, kNamed)));
  }

  [[nodiscard]] bool names_rows(std::size_t place, bool is_first) const {
    constexpr std::size_t kRowsThatTell = 8;
    const tables::Column& column = grid_.columns[place];
    if (is_wanted(place)) return false;
    if (column.name.empty())
      return is_first || (place + 1 == roles_.size() && column.texts.size() * 10 >= grid_.rows * 9);

    const bool is_varied = column.texts.size() * 10 >= grid_.rows * 9;
    if (is_one_of(column.name, {"name", "id", "object", "example", "row", "#", "unnamed: 0"})) {
      return roles_[place] == Role::kUnused || (is_varied && !reader_.is_boolean(place));
    }
    if (reader_.is_boolean(place)) return false;
    const bool is_text = column.texts.any([](std::string_view text) {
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

  [[nodiscard]] std::size_t first_place() const {
    const auto first = std::ranges::find_if(roles_, [](Role role) { return role != Role::kEmpty; });
    return static_cast<std::size_t>(first - roles_.begin());
  }

  void choose_names() {
    const std::optional<std::size_t> counter =
        options_.schema ? std::nullopt : leave_out_counters();
    if (!grid_.row_names.empty()) return;
    const std::size_t first = first_place();
    const auto take_names = [&](std::size_t place) {
      if (names_ || (roles_[place] != Role::kFree && roles_[place] != Role::kUnused)) return;
      // The column after a counter is the first that says anything.
      if (names_rows(place, place == first || (counter == first && place == first + 1)))
        names_ = place;
    };
    if (!roles_.empty() && grid_.columns.back().name.empty()) take_names(roles_.size() - 1);
    for (std::size_t i = 0; i < roles_.size(); ++i) take_names(i);
    if (!names_) names_ = counter;
    if (names_) roles_[*names_] = Role::kNames;
  }

  /// Returns the first of them.
  std::optional<std::size_t> leave_out_counters() {
    std::optional<std::size_t> first_counter;
    const std::vector<std::size_t> places = free_places();
    std::size_t left = places.size();
    for (const std::size_t place : places) {
      const bool is_first = place == first_place();
      if (left == 1 || is_wanted(place)) continue;
      const tables::Counting counting = tables::counting_of(grid_, place, is_first, reader_);
      if (counting == tables::Counting::kNo) continue;
      const std::string name = quoted_name(grid_.columns[place].name);
      const bool says_so = names_rows(place, is_first);
      if (counting == tables::Counting::kYes) {
        roles_[place] = Role::kUnused;
        --left;
        if (!first_counter) first_counter = place;
      }
      if (says_so) continue;
      warn_at(grid_.source, 0,
              counting == tables::Counting::kYes
                  ? fmt::format("the column {0} only counts the rows, so it is no feature; {1} {0} "
                                "makes it one",
                                name, reader_.numbers_of(place) ? "--ordered" : "--nominal")
                  : fmt::format("the column {0} was read as a feature, but may only number the "
                                "rows; if it does, give --ignore {0}",
                                name));
    }
    return first_counter;
  }

  void infer_features() {
    check_limit(names_with(Role::kFree).size(), limits::kFeatures, "features", grid_.source,
                grid_.header_line);
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (!claim(i)) continue;
      if (grid_.columns[i].name.empty()) {
        fail_at(grid_.source, grid_.header_line, fmt::format("column {} has no name", i + 1));
      }
      if (is_wanted(i)) {
        readings_.push_back(nominal_.contains(i) ? reader_.as_nominal(i) : reader_.as_ordered(i));
        continue;
      }
      readings_.push_back(reader_.inferred(i));
      if (const auto doubt = reader_.doubt(readings_.back())) doubts_.push_back(*doubt);
    }
    if (readings_.empty())
      fail_at(grid_.source, grid_.header_line, "no column is left as a feature");
  }

  [[nodiscard]] std::size_t unknown_values() const {
    std::size_t unknown = 0;
    for (const auto& [feature, column, values] : readings_) {
      if (!column) unknown += grid_.rows;
      if (std::ranges::count(values, kUnknownValue) == 0) continue;
      const std::vector<std::uint32_t> counts = grid_.columns[*column].counts(grid_.rows);
      for (std::size_t i = 0; i < values.size(); ++i)
        unknown += values[i] == kUnknownValue ? counts[i] : 0;
    }
    return unknown;
  }

  [[nodiscard]] std::string label_account() const {
    const std::vector<std::uint32_t> counts = grid_.columns[*label_].counts(grid_.rows);
    const auto count = [&](Label label) {
      std::size_t rows = 0;
      for (std::size_t i = 0; i < counts.size(); ++i) rows += labels_[i] == label ? counts[i] : 0;
      return rows;
    };
    const std::string positive = options_.positive ? " = " + quoted_name(*options_.positive) : "";
    const auto unknown = count(Label::kUnknown);
    return fmt::format("label {}{} ({} yes, {} no{})", quoted_name(grid_.columns[*label_].name),
                       positive, count(Label::kPositive), count(Label::kNegative),
                       unknown > 0 ? fmt::format(", {} unknown", unknown) : "");
  }

  [[nodiscard]] std::string account(std::size_t unknown) const {
    constexpr std::size_t kListed = 3;
    std::vector<std::string> parts = {counted(grid_.rows, "row")};
    if (grid_.has_title) {
      parts[0] += grid_.header_line > 0
                      ? fmt::format(" below the header on line {}", grid_.header_line)
                      : fmt::format(" from line {} on", grid_.first_line);
    }
    if (names_) {
      const std::string& name = grid_.columns[*names_].name;
      const char* unnamed = names_ == first_place() ? "the first column" : "the last column";
      parts[0] += ", named by " + (name.empty() ? unnamed : quoted_name(name));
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
    if (label_) parts.push_back(label_account());
    if (unknown > 0) parts.push_back(counted(unknown, "unknown value"));
    for (std::size_t i = 0; i < std::min(doubts_.size(), kListed); ++i) parts.push_back(doubts_[i]);
    return printable(grid_.source + ": " + joined(parts, "; "));
  }

  const tables::Grid& grid_;
  const TableOptions& options_;
  tables::ColumnReader reader_;
  std::vector<Role> roles_;
  std::unordered_map<std::string, std::size_t> places_;
  std::unordered_multimap<std::string, std::size_t> loose_places_;  ///< By lower_case().
  std::vector<tables::Reading> readings_;
  std::optional<std::size_t> label_;
  std::vector<Label> labels_;  ///< For each text of that column.
  std::optional<std::size_t> names_;
  std::set<std::size_t> nominal_;
  std::set<std::size_t> ordered_;
  std::set<std::size_t> scaled_places_;
  std::vector<std::string> doubts_;
};

PackedTable understood(tables::Grid grid, const TableOptions& options) {
  for (tables::Column& column : grid.columns) column.index = {};
  PackedTable::Meaning meaning = TableBuilder(grid, options).build();
  return {std::move(grid), std::move(meaning)};
}

}  // namespace

PackedTable read_packed_table(const std::string& path, const TableOptions& options) {
  return understood(tables::read_grid(path, options), options);
}

TableFile read_table(const std::string& path, const TableOptions& options) {
  const PackedTable table = read_packed_table(path, options);
  return {table.unpacked(), table.account()};
}

TableFile parse_table(std::string_view text, const std::string& source,
                      const TableOptions& options) {
  const PackedTable table = understood(tables::parse_grid(text, source, options), options);
  return {table.unpacked(), table.account()};
}

}  // namespace querist
