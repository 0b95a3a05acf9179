#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "querist/logic/constraints/constraints.h"

namespace querist {

/// A relation is not spelt out in more forbidden combinations than this.
inline constexpr std::size_t kMostSpeltOut = 10'000;

inline constexpr std::string_view kRulesHaveNoArithmetic =
    "only the learner of constraints takes relations as they are";

/// Conjunctions with no relation that together cover what `never` covers of the values `within`.
/// Past the limit it throws OutOfReach, whose message starts with `why`, such as "DIMACS has no
/// arithmetic".
std::vector<Conjunction> spelt_out(const Conjunction& never, const std::vector<Condition>& within,
                                   const Schema& schema, std::string_view why);

/// Constraints that allow the same instances, with no relation. Each keeps the certainty and the
/// reason of the one that it comes from. Throws as above.
std::vector<Constraint> without_relations(std::vector<Constraint> constraints, const Schema& schema,
                                          std::string_view why);
Constraints without_relations(Constraints constraints, const Schema& schema, std::string_view why);

}  // namespace querist
