#include "querist/formats/notation/relations.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "querist/formats/notation/conditions.h"
#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/constraints/relation_text.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"

namespace querist::notation {
namespace {

const Separators kOperators = {" + ", " - ", " * ", " % ", " / "};

std::optional<Sign> sign_spelt(std::string_view sign) {
  if (is_one_of(sign, {"<=", "≤"})) return Sign::kAtMost;
  if (is_one_of(sign, {">=", "≥"})) return Sign::kAtLeast;
  if (is_one_of(sign, {"=", "==", "is"})) return Sign::kEqual;
  if (is_one_of(sign, {"!=", "≠", "<>", "is not"})) return Sign::kUnequal;
  return sign_named(sign);
}

/// What follows these words, if `text` starts with them.
std::optional<std::string_view> after_words(std::string_view text, Separators words) {
  const auto comes = [&](std::string_view word) { return is_one_of(take_word(text), {word}); };
  return std::ranges::all_of(words, comes) ? std::optional(trimmed(text)) : std::nullopt;
}

class RelationReader {
 public:
  RelationReader(const Statement& statement, const Declarations& declarations)
      : statement_(statement), declarations_(declarations), schema_(declarations.schema()) {}

  std::optional<Relation> read(std::string_view left, std::string_view symbol,
                               std::string_view right) {
    const std::optional<std::size_t> subject = declarations_.find(left);
    if (subject && is_value(right, *subject)) return std::nullopt;
    const std::optional<Sign> sign = sign_spelt(symbol);
    if (is_one_of(symbol, {"is", "is not"})) {
      if (auto worded = in_words(left, right)) return symbol == "is" ? *worded : worded->negated();
    }
    const std::optional<std::size_t> object = declarations_.find(right);
    if (object && (!subject || number_in<Value>(left)) && is_value(left, *object))
      return std::nullopt;
    if (!(subject ? is_expression(right)
                  : is_expression(left) || (!object && is_expression(right)))) {
      return std::nullopt;
    }
    if (!sign) statement_.fail("a relation takes one of =, !=, <, <=, > and >=");
    const Expression first = expression(left, 0);
    return checked(first, *sign, expression(right, 0));
  }

 private:
  [[nodiscard]] Relation checked(const Expression& left, Sign sign, const Expression& right) const {
    try {
      return relation_of(left, sign, right, schema_);
    } catch (const InputError& error) {
      statement_.fail(printable(error.what()));
    }
  }

  [[nodiscard]] bool is_value(std::string_view text, std::size_t feature) const {
    const std::string name = unquoted(text).value_or(std::string(text));
    const Feature& own = schema_[feature];
    return ValueNames(own).find(name) || (own.is_numeric() && decimal_in(text));
  }

  [[nodiscard]] bool is_computed(std::string_view text) const {
    text = unbracketed(text, "(");
    return statement_.split(text, {","}, 2).size() == 1 && !declarations_.find(text) &&
           (statement_.split(text, kOperators, 2).size() > 1 ||
            (unbracketed(text, "(") != text && is_computed(text)));
  }

  [[nodiscard]] bool is_expression(std::string_view text) const {
    return declarations_.find(unbracketed(text, "(")) || is_computed(text);
  }

  std::optional<Relation> in_words(std::string_view left, std::string_view right) {
    if (const auto base = after_words(right, {"a", "power", "of"})) {
      if (!is_one_of(*base, {"2", "two"})) statement_.fail("only `is a power of 2` is known");
      return checked(expression(left, 0), Sign::kPowerOfTwo, Expression(0));
    }
    const auto divisor = after_words(right, {"a", "multiple", "of"});
    if (!divisor) return std::nullopt;
    const Expression multiple = expression(left, 0);
    return checked(multiple % expression(*divisor, 0), Sign::kEqual, Expression(0));
  }

  Expression expression(std::string_view text, std::size_t depth) {
    constexpr std::size_t kDeepest = 100;
    check_limit(depth, kDeepest, "levels of nesting", statement_.source, statement_.line);
    if (text.empty()) statement_.fail("a number or a feature is missing");
    if (number_in<Value>(text) || declarations_.find(text)) return operand(text);
    if (const std::string_view inner = unbracketed(text, "("); inner != text) {
      return expression(inner, depth + 1);
    }
    std::vector<Piece> pieces = statement_.split(text, {" + ", " - "});
    if (pieces.size() == 1) pieces = statement_.split(text, kOperators);
    if (pieces.size() == 1) return operand(text);
    Expression whole = expression(pieces.front().text, depth + 1);
    for (std::size_t i = 1; i < pieces.size(); ++i) {
      whole = Expression::of(operation(pieces[i - 1].separator), std::move(whole),
                             expression(pieces[i].text, depth + 1));
      check_limit(whole.size(), limits::kRelationParts, "numbers, features and operators on a side",
                  statement_.source, statement_.line);
    }
    return whole;
  }

  [[nodiscard]] Expression::Kind operation(std::string_view symbol) const {
    if (const auto kind = operation_named(trimmed(symbol))) return *kind;
    statement_.fail("there is no division; write `x / y >= 8` as `x >= 8 * y`");
  }

  [[nodiscard]] Expression operand(std::string_view text) const {
    if (const auto number = number_in<Value>(text)) return Expression(*number);
    if (!declarations_.find(text) && decimal_in(text)) {
      statement_.fail(fmt::format(
          "{} is not a whole number up to {}; multiply both sides, or write it as a product",
          shown(text), std::numeric_limits<Value>::max()));
    }
    return Expression::of(declarations_.require(statement_, text), schema_);
  }

  const Statement& statement_;
  const Declarations& declarations_;
  const Schema& schema_;
};

}  // namespace

std::optional<Relation> read_relation(const Statement& statement, std::string_view text,
                                      const Declarations& declarations) {
  const std::vector<Piece> sides = sides_of_comparison(statement, text);
  if (sides.size() != 2) return std::nullopt;
  return RelationReader(statement, declarations)
      .read(sides[0].text, sides[0].separator, sides[1].text);
}

bool has_arithmetic(const Statement& statement, std::string_view text,
                    const Declarations& declarations) {
  if (statement.split(text, kOperators, 2).size() == 1) return false;
  const std::vector<Piece> sides = sides_of_comparison(statement, text);
  return sides.size() > 1 && std::ranges::any_of(sides, [&](const Piece& side) {
           return std::ranges::any_of(
               statement.split(side.text, {" + ", " - ", " * ", " % ", " / ", "(", ")"}),
               [&](const Piece& piece) { return declarations.find(piece.text).has_value(); });
         });
}

}  // namespace querist::notation
