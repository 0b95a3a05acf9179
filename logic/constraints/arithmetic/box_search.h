#pragma once

#include <span>
#include <vector>

#include "querist/logic/constraints/arithmetic/demand.h"
#include "querist/logic/search_budget.h"

namespace querist::arithmetic {

/// Looks for values in `box` that fulfil all demands, and puts them in `point`, which comes in with
/// the wanted values, inside the box. It keeps many of those, and moves the others little. A step
/// of the budget is one look at a demand.
Finding search_box(std::span<const Demand> demands, Box box, std::vector<Value>& point,
                   SearchBudget& budget);

/// Those of `among` which, as the value of `feature`, meet all `relations`. Their other features
/// are single in `box`, or make no difference there. Nothing where the budget is spent first, or
/// they make millions of intervals.
std::optional<ValueSet> values_meeting(std::span<const Relation> relations, Box& box,
                                       std::size_t feature, const ValueSet& among,
                                       SearchBudget& budget);

/// As classify() for each of them together.
Label classify_all(std::span<const Relation> relations, const Box& box);

}  // namespace querist::arithmetic
