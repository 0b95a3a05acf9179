#pragma once

#include <optional>

#include "querist/logic/horn/horn.h"
#include "querist/logic/sat/sat_solver.h"

namespace querist {

/// Searches the models of some rules for one that is no intersection of some rows. Such a model
/// has a goal: an attribute that it lacks and all rows above it may have, or else that no row is
/// above it. The latter goal is named by the number of attributes.
class NovelModels {
 public:
  NovelModels(std::size_t attributes, SatSolver::Checkpoint checkpoint);

  void add_rule(const Rule& rule);
  /// A row that has all of `certain` and nothing outside `possible`.
  void add_row(const AttributeSet& certain, const AttributeSet& possible);
  /// Leaves out this one model.
  void exclude(const AttributeSet& model);

  struct Outcome {
    std::optional<AttributeSet> model;
    bool gave_up = false;
  };
  Outcome find_for(std::size_t goal, int most_conflicts);
  /// One with any goal, none of whose proper subsets is another.
  std::optional<AttributeSet> find_minimal();

 private:
  [[nodiscard]] int variable_of_goal(std::size_t goal) const {
    return variable_of(attributes_ + goal);
  }

  std::size_t attributes_;
  SatSolver::Checkpoint checkpoint_;
  SatSolver solver_;
};

}  // namespace querist
