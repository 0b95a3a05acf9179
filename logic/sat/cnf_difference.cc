#include "querist/logic/sat/cnf_difference.h"

#include "querist/logic/sat/sat_solver.h"

namespace querist {

std::optional<Instance> model_only_of_first(const Cnf& a, const Cnf& b) {
  SatSolver solver(a.schema.size(), a.clauses);
  for (std::size_t i = 0; i < a.schema.size(); ++i) solver.prefer(-variable_of(i));
  for (std::vector<int> denial : b.clauses) {
    for (int& literal : denial) literal = -literal;
    if (solver.solve({}, denial)) return Instance(solver.true_attributes(a.schema.size()));
  }
  return std::nullopt;
}

}  // namespace querist
