#pragma once

#include "querist/oracles/interfaces/question.h"

namespace querist {

/// `oracle`, with every answer checked against its question before anyone builds on it. One label
/// too few, or a counterexample that refutes nothing, is an OracleError that names the oracle and
/// the question.
Oracle scrutinised(Oracle oracle, const Schema& schema);

/// "the equivalence query on A -> B; C -> false", cut short if long.
std::string text_of(const Question& question, const Schema& schema);

}  // namespace querist
