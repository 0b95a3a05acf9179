#pragma once

#include <optional>
#include <set>

#include "querist/logic/cnf.h"

namespace querist {

/// Clauses over just the variables `kept`, which allow what the others can complete to a solution
/// of `cnf`. Nothing where that takes too much work.
std::optional<Cnf> projected(const Cnf& cnf, const std::set<int>& kept);

}  // namespace querist
