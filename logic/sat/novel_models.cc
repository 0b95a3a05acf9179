#include "querist/logic/sat/novel_models.h"

#include <utility>

namespace querist {

NovelModels::NovelModels(std::size_t attributes, SatSolver::Checkpoint checkpoint)
    : attributes_(attributes),
      checkpoint_(std::move(checkpoint)),
      solver_((2 * attributes) + 1, {}) {
  std::vector<int> some_goal{variable_of_goal(attributes)};
  for (std::size_t attribute = 0; attribute < attributes; ++attribute) {
    solver_.prefer(-variable_of(attribute));
    solver_.add({-variable_of_goal(attribute), -variable_of(attribute)});
    some_goal.push_back(variable_of_goal(attribute));
  }
  solver_.add(some_goal);
}

void NovelModels::add_rule(const Rule& rule) {
  std::vector<int> clause = literals_of(rule.premise, -1);
  if (rule.impossible) solver_.add(clause);
  clause.emplace_back();
  for (const std::size_t attribute : rule.conclusion) {
    clause.back() = variable_of(attribute);
    solver_.add(clause);
  }
}

// Each goal that the row refutes now needs a model that does not lie below it.
void NovelModels::add_row(const AttributeSet& certain, const AttributeSet& possible) {
  const int escapes = solver_.new_variable();
  std::vector<int> ways_out = literals_of(~certain, 1);
  ways_out.push_back(-escapes);
  solver_.add(ways_out);
  solver_.add({-variable_of_goal(attributes_), escapes});
  const AttributeSet lacking = ~possible;
  for (const std::size_t goal : lacking) solver_.add({-variable_of_goal(goal), escapes});
}

void NovelModels::exclude(const AttributeSet& model) {
  std::vector<int> differences = literals_of(model, -1);
  for (const int literal : literals_of(~model, 1)) differences.push_back(literal);
  solver_.add(differences);
}

NovelModels::Outcome NovelModels::find_for(std::size_t goal, int most_conflicts) {
  const auto found = solver_.solve_within(most_conflicts, checkpoint_, {variable_of_goal(goal)});
  if (!found || !*found) return {.gave_up = !found};
  return {solver_.true_attributes(attributes_)};
}

std::optional<AttributeSet> NovelModels::find_minimal() {
  if (!solver_.solve(checkpoint_)) return std::nullopt;
  for (;;) {
    AttributeSet model = solver_.true_attributes(attributes_);
    if (!solver_.solve(checkpoint_, literals_of(~model, -1), literals_of(model, -1))) return model;
  }
}

}  // namespace querist
