#include "querist/logic/constraints/relation_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace querist {
namespace {

constexpr std::array<std::string_view, 8> kSignSymbols = {
    "<=", ">", ">=", "<", "=", "!=", "is a power of 2", "is not a power of 2"};

std::string operand_text(const Expression& whole, bool is_right, const PartText& part_text) {
  const Expression& part = is_right ? whole.right() : whole.left();
  if (auto own = part_text(part)) return std::move(*own);
  const bool is_bare =
      is_additive(whole.kind())
          ? !is_right || !is_additive(part.kind())
          : !is_right && whole.kind() == Expression::Kind::kProduct && part.kind() == whole.kind();
  const std::string text = infix_text(part, part_text);
  return is_bare || !part.is_operation() ? text : '(' + text + ')';
}

}  // namespace

std::string_view symbol_of(Expression::Kind kind) {
  if (is_additive(kind)) return kind == Expression::Kind::kSum ? "+" : "-";
  return kind == Expression::Kind::kProduct ? "*" : "%";
}

std::string_view symbol_of(Sign sign) { return kSignSymbols.at(static_cast<std::size_t>(sign)); }

std::optional<Expression::Kind> operation_named(std::string_view symbol) {
  using enum Expression::Kind;
  for (const Expression::Kind kind : {kSum, kDifference, kProduct, kRemainder}) {
    if (symbol_of(kind) == symbol) return kind;
  }
  return std::nullopt;
}

std::optional<Sign> sign_named(std::string_view symbol) {
  const auto* found = std::ranges::find(kSignSymbols, symbol);
  if (found == kSignSymbols.end()) return std::nullopt;
  return static_cast<Sign>(found - kSignSymbols.begin());
}

std::string infix_text(const Expression& expression, const PartText& part_text) {
  if (auto own = part_text(expression)) return std::move(*own);
  if (!expression.is_operation()) return std::to_string(expression.constant());
  const std::string left = operand_text(expression, false, part_text);
  return fmt::format("{} {} {}", left, symbol_of(expression.kind()),
                     operand_text(expression, true, part_text));
}

}  // namespace querist
