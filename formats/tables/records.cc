#include "querist/formats/tables/records.h"

#include <algorithm>

#include "querist/formats/escape.h"
#include "querist/formats/text.h"
#include "querist/logic/limits.h"

namespace querist::tables {
namespace {

/// A spreadsheet may write all its 16,384 columns, most of them empty.
constexpr std::size_t kMostCells = 2 * limits::kFeatures;

}  // namespace

bool Records::next(Record& record) {
  while (!rest_.empty()) {
    read_record(record);
    if (!record.fault.empty() || !std::ranges::all_of(record.cells, &std::string::empty)) {
      return true;
    }
  }
  return false;
}

void Records::read_record(Record& record) {
  record.line = line_;
  record.cells.clear();
  record.fault = {};
  record.has_stray_quote = false;
  for (bool has_more = true; has_more;) {
    std::string cell = read_cell(record);
    if (record.cells.size() < kMostCells) {
      record.cells.push_back(std::move(cell));
    } else if (!cell.empty()) {
      static_assert(limits::kFeatures == 10'000);
      record.fault = "past the limit of 10000 features";
    }
    has_more = rest_.starts_with(delimiter_);
    if (!rest_.empty()) rest_.remove_prefix(1);
  }
  ++line_;
}

std::string Records::read_cell(Record& record) {
  while (rest_.starts_with(' ') || (delimiter_ != '\t' && rest_.starts_with('\t'))) {
    rest_.remove_prefix(1);
  }
  if (!rest_.starts_with('"')) {
    const std::string_view plain = take_to_end_of_cell();
    record.has_stray_quote = record.has_stray_quote || plain.find('"') != std::string_view::npos;
    return unguarded_cell(std::string(plain));
  }
  const std::string quoted = read_quoted(record);
  if (!take_to_end_of_cell().empty()) {
    record.fault = "text follows a closing double quote; inside quotes, write a quote as \"\"";
  }
  return unguarded_cell(std::string(trimmed(quoted)));
}

std::string Records::read_quoted(Record& record) {
  std::string cell;
  while (rest_.starts_with('"')) {
    const std::size_t closing = rest_.find('"', 1);
    if (closing == std::string_view::npos) {
      record.fault = "a double quote is never closed";
      rest_ = {};
      return "";
    }
    cell += rest_.substr(1, closing - 1);
    rest_.remove_prefix(closing + 1);
    if (rest_.starts_with('"')) cell += '"';
  }
  line_ += static_cast<std::size_t>(std::ranges::count(cell, '\n'));
  return cell;
}

std::string_view Records::take_to_end_of_cell() {
  std::size_t end = 0;
  while (end < rest_.size() && rest_[end] != delimiter_ && rest_[end] != '\n') ++end;
  const std::string_view taken = rest_.substr(0, end);
  rest_.remove_prefix(end);
  return trimmed(taken);
}

}  // namespace querist::tables
