#pragma once

#include <string>

#include "querist/logic/concepts/lattice.h"

namespace querist {

/// The diagram in Graphviz's language, general concepts at the top, with S and G marked and a key
/// to its colours. graphviz_svg() draws it.
std::string hasse_dot(const Lattice& lattice, const Schema& schema);

}  // namespace querist
