#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "querist/logic/constraints/relation.h"

namespace querist {

/// "+", "-", "*" or "%", for an operation.
std::string_view symbol_of(Expression::Kind kind);
/// "<=", ">", ">=", "<", "=", "!=", "is a power of 2" or "is not a power of 2".
std::string_view symbol_of(Sign sign);

std::optional<Expression::Kind> operation_named(std::string_view symbol);
std::optional<Sign> sign_named(std::string_view symbol);

inline bool is_additive(Expression::Kind kind) {
  return kind == Expression::Kind::kSum || kind == Expression::Kind::kDifference;
}
inline bool has_right_side(Sign sign) { return sign < Sign::kPowerOfTwo; }

/// Gives the text of each feature, and of any other part that a language writes in its own way.
using PartText = std::function<std::optional<std::string>(const Expression&)>;

/// With spaces around the operators, and parentheses where the order could be mistaken.
std::string infix_text(const Expression& expression, const PartText& part_text);

}  // namespace querist
