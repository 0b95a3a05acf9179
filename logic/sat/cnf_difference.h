#pragma once

#include <optional>

#include "querist/logic/cnf.h"
#include "querist/logic/instance.h"

namespace querist {

/// A model of `a` that breaks a clause of `b`, if there is one. Both have the same schema.
std::optional<Instance> model_only_of_first(const Cnf& a, const Cnf& b);

}  // namespace querist
