#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "querist/system/text.h"

// What .features, .horn, .concept and .constraints files share. People leave names such as `legs=4`
// and `No moon` unquoted, so these files are not cut into tokens: a statement is split at the
// separators that its place allows, and what lies between them is a name.
namespace querist::notation {

using Separators = std::initializer_list<std::string_view>;

struct Piece {
  std::string_view text;       ///< Trimmed.
  std::string_view separator;  ///< The one after it, as listed; empty for the last piece.
};

/// A line without its comment, with the lines that continue it.
struct Statement {
  [[noreturn]] void fail(std::string_view cause) const;

  /// Splits `part` at each of `separators` that is outside quotes and square or curly brackets,
  /// into `most` pieces at most. The first listed that fits is taken, and one made of letters must
  /// be a whole word.
  [[nodiscard]] std::vector<Piece> split(std::string_view part, Separators separators,
                                         std::size_t most = std::string_view::npos) const;
  /// The parts of `A & B`, `A ∧ B`, `A and B` or `A, B`.
  [[nodiscard]] std::vector<Piece> conjuncts(std::string_view part) const;
  /// The name or value that `piece` spells, quoted or not.
  [[nodiscard]] std::string name(std::string_view piece) const;
  /// What follows `keyword:`, if the statement starts so.
  [[nodiscard]] std::optional<std::string_view> after(std::string_view keyword) const;

  std::string_view source;
  std::size_t line = 0;
  std::string text;
  std::string comment;
  std::string_view first_line;     ///< As it is in the file.
  bool parentheses_group = false;  ///< Whether split() takes them for brackets, or for letters.
};

class Statements {
 public:
  Statements(std::string_view text, std::string_view source) : lines_(text), source_(source) {}
  std::optional<Statement> next();

 private:
  Lines lines_;
  std::string_view source_;
};

/// Without the one pair of brackets around all of it, of the kinds that `openers` lists.
std::string_view unbracketed(std::string_view piece, std::string_view openers);

/// What follows `not`, `!` or `¬`, if `piece` starts so.
std::optional<std::string_view> negated(std::string_view piece);

/// `true`, `false`, `⊤` or `⊥`.
std::optional<bool> truth_constant(std::string_view piece);

/// Whether a name that nothing declares can be taken for one, and not for a slip of syntax.
bool is_plain_name(std::string_view piece);

}  // namespace querist::notation
