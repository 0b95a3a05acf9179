// Which texts of a column of labels mean yes, and which no.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "querist/formats/spelling.h"
#include "querist/formats/tables/columns.h"
#include "querist/formats/tables/numbers.h"
#include "querist/formats/values.h"
#include "querist/formats/versions.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

std::vector<std::string> known_labels(const Column& column) {
  if (column.declared && !column.declared->values.empty()) return column.declared->values;
  std::vector<std::string> known;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    if (!column.is_unknown(column.texts[i])) known.emplace_back(column.texts[i]);
  }
  return known;
}

std::string without_digits(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, [](char c) { return c >= '0' && c <= '9'; });
  return rest;
}

/// Whether whoever typed `text` may have meant `positive`, or else nothing that is plainly a no.
bool may_be_slip(std::string_view text, std::string_view positive, bool is_rare) {
  if (const std::optional<bool> wanted = truth_in(positive); wanted && !is_number(text)) {
    if (truth_in(text) == wanted) return true;
    if (positive.size() > 1 && !truth_in(text) && text != "-") return true;
  }
  const std::string stem = lower_case(positive);
  const std::string lower = lower_case(text);
  const bool goes_on =
      lower.size() > stem.size() && lower.starts_with(stem) &&
      std::string_view(" .,;:!?*(").find(lower[stem.size()]) != std::string_view::npos;
  if (goes_on && !is_number(text)) return true;
  return is_rare && differ_by_a_slip(text, positive) &&
         without_digits(text) != without_digits(positive);
}

void warn_of_slips(const Grid& grid, const Column& column, const std::vector<Label>& labels,
                   const std::string& positive) {
  constexpr int kMostWarnings = 5;
  const std::vector<std::uint32_t> counts = column.counts(grid.rows);
  std::size_t positives = 0;
  for (std::size_t i = 0; i < labels.size(); ++i)
    positives += labels[i] == Label::kPositive ? counts[i] : 0;
  int warnings = 0;
  for (std::size_t i = 0; i < labels.size() && warnings < kMostWarnings; ++i) {
    const bool is_rare = counts[i] == 1 || counts[i] * std::size_t{2} <= positives;
    if (labels[i] != Label::kNegative || !may_be_slip(column.texts[i], positive, is_rare)) continue;
    ++warnings;
    warn_at(grid.source, column.first_lines[i],
            fmt::format(
                "the label {} counts as a no, in {}, because it is not {}; mend it if it is a slip",
                shown(column.texts[i]), counted(counts[i], "row"), shown(positive)));
  }
}

std::vector<Label> labels_by_name(const Grid& grid, const Column& column,
                                  const std::string& positive) {
  const std::vector<std::string> known = known_labels(column);
  const bool are_names = column.is_literal || dotted_numbers_in(known) == DottedNumbers::kVersions;
  const bool is_exact = are_names && std::ranges::count(known, positive) > 0;
  const std::string spelling = cell_spelling(trimmed(positive));
  const auto is_positive = [&](std::string_view text) {
    return is_exact && is_number(text) ? text == positive : cell_spelling(text) == spelling;
  };
  if (std::ranges::none_of(known, is_positive)) {
    fail_at(grid.source, 0,
            fmt::format("no row has the label {} in {}{}", shown(positive), shown(column.name),
                        did_you_mean(positive, known)));
  }
  std::vector<Label> labels;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::string_view text = column.texts[i];
    const bool is_unknown =
        column.is_unknown(text) || (!is_positive(text) && is_missing(text) &&
                                    (!column.declared || std::ranges::count(known, text) == 0));
    labels.push_back(is_unknown ? Label::kUnknown : label_of(is_positive(text)));
  }
  if (!column.declared) warn_of_slips(grid, column, labels, positive);
  return labels;
}

}  // namespace

std::vector<Label> labels_in(const Grid& grid, std::size_t place, const ColumnReader& reader,
                             const std::optional<std::string>& positive) {
  const Column& column = grid.columns[place];
  std::map<std::string_view, bool> marked;
  if (column.texts.any(is_mark)) {
    const auto truths = reader.marks().truths(column);
    for (std::size_t i = 0; i < truths.size(); ++i) {
      if (truths[i].has_value()) marked.emplace(column.texts[i], truths[i] == true);
    }
  }
  const auto truth = [&](std::string_view text) -> std::optional<bool> {
    if (const auto found = marked.find(text); found != marked.end()) return found->second;
    return text == "-" ? false : truth_in(text);
  };
  const auto is_other = [&](std::string_view text) {
    return !truth(text).has_value() && !is_missing(text);
  };
  if (column.declared)
    static_cast<void>(reader.as_feature(place, *column.declared));  // Checks the cells.
  const std::vector<std::string> known = known_labels(column);
  const std::optional<bool> wanted = positive ? truth(*positive) : true;
  if (std::ranges::any_of(known, is_other) || !wanted.has_value()) {
    if (positive) return labels_by_name(grid, column, *positive);
    const std::size_t odd = column.texts.find(is_other);
    const bool has_truths =
        std::ranges::any_of(known, [&](const auto& text) { return truth(text).has_value(); });
    fail_at(grid.source, has_truths && odd < column.texts.size() ? column.first_lines[odd] : 0,
            fmt::format("the labels in {} are not just yes and no; say with --positive which of "
                        "these counts as yes: {}",
                        shown(column.name), first_few(known, 8)));
  }
  std::vector<Label> labels;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::optional<bool> said = truth(column.texts[i]);
    labels.push_back(said.has_value() ? label_of(said == wanted) : Label::kUnknown);
  }
  return labels;
}

}  // namespace querist::tables
