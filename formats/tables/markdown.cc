// Tables as GitHub's Markdown has them. Org-mode and database shells draw theirs alike, with `+`
// in the row of dashes.

#include "querist/formats/tables/markdown.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

std::vector<std::string> cells_between_bars(std::string_view line) {
  std::vector<std::string> cells(1);
  for (std::size_t i = line.starts_with('|') ? 1 : 0; i < line.size(); ++i) {
    if (line.substr(i).starts_with("\\|")) {
      cells.back() += line[++i];
    } else if (line[i] != '|') {
      cells.back() += line[i];
    } else if (i + 1 < line.size()) {
      cells.emplace_back();
    }
  }
  return cells;
}

bool has_bar(std::string_view line) { return line.find('|') != std::string_view::npos; }

bool is_row_of_dashes(std::string_view line) {
  if (line.find_first_not_of("|+-: \t") != std::string_view::npos) return false;
  std::string barred(line);
  std::ranges::replace(barred, '+', '|');
  return has_bar(barred) && std::ranges::all_of(cells_between_bars(barred), [](auto& cell) {
           return cell.find('-') != std::string::npos;
         });
}

/// Without the emphasis, link or code span that is around all of it.
std::string shown_text_of(std::string_view cell) {
  cell = trimmed(cell);
  const auto take_off = [&](std::string_view mark) {
    const bool has_it = cell.size() > 2 * mark.size() && cell.starts_with(mark) &&
                        cell.find(mark, mark.size()) == cell.size() - mark.size();
    if (has_it) cell = trimmed(cell.substr(mark.size(), cell.size() - (2 * mark.size())));
    return has_it;
  };
  for (const std::string_view mark : {"**", "__", "*", "_"}) take_off(mark);
  if (const std::size_t end = cell.find("](");
      cell.starts_with('[') && cell.ends_with(')') && end != std::string_view::npos) {
    cell = cell.substr(1, end - 1);
  }
  if (take_off("``") || take_off("`")) return std::string(cell);
  std::string text;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    const bool is_escape = cell[i] == '\\' && i + 1 < cell.size() &&
                           std::ispunct(static_cast<unsigned char>(cell[i + 1])) != 0;
    text += cell[is_escape ? ++i : i];
  }
  return text;
}

/// The lines of the headers, among the first `most` lines. Code blocks are passed over.
std::vector<std::size_t> header_lines(std::string_view text, std::size_t most) {
  std::vector<std::size_t> headers;
  Lines lines(text);
  std::string_view above;
  bool is_in_code = false;
  bool is_in_table = false;
  for (auto next = lines.next(); next && lines.number() <= most; next = lines.next()) {
    const std::string_view line = trimmed(*next);
    if (line.starts_with("```") || line.starts_with("~~~")) is_in_code = !is_in_code;
    if (!is_in_code && !is_in_table && has_bar(above) && is_row_of_dashes(line)) {
      headers.push_back(lines.number() - 1);
      is_in_table = true;
    } else if (!has_bar(line)) {
      is_in_table = false;
    }
    above = line;
  }
  return headers;
}

}  // namespace

bool is_markdown_path(std::string_view path) {
  return is_one_of(extension_of(path), {".md", ".markdown"});
}

bool is_markdown(std::string_view text, std::string_view source) {
  constexpr std::size_t kLookedAt = 40;
  if (is_markdown_path(source)) return true;
  Lines lines(text);
  for (const std::size_t header : header_lines(text, kLookedAt)) {
    while (lines.number() < header) lines.next();
    // A single dash may be a no, in CSV with bars between its cells.
    if (lines.next().value_or("").find("--") != std::string_view::npos) return true;
  }
  return false;
}

std::string markdown_as_csv(std::string_view text, const std::string& source,
                            const std::optional<std::string>& wanted) {
  const std::vector<std::size_t> headers = header_lines(text, text.size());
  if (headers.empty()) {
    fail_at(source, 0,
            "there is no table in this Markdown; one has a header such as `| A | B |`, and below "
            "it `|---|---|`");
  }
  const std::size_t chosen = wanted ? number_in<std::size_t>(*wanted).value_or(0) : 1;
  if (chosen == 0 || chosen > headers.size()) {
    fail_at(source, 0,
            fmt::format("this file has {}; --sheet takes the number of one",
                        counted(headers.size(), "table")));
  }
  const std::size_t header = headers[chosen - 1];
  if (!wanted && headers.size() > 1) {
    warn_at(
        source, header,
        fmt::format("this is the first of {} tables; --sheet 2 reads the next", headers.size()));
  }
  std::string csv;
  Lines lines(text);
  std::size_t width = 0;
  while (const auto line = lines.next()) {
    const bool is_row = lines.number() == header || lines.number() > header + 1;
    if (is_row && !has_bar(*line)) break;
    const bool is_rule =
        line->find("---") != std::string_view::npos && is_row_of_dashes(trimmed(*line));
    if (!is_row || is_rule) {
      csv += '\n';
      continue;
    }
    std::vector<std::string> cells = cells_between_bars(trimmed(*line));
    for (std::string& cell : cells) cell = shown_text_of(cell);
    if (width == 0) width = cells.size();
    cells.resize(std::max(width, cells.size()));  // A short row ends in empty cells.
    csv += csv_row(cells);
  }
  return csv;
}

}  // namespace querist::tables
