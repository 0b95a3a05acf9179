#pragma once

#include <functional>
#include <string>

#include "querist/logic/concepts/formal_lattice.h"

namespace querist {

/// A concept lattice in Graphviz's language, with reduced labels: each attribute and each row is
/// written once, at most `most_names` rows to a concept.
std::string line_diagram_dot(const FormalLattice& lattice, const Schema& attributes,
                             const std::function<std::string(std::size_t)>& row_name,
                             std::size_t most_names);

}  // namespace querist
