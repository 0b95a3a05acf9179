#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "querist/logic/cnf.h"
#include "querist/logic/constraints/constraints.h"
#include "querist/logic/result.h"

// Exact conversions to constraints: the positives stay the same. No constraint that comes out is a
// tautology, such as that a feature has only one value at a time, and none comes twice.
namespace querist {

/// What each of the Boolean `attributes` says of the `declared` features, going by the names that
/// Scaling gives: `Wet`, `Sky=Sunny`, `Age>=3`. Throws InputError for any other name.
std::vector<Condition> meanings_of(const Schema& attributes, const Schema& declared);
/// The same for one name.
std::optional<Condition> meaning_of(std::string_view attribute, const Schema& declared);

/// Rules over `attributes`, which are the `declared` features themselves or a scaling of them. A
/// rule gives a constraint for each feature of its conclusion. Constraints that differ just in the
/// values of one feature that is not Boolean become one.
Constraints constraints_of(const HornTheory& rules, const Schema& attributes,
                           const Schema& declared);
/// The same, where each constraint keeps its rule's certainty, and has its note as the reason.
std::vector<Constraint> constraints_of(const std::vector<LearnedRule>& rules,
                                       const Schema& attributes, const Schema& declared);

/// A constraint for each condition of a concept in normal form.
Constraints constraints_of(const Conjunction& positives, const Schema& schema);

/// A constraint for each clause.
Constraints constraints_of(const Cnf& cnf);

/// With no reason, and all certain or none.
std::vector<Constraint> annotated(const Constraints& constraints, bool certain);

/// Joins the constraints that differ just in the values of one feature that is not Boolean, and in
/// neither certainty nor reason. Drops those that forbid nothing, and repeats. Keeps the order.
std::vector<Constraint> merged(std::vector<Constraint> constraints, const Schema& schema);

}  // namespace querist
