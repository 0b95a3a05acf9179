// Tells the format of a table by its name, and failing that by its first lines. What a file holds
// instead of a table is looked into only to explain why it cannot be read.

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <filesystem>

#include "querist/formats/dimacs.h"
#include "querist/formats/exchange.h"
#include "querist/formats/model_file.h"
#include "querist/formats/tables/grid.h"
#include "querist/formats/tables/markdown.h"
#include "querist/formats/tables/workbook.h"
#include "querist/formats/unread_formats.h"
#include "querist/logic/error.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace tables {
namespace {

using FirstLines = std::vector<std::string_view>;

/// What a file holds, if its extension says that this is no table.
std::string_view other_content(std::string_view extension) {
  if (const ModelFormat* format = model_format(extension)) return format->content;
  if (extension == ".jsonl") return "JSON";
  if (is_one_of(extension, {".sqlite", ".db"})) return "a database";
  if (is_one_of(extension, {".c", ".cc", ".cpp", ".h", ".js", ".pl", ".py", ".sh"}))
    return "a program";
  return {};
}

bool is_workbook_path(std::string_view path) {
  return is_one_of(extension_of(path), {".xlsx", ".xlsm"});
}

FirstLines first_lines_of(std::string_view text) {
  constexpr std::size_t kLookedAt = 40;
  FirstLines first;
  Lines lines(text);
  while (first.size() < kLookedAt) {
    const auto line = lines.next_filled();
    if (!line) break;
    first.push_back(*line);
  }
  return first;
}

bool has_part(std::string_view line, std::string_view part) {
  return line.find(part) != std::string_view::npos;
}

/// The first line that does not start with `comment`.
std::string_view first_statement(std::string_view text, char comment) {
  Lines lines(text);
  while (const auto line = lines.next_filled()) {
    if (line->front() != comment) return *line;
  }
  return {};
}

bool looks_like_arff(std::string_view text) {
  std::string_view line = first_statement(text, '%');
  return is_one_of(take_word(line), {"@relation", "@attribute"}) && !line.empty();
}

/// B, two counts, and at the end crosses: a column named B may well start with two numbers.
bool looks_like_context(std::string_view text, const FirstLines& first) {
  if (first.size() < 4 || !is_one_of(first[0], {"b"})) return false;
  const auto is_count = [&](std::size_t i) { return number_in<std::size_t>(first[i]).has_value(); };
  text = trimmed(text);
  const std::string_view last = text.substr(text.rfind('\n') + 1);
  return is_count(2) && (is_count(1) || is_count(3)) &&
         last.find_first_of("Xx.") != std::string_view::npos &&
         last.find_first_not_of("Xx.? \t") == std::string_view::npos;
}

bool looks_like_markup(const FirstLines& first) {
  const std::string line = first.empty() ? "" : lower_case(first[0].substr(0, 100));
  return line.starts_with("<?xml ") || line.starts_with("<!doctype ") ||
         (line.starts_with('<') && first[0].ends_with('>') && has_part(first.back(), "<") &&
          has_part(first.back(), ">"));
}

/// All of it, or its first line.
bool is_json(std::string_view text, std::string_view first_line) {
  const auto parses = [](std::string_view part) {
    constexpr std::size_t kLookedAt = 1 << 16;
    boost::json::stream_parser parser;
    boost::json::error_code error;
    parser.write(part.substr(0, kLookedAt), error);
    return !error && (parser.done() || part.size() > kLookedAt);
  };
  return first_line.find_first_of("[{") == 0 && (parses(text) || parses(first_line));
}

/// What the text is, where it is known for another format.
std::string_view foreign_content(std::string_view text, const FirstLines& first) {
  if (first.empty()) return {};
  const std::string_view line = first[0];
  if (looks_like_markup(first)) return "XML or HTML";
  if (is_json(text, line)) return "JSON";
  if (line.starts_with("%PDF-")) return "a PDF document";
  if (line.starts_with("#!/")) return "a script";
  if (looks_like_dimacs(text)) return "DIMACS clauses (.dimacs)";
  return {};
}

/// What the text is more likely to be than a table, where its name says nothing.
std::string_view unlikely_content(FirstLines first) {
  std::erase_if(first, [](std::string_view line) { return line.starts_with('#'); });
  const auto most = [&](auto test) {
    return static_cast<std::size_t>(std::ranges::count_if(first, test)) * 2 > first.size();
  };
  const auto is_one_cell = [](std::string_view line) {
    return line.find_first_of(",;\t|") == std::string_view::npos;
  };
  const auto declares = [](std::string_view line) {
    return line.find(": ") < line.find_first_of(",;\t|\"");
  };
  if (most([](std::string_view line) { return has_part(line, " -> ") || has_part(line, " => "); }))
    return "rules (.horn)";
  if (most(declares)) return "a list of features (.features) or of settings";
  if (!first.empty() && first[0].starts_with('[') && first[0].ends_with(']') &&
      is_one_cell(first[0])) {
    return "sections such as [Objects]";
  }
  if (most([&](std::string_view line) { return is_one_cell(line) && has_part(line, " "); })) {
    return "text with no commas, semicolons or tabs between cells";
  }
  return {};
}

[[noreturn]] void refuse_as_no_table(const std::string& source, std::string_view content) {
  fail_at(source, 0,
          fmt::format("expected a table, but this holds {}; a table is CSV (.csv, .tsv), .xlsx, "
                      ".md, .arff, .cxt or .cex",
                      content));
}

Grid sheet_grid(std::string_view text, const std::string& source, const TableOptions& options,
                std::optional<char> delimiter) {
  if (options.layout.pairs) return pairs_grid(text, source, delimiter);
  Grid grid = csv_grid(text, source, options, delimiter);
  drop_totals(grid);
  return grid;
}

/// A name that says CSV is believed, whatever the first line looks like.
Grid named_csv_grid(std::string_view text, const std::string& source, const TableOptions& options,
                    std::string_view foreign) {
  try {
    Grid grid = sheet_grid(text, source, options, std::nullopt);
    if (foreign.empty()) return grid;
    const auto is_expected = [&](const Column& column) {
      return options.schema && find_feature(*options.schema, column.name);
    };
    if (grid.rows > 0 || std::ranges::any_of(grid.columns, is_expected)) {
      warn_at(source, 0, fmt::format("this was read as CSV, but may hold {}", foreign));
      return grid;
    }
  } catch (const InputError&) {
    if (foreign.empty()) throw;
  }
  refuse_as_no_table(source, foreign);
}

void refuse_other_extension(const std::string& source) {
  const std::string_view content = other_content(extension_of(source));
  if (!content.empty()) refuse_as_no_table(source, content);
}

}  // namespace

