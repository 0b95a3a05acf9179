#pragma once

#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// `oracle`, with every answer checked against its question before anyone builds on it. One label
/// too few, or a counterexample that refutes nothing, is an OracleError that names the oracle and
/// the question.
Oracle scrutinised(Oracle oracle, const Schema& schema);

/// "the equivalence query on A -> B; C -> false", cut short if long.
std::string equivalence_query_text(const Hypothesis& hypothesis, const Schema& schema);
std::string equivalence_query_text(const Constraints& hypothesis, const Schema& schema);

}  // namespace querist
