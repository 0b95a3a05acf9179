#include "querist/system/escape.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/system/text.h"

namespace querist {
namespace {

constexpr std::string_view kReplacementCharacter = "\ufffd";

/// C0, DEL, C1, and the marks that turn the direction of text.
bool is_control_character(std::string_view character) {
  return character < " " || character == "\x7f" ||
         (character >= "\xc2\x80" && character <= "\xc2\x9f") ||
         (character >= "\xe2\x80\xa8" && character <= "\xe2\x80\xae") ||
         (character >= "\xe2\x81\xa6" && character <= "\xe2\x81\xa9");
}

/// Most text is, and needs no look at its characters one by one.
bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

/// Calls `write` on each character, and on each stray byte with `is_valid` false.
template <typename Write>
std::string rewritten(std::string_view text, Write write) {
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
    write(out, character, length > 0);
    text.remove_prefix(character.size());
  }
  return out;
}

/// Apostrophes in front are passed over, so that a guarded cell is told from one that only looks
/// so.
bool needs_guard(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  if (first == std::string_view::npos) return false;
  const std::string_view rest = cell.substr(first);
  if (first > 0 && rest.starts_with('"')) return true;
  const bool is_number = rest.find_first_not_of("+-.0123456789eE") == std::string_view::npos &&
                         number_in<double>(rest);
  return std::string_view("=+-@").find(rest.front()) != std::string_view::npos && !is_number;
}

std::string guarded_cell(const std::string& cell) {
  // A reader trims cells and unifies line ends, so these survive only inside quotes of our own.
  const bool is_fragile =
      trimmed(cell).size() != cell.size() ||
      std::ranges::any_of(cell, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  if (is_fragile) return '\'' + in_quotes(cell);
  return needs_guard(cell) ? '\'' + cell : cell;
}

}  // namespace

std::string printable(std::string_view text) {
  if (is_plain_ascii(text)) return std::string(text);
  return rewritten(text, [](std::string& out, std::string_view character, bool is_valid) {
    if (is_valid && !is_control_character(character)) {
      out += character;
      return;
    }
    for (const char byte : character) out += fmt::format("\\x{:02x}", byte & 0xff);
  });
}

std::string html_escaped(std::string_view text) {
  return rewritten(text, [](std::string& out, std::string_view character, bool is_valid) {
    switch (character.front()) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      case '\'': out += "&#39;"; break;
      case '\n':
      case '\t': out += character; break;
      default: out += is_valid && character >= " " ? character : kReplacementCharacter;
    }
  });
}

std::string dot_quoted(std::string_view text) {
  // Graphviz takes 16,384 bytes in one pair of quotes, and cannot lay out a line of any length.
  constexpr std::size_t kLongestLine = 1000;
  std::size_t on_line = 0;
  std::size_t in_quotes = 0;
  const auto write = [&](std::string& out, std::string_view character, bool is_valid) {
    on_line = character == "\n" ? 0 : on_line + 1;
    if (on_line > kLongestLine) out += "\\n";
    if (on_line > kLongestLine) on_line = 1;
    if (++in_quotes % kLongestLine == 0) out += "\" + \"";
    switch (character.front()) {
      case '"': out += "\\\""; break;
      case '\\': out += "\\\\"; break;
      case '\n': out += "\\n"; break;
      case '&': out += "&amp;"; break;  // Graphviz expands entities in any label.
      default: out += is_valid && character >= " " ? character : kReplacementCharacter;
    }
  };
  return '"' + rewritten(text, write) + '"';
}

std::string markdown_escaped(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    const bool starts_block = (c == '-' || c == '+' || c == '=') && trimmed(out).empty();
    const bool ends_list_number = (c == '.' || c == ')') && number_in<unsigned>(out);
    if (starts_block || ends_list_number ||
        std::string_view("\\`*_[]<>|&#~!$").find(c) != std::string_view::npos) {
      out += '\\';
    }
    out += c;
  }
  return out;
}

std::string json_quoted(std::string_view text) {
  std::string quoted;
  append_json_quoted(quoted, text);
  return quoted;
}

void append_json_quoted(std::string& json, std::string_view text) {
  const auto write = [](std::string& out, std::string_view character, bool is_valid) {
    if (!is_valid) {
      out += kReplacementCharacter;
    } else if (character == "\n") {
      out += "\\n";
    } else if (character.size() < 3 && is_control_character(character)) {
      out += fmt::format("\\u{:04x}", character.back() & 0xff);
    } else {
      if (character == "\"" || character == "\\") out += '\\';
      out += character;
    }
  };
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  json += '"';
  if (std::ranges::all_of(text, is_plain)) {
    json += text;
  } else {
    json += rewritten(text, write);
  }
  json += '"';
}

std::string csv_row(const std::vector<std::string>& cells) {
  std::string row;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) row += ',';
    const std::string guarded = guarded_cell(cell);
    if (guarded.find_first_of(",;\t\n\"") == std::string::npos) {
      row += guarded;
      continue;
    }
    row += '"';
    for (const char c : guarded) row.append(c == '"' ? 2 : 1, c);
    row += '"';
  }
  return row + '\n';
}

std::string unguarded_cell(std::string cell) {
  if (!cell.starts_with('\'')) return cell;
  const std::string_view rest = std::string_view(cell).substr(1);
  if (auto inside = rest.starts_with('"') ? unquoted(rest) : std::nullopt) return *inside;
  if (needs_guard(rest)) cell.erase(0, 1);
  return cell;
}

}  // namespace querist