Grid parse_grid(std::string_view text, const std::string& source, const TableOptions& options) {
  refuse_other_extension(source);
  const std::string extension = extension_of(source);
  const FirstLines first = first_lines_of(text);
  const bool is_conexp =
      looks_like_markup(first) && has_part(text.substr(0, 1 << 12), "<ConceptualSystem");
  if (extension == ".cex" || is_conexp) return conexp_grid(text, source, options.layout.sheet);
  // These formats name their columns, so --no-header and --pairs may be meant for another table.
  if (extension == ".arff" || looks_like_arff(text)) return arff_grid(text, source);
  if (is_one_of(extension, {".cxt", ".ctx"}) || looks_like_context(text, first))
    return context_grid(text, source);
  if (is_markdown(text, source))
    return sheet_grid(markdown_as_csv(text, source, options.layout.sheet), source, options, ',');
  std::string_view content = foreign_content(text, first);
  if (is_one_of(extension, {".csv", ".tsv"})) return named_csv_grid(text, source, options, content);
  refuse_unread_format(text, source);
  if (content.empty()) content = unlikely_content(first);
  if (!content.empty()) refuse_as_no_table(source, content);
  return sheet_grid(text, source, options, std::nullopt);
}

Grid read_grid(const std::string& path, const TableOptions& options) {
  refuse_other_extension(path);
  if (!is_workbook_path(path)) return parse_grid(read_text(path), path, options);
  const SheetText sheet = read_sheet(path, options.layout.sheet);
  Grid grid = sheet_grid(sheet.csv, fmt::format("{}[{}]", path, sheet.name), options, ',');
  for (std::size_t i = 0; i < std::min(grid.columns.size(), sheet.last_text_numbers.size()); ++i) {
    grid.columns[i].has_numbers_as_text =
        grid.first_line > 0 && sheet.last_text_numbers[i] >= grid.first_line;
  }
  return grid;
}

}  // namespace tables

bool is_table_path(std::string_view path) {
  return tables::is_workbook_path(path) || tables::is_markdown_path(path) ||
         is_one_of(extension_of(path), {".csv", ".tsv", ".arff", ".cxt", ".ctx", ".cex"});
}

bool is_table_file(const std::string& path) {
  if (is_table_path(path)) return true;
  const std::string extension = extension_of(path);
  // A bare word such as "human" or "uniform" keeps its meaning beside a file of that name.
  const bool names_file = !extension.empty() || path.find('/') != std::string::npos;
  std::error_code error;
  return names_file && tables::other_content(extension).empty() &&
         std::filesystem::is_regular_file(path, error) && !is_pict_file(path);
}

}  // namespace querist
