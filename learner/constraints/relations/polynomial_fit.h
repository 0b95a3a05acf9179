#pragma once

#include <optional>
#include <span>
#include <vector>

#include "querist/learner/constraints/relations/polynomial.h"

namespace querist::constraints {

/// Whether `polynomial` gives exactly `amount` at `point`, which has a number for each variable.
bool gives_amount(const Polynomial& polynomial, const std::vector<Value>& point, Value amount);

/// A polynomial with few summands that gives each amount at its point, with points to spare as a
/// check. Nothing if the search finds none.
std::optional<Polynomial> fitted_polynomial(const std::vector<std::vector<Value>>& points,
                                            std::span<const Value> amounts);

}  // namespace querist::constraints
