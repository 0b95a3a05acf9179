#pragma once

#include <vector>

#include "querist/formats/results/summary.h"

namespace querist::results {

/// Constraints as the entries of a manual: each group in words, with the oracle's reasons and one
/// command or instance that shows it. Where only some are certain, those are marked.
std::vector<Item> manual_entries(const std::vector<Constraint>& constraints, const Schema& schema);

/// The sections of a result whose form is constraints.
void add_constraint_sections(Summary& summary, const Result& result);

}  // namespace querist::results
