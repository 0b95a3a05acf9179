#pragma once

#include <vector>

#include "querist/logic/constraints/constraints.h"

namespace querist::constraints {

/// Joins constraints that differ only in one inner value of an ordered feature, as those for the
/// 31st of April, June, September and November do. What is allowed stays the same.
void join_single_values(std::vector<Constraint>& constraints, const Schema& schema);

/// Puts `From != To` or `From = To` in the place of constraints that spell it out name by name.
/// What is allowed stays the same.
void state_equalities(std::vector<Constraint>& constraints, const Schema& schema);

}  // namespace querist::constraints
