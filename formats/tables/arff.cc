// Weka's ARFF: @attribute lines, then @data with dense or sparse rows.
//
// Weka ends a value at a comma or a space alike. People who write the format by hand often leave
// out the quotes around `very good`, which Weka then refuses; in such a file just commas count.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "querist/formats/tables/grid.h"
#include "querist/formats/values.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

class ArffReader {
 public:
  ArffReader(std::string_view text, const std::string& source, bool spaces_separate)
      : lines_(text), grid_{.source = source}, spaces_separate_(spaces_separate) {}

  [[nodiscard]] std::size_t line() const { return lines_.number(); }

  Grid read() {
    read_header();
    check_size();
    for (; next_line(lines_); ++grid_.rows) {
      if (take('{')) {
        read_sparse_row();
      } else {
        read_dense_row();
      }
    }
    return std::move(grid_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    fail_at(grid_.source, lines_.number(), cause);
  }

  bool next_line(Lines& lines) {
    while (const auto line = lines.next_filled()) {
      rest_ = *line;
      if (!at_end()) return true;
    }
    return false;
  }

  bool at_end() {
    rest_ = trimmed(rest_);
    return rest_.empty() || rest_.front() == '%';
  }

  bool take(char mark) {
    if (at_end() || rest_.front() != mark) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// A quoted string, or else the text up to one of `ends` or a comment.
  std::string take_text(std::string_view ends) {
    if (at_end()) return "";
    if (rest_.front() == '\'' || rest_.front() == '"') return take_quoted();
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != '%' && ends.find(rest_[end]) == std::string::npos) {
      ++end;
    }
    const std::string_view text = trimmed(rest_.substr(0, end));
    rest_.remove_prefix(end);
    return std::string(text);
  }

  /// Empty for `?`, the unknown value. In quotes, anything is a value.
  std::string take_value(bool has_commas) {
    const bool is_quoted = !at_end() && (rest_.front() == '\'' || rest_.front() == '"');
    const std::string text = take_text(spaces_separate_ || !has_commas ? ", \t{}" : ",}");
    if (is_quoted) return text.empty() ? "''" : text;
    return text == "?" ? "" : text;
  }

  std::string take_quoted() {
    std::string text;
    std::size_t at = 1;
    for (; at < rest_.size() && rest_[at] != rest_.front(); ++at) {
      const bool is_escape = rest_[at] == '\\' && at + 1 < rest_.size();
      if (is_escape) ++at;
      const std::size_t control = is_escape ? std::string_view("ntr").find(rest_[at]) : 3;
      text += control < 3 ? "\n\t\r"[control] : rest_[at];
    }
    if (at == rest_.size()) fail("a quote is never closed");
    rest_.remove_prefix(at + 1);
    return text;
  }

  void read_header() {
    std::unordered_set<std::string> seen;
    while (next_line(lines_)) {
      const std::string keyword = lower_case(take_text(" \t"));
      if (keyword == "@data") {
        if (!at_end()) fail("the rows start on the line after @data");
        return;
      }
      if (keyword == "@relation") continue;
      if (keyword != "@attribute") fail("expected @relation, @attribute or @data");
      // One attribute more may be the label.
      check_limit(seen.size(), limits::kFeatures, "features", grid_.source, lines_.number());
      Column column{.name = take_text(" \t{")};
      if (column.name.empty()) fail("this attribute has no name");
      if (!seen.insert(column.name).second) fail("two attributes are named " + shown(column.name));
      read_type(column);
      grid_.columns.push_back(std::move(column));
    }
    fail_at(grid_.source, 0, "there is no @data line");
  }

  void read_type(Column& column) {
    if (take('{')) {
      read_values(column);
    } else {
      const std::string type = take_text(" \t[");
      const bool is_numeric = is_one_of(type, {"numeric", "real", "integer"});
      if (!is_numeric && !is_one_of(type, {"string", "date"})) {
        fail(shown(type) + " is not one of the types numeric, integer, real, string, date, {a, b}");
      }
      omitted_.emplace_back(is_numeric ? "0" : "");
      column.is_literal = !is_numeric;
      is_numeric_.resize(omitted_.size());
      is_numeric_.back() = is_numeric;
      if (is_one_of(type, {"integer"}) && take('[')) read_range(column);
    }
    if (const auto problem = column.declared ? schema_problem({*column.declared}) : std::nullopt) {
      fail(*problem);
    }
  }

  void read_values(Column& column) {
    std::vector<std::string> values;
    while (!take('}')) {
      if (at_end() && !next_line(lines_)) fail("a { is never closed");
      if (rest_.starts_with("@attribute") || rest_.starts_with("@data") || take('{'))
        fail("a } is missing");
      if (!take(',') && !rest_.starts_with('}')) values.push_back(take_value(true));
    }
    omitted_.push_back(values.empty() ? "" : values.front());
    std::erase(values, "");
    column.declared = Feature::nominal(column.name, values);
    column.is_literal = true;
  }

  void read_range(Column& column) {
    const auto min = integer_in(take_text(",]"));
    const auto max = take(',') ? integer_in(take_text("]")) : std::nullopt;
    if (min && max) column.declared = Feature::integer(column.name, *min, *max);
  }

  /// A short sparse row stands for many cells, so the size of the file is no bound on them.
  void check_size() {
    if (grid_.columns.empty()) fail("there is no @attribute before @data");
    is_numeric_.resize(grid_.columns.size());
    std::size_t rows = 0;
    for (Lines ahead = lines_; next_line(ahead);) {
      check_cells(++rows, grid_.columns.size(), grid_.source, ahead.number());
    }
  }

  void add_cell(std::size_t place, const std::string& text) {
    Column& column = grid_.columns[place];
    const bool is_unknown = text.empty() || text == "?" || text == "''";
    if (is_numeric_[place] && !is_unknown && !number_in<double>(text)) {
      fail(fmt::format("{} is not a number, and {} is numeric", shown(text), shown(column.name)));
    }
    column.add(is_numeric_[place] && is_unknown ? "" : std::string_view(text), lines_.number());
  }

  void read_dense_row() {
    const bool has_commas = !spaces_separate_ && (grid_.columns.size() == 1 ||
                                                  rest_.find(',') != std::string_view::npos);
    std::size_t count = 0;
    for (bool has_more = true; has_more && !take_weight(); ++count) {
      if (take('}')) fail("this } closes nothing");
      const std::string text = take_value(has_commas);
      if (count < grid_.columns.size()) add_cell(count, text);
      has_more = take(',') || (!has_commas && !at_end());
      if (has_more && at_end() && count + 1 == grid_.columns.size()) has_more = false;
    }
    if (!at_end()) fail("expected a comma before " + shown(rest_));
    if (count != grid_.columns.size()) {
      fail(fmt::format("this row has {} for {}", counted(count, "value"),
                       counted(grid_.columns.size(), "attribute")));
    }
  }

  void read_sparse_row() {
    const std::size_t width = grid_.columns.size();
    while (!take('}')) {
      if (at_end()) fail("a { is never closed");
      const std::string index = take_text(" \t,}");
      const auto place = number_in<std::size_t>(index);
      if (!place || *place >= width) {
        fail(fmt::format("{} is not the index of an attribute, from 0 to {}", shown(index),
                         width - 1));
      }
      if (grid_.columns[*place].codes.size() > grid_.rows)
        fail(fmt::format("attribute {} has two values", *place));
      add_cell(*place, take_value(true));
      take(',');
    }
    take(',');
    take_weight();
    if (!at_end()) fail("text follows the closing }");
    for (std::size_t i = 0; i < width; ++i) {
      Column& column = grid_.columns[i];
      if (column.codes.size() == grid_.rows) column.add(omitted_[i], lines_.number());
    }
  }

  /// A row may end in its weight, as {2}. A weight changes no rule and no concept.
  bool take_weight() {
    if (!take('{')) return false;
    if (!decimal_in(take_text("}")) || !take('}')) fail("expected a weight such as {2}");
    return true;
  }

  Lines lines_;
  std::string_view rest_;  ///< Of the current line.
  Grid grid_;
  bool spaces_separate_;
  std::vector<std::string> omitted_;  ///< For each column, what a sparse row means by no value.
  std::vector<bool> is_numeric_;
};

}  // namespace

Grid arff_grid(std::string_view text, const std::string& source) {
  ArffReader as_weka(text, source, true);
  try {
    return as_weka.read();
  } catch (const InputError& fault) {
    ArffReader by_commas(text, source, false);
    try {
      return by_commas.read();
    } catch (const InputError&) {
      if (as_weka.line() > by_commas.line()) throw InputError(fault.what());
      throw;
    }
  }
}

}  // namespace querist::tables
