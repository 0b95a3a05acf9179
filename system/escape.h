#pragma once

#include <string>
#include <string_view>
#include <vector>

// Each keeps a user's text mere text in one kind of output.
namespace querist {

/// For a terminal: control characters, line breaks and bytes that are not UTF-8 become `\xNN`.
std::string printable(std::string_view text);

/// For HTML, SVG and XML, between tags or inside a quoted attribute.
std::string html_escaped(std::string_view text);

/// A DOT string, with its double quotes. A line break stays one.
std::string dot_quoted(std::string_view text);

/// For a line or a table cell of Markdown.
std::string markdown_escaped(std::string_view text);

/// A JSON string, with its double quotes.
std::string json_quoted(std::string_view text);
void append_json_quoted(std::string& json, std::string_view text);

/// One line of CSV, with its \n. A cell that a spreadsheet would take for a formula gets an
/// apostrophe in front, which Querist's readers take off again. Numbers stay as they are.
std::string csv_row(const std::vector<std::string>& cells);

/// A trimmed cell without the apostrophe that csv_row() gave it, if it did.
std::string unguarded_cell(std::string cell);

}  // namespace querist
