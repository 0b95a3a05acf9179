#pragma once

#include <cstdint>
#include <span>

#include "querist/logic/table.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace querist {

/// Answers every kind of question, exactly, for the rules that all rows of a Boolean table obey:
/// an instance is positive if it is an intersection of rows. A positive counterexample is a row,
/// with its name. An unknown value in a row counts as false, and labels are not read.
/// It keeps at most `kept_rules` of the table's basis in memory, and searches for any others.
Oracle table_oracle(const Table& table, const Simulation& simulation = {},
                    std::size_t kept_rules = 100'000);

/// Offers the rows of a labelled table as a pool, and reveals their labels when asked. It cannot
/// tell about any other instance, nor about one that stands in the table with both labels.
Oracle pool_oracle(const Table& table, const Simulation& simulation = {});

/// The same, where each row stands for as many as its weight says; with no weights, for one. The
/// oracles have the identity of those of the whole table.
Oracle weighted_table_oracle(const Table& table, std::span<const std::uint32_t> weights,
                             const Simulation& simulation, std::size_t kept_rules = 100'000);
Oracle weighted_pool_oracle(const Table& table, std::span<const std::uint32_t> weights,
                            const Simulation& simulation);

}  // namespace querist
