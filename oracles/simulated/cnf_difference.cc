#include "querist/oracles/simulated/cnf_difference.h"

#include "querist/oracles/simulated/sat_solver.h"

namespace querist {

std::optional<Instance> model_only_of_first(const Cnf& a, const Cnf& b) {
  SatSolver solver(a.schema.size(), a.clauses);
  for (std::size_t i = 0; i < a.schema.size(); ++i) solver.prefer(-variable_of(i));
  for (std::vector<int> denial : b.clauses) {
    for (int& literal : denial) literal = -literal;
    if (!solver.solve({}, denial)) continue;
    AttributeSet model(a.schema.size());
    for (std::size_t i = 0; i < a.schema.size(); ++i) {
      if (solver.is_true(variable_of(i))) model.insert(i);
    }
    return Instance(model);
  }
  return std::nullopt;
}

}  // namespace querist
