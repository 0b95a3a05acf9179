#include "querist/formats/notation/statement.h"

#include <algorithm>

#include "querist/system/file.h"

namespace querist::notation {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::size_t indent_of(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

bool stands_at(std::string_view part, std::size_t at, std::string_view separator) {
  const std::string_view found = part.substr(at, separator.size());
  if (separator.front() < 'a' || separator.front() > 'z') return found == separator;
  const std::size_t end = at + separator.size();
  const auto is_gap = [](char c) { return c == ' ' || c == '\t'; };
  return at > 0 && is_gap(part[at - 1]) && end < part.size() && is_gap(part[end]) &&
         is_one_of(found, {separator});
}

/// Adds a line of the file to `statement`.
void append_line(Statement& statement, std::string_view line) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  std::string text;
  std::size_t end = 0;
  while (end < line.size() && line[end] != '#') {
    const std::size_t quoted = quoted_length(line.substr(end));
    if (quoted == kNowhere) statement.fail("a double quote is never closed");
    const bool is_space = line.substr(end).starts_with(kNoBreakSpace);
    const std::size_t length = is_space ? kNoBreakSpace.size() : std::max<std::size_t>(quoted, 1);
    text += is_space ? " " : line.substr(end, length);
    end += length;
  }
  if (!statement.text.empty()) statement.text += ' ';
  statement.text += trimmed(text);
  if (end < line.size()) {
    const std::string_view comment = trimmed(line.substr(end + 1));
    statement.comment = unquoted(comment).value_or(std::string(comment));
  }
}

bool is_continued(std::string_view text, std::string_view next_line) {
  const auto joins = [&](std::string_view mark) {
    return text.ends_with(mark) || trimmed(next_line).starts_with(mark);
  };
  return std::ranges::any_of(Separators{",", "&", "∧", "|", "∨", "<", ":", "->", "=>", "→"}, joins);
}

/// Whether `line` can be one more name in a list that has a line for each.
bool is_list_item(std::string_view line) {
  const std::string_view item = trimmed(line.substr(0, line.find('#')));
  return !item.empty() && item.find_first_of(":>") == kNowhere && item.find("→") == kNowhere &&
         item.find("⇒") == kNowhere;
}

}  // namespace

void Statement::fail(std::string_view cause) const { fail_at(source, line, cause); }

std::vector<Piece> Statement::split(std::string_view part, Separators separators,
                                    std::size_t most) const {
  constexpr std::size_t kMostPieces = 1'000'000;
  const std::string_view openers = parentheses_group ? "[{(" : "[{";
  const std::string_view closers = parentheses_group ? "]})" : "]}";
  std::vector<Piece> pieces;
  std::size_t start = 0;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < part.size() && pieces.size() + 1 < most;) {
    if (const std::size_t quoted = quoted_length(part.substr(at))) {
      at += std::min(quoted, part.size() - at);
      continue;
    }
    if (openers.find(part[at]) != kNowhere) ++depth;
    if (closers.find(part[at]) != kNowhere && depth > 0) --depth;
    const auto* found = std::ranges::find_if(separators, [&](std::string_view separator) {
      return (part[at] | 0x20) == (separator.front() | 0x20) && stands_at(part, at, separator);
    });
    if (depth > 0 || found == separators.end()) {
      ++at;
      continue;
    }
    pieces.push_back({trimmed(part.substr(start, at - start)), *found});
    check_limit(pieces.size(), kMostPieces, "names on a line", source, line);
    start = at += found->size();
  }
  if (depth > 0) fail("a bracket is never closed");
  pieces.push_back({trimmed(part.substr(start))});
  return pieces;
}

std::vector<Piece> Statement::conjuncts(std::string_view part) const {
  return split(part, {"&&", "&", "∧", "/\\", "and", ","});
}

std::string Statement::name(std::string_view piece) const {
  if (auto quoted = unquoted(piece)) return std::move(*quoted);
  if (piece.empty()) fail("a name is missing");
  if (piece.find('"') != kNowhere || piece.find("“") != kNowhere) {
    fail(shown(piece) + " is only partly in quotes; quote the whole name, or part two names");
  }
  std::string words(take_word(piece));
  while (!piece.empty()) words.append(" ").append(take_word(piece));
  return words;
}

std::optional<std::string_view> Statement::after(std::string_view keyword) const {
  const std::string_view all = text;
  const std::size_t colon = all.find(':');
  if (colon == kNowhere || !is_one_of(trimmed(all.substr(0, colon)), {keyword})) return {};
  return trimmed(all.substr(colon + 1));
}

std::optional<Statement> Statements::next() {
  while (const auto line = lines_.next()) {
    Statement statement{.source = source_, .line = lines_.number(), .first_line = *line};
    append_line(statement, *line);
    if (statement.text.empty()) continue;
    const bool heads_list = statement.text.ends_with(':');
    for (Lines ahead = lines_; const auto more = ahead.next(); lines_ = ahead) {
      if (indent_of(*more) <= indent_of(*line)) break;
      if (!is_continued(statement.text, *more)) {
        if (heads_list && trimmed(*more).starts_with('#')) continue;
        if (!heads_list || !is_list_item(*more)) break;
        statement.text += ',';
      }
      append_line(statement, *more);
    }
    if (statement.text.ends_with(';')) statement.text.pop_back();
    statement.text = std::string(trimmed(statement.text));
    if (!statement.text.empty()) return statement;
  }
  return std::nullopt;
}

std::string_view unbracketed(std::string_view piece, std::string_view openers) {
  if (piece.size() < 2 || openers.find(piece.front()) == kNowhere) return piece;
  const char closer = std::string_view(")]}")[std::string_view("([{").find(piece.front())];
  std::size_t depth = 0;
  for (std::size_t at = 0; at < piece.size(); ++at) {
    const std::size_t quoted = quoted_length(piece.substr(at));
    if (quoted == kNowhere) break;
    if (quoted > 0) at += quoted - 1;
    if (piece[at] == piece.front()) ++depth;
    if (piece[at] == closer && --depth == 0) {
      return at + 1 == piece.size() ? trimmed(piece.substr(1, at - 1)) : piece;
    }
  }
  return piece;
}

std::optional<std::string_view> negated(std::string_view piece) {
  for (const std::string_view sign : {"!", "¬"}) {
    if (piece.starts_with(sign)) return trimmed(piece.substr(sign.size()));
  }
  if (is_one_of(take_word(piece), {"not"}) && !piece.empty()) return trimmed(piece);
  return std::nullopt;
}

std::optional<bool> truth_constant(std::string_view piece) {
  if (is_one_of(piece, {"true", "⊤"})) return true;
  if (is_one_of(piece, {"false", "⊥"})) return false;
  return std::nullopt;
}

bool is_plain_name(std::string_view piece) {
  if (unquoted(piece)) return true;
  std::string_view rest = piece;
  return take_word(rest) == piece && piece.find_first_of("|;!()[]{}") == kNowhere &&
         piece.find("∨") == kNowhere && !piece.starts_with('~') &&
         !is_one_of(piece, {"and", "or", "not"});
}

}  // namespace querist::notation
