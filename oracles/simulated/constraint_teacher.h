#pragma once

#include <functional>
#include <vector>

#include "querist/logic/scaling.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist {

/// `exact`, which now also checks constraints, and with Simulation::gives_reasons says why it
/// refuses. `target` gives the constraints of its target; it is called once, if they are needed.
Oracle with_constraints(Oracle exact, std::function<std::vector<Constraint>()> target,
                        const Simulation& simulation);

/// Clauses over the attributes of a scaling with defaults, whose models stand for just the
/// instances that `constraints` allow. Throws InputError past the limit on rules.
Cnf scaled_clauses(const Constraints& constraints, const Scaling& scaling);

}  // namespace querist
