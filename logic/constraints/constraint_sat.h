#pragma once

#include <optional>
#include <vector>

#include "querist/logic/constraints/arithmetic/smt_solver.h"
#include "querist/logic/constraints/encoding.h"
#include "querist/logic/sat/sat_solver.h"

namespace querist {

/// A SAT solver over an encoding of features, whose models also obey the arithmetic of relations.
class ConstraintSat {
 public:
  ConstraintSat(const Schema& schema, SatSolver::Checkpoint checkpoint);

  [[nodiscard]] ConstraintEncoding& encoding() { return encoding_; }
  [[nodiscard]] const Schema& schema() const { return encoding_.schema(); }

  /// The variable of a relation may only stand negated in a clause, as outside() gives it.
  void add(const std::vector<int>& clause);
  void prefer(int literal);

  /// Whether there is a model. Where it leaves a choice of values, those near `wanted` are taken,
  /// or else the least. Throws OutOfReach.
  bool solve(const std::vector<int>& assumptions, const Instance* wanted = nullptr);
  /// In the model just found. `wanted` is as it was then.
  [[nodiscard]] Value value_of(std::size_t feature, const Instance* wanted = nullptr) const;
  [[nodiscard]] bool is_to_blame(int assumption) const { return sat_.is_to_blame(assumption); }

 private:
  /// Demands that share features.
  struct Task {
    std::vector<arithmetic::Demand> demands;
    std::vector<std::size_t> features;
    bool is_hard = false;  // It took Z3 to show it impossible.
  };

  void reserve_variables();
  [[nodiscard]] bool holds(int literal) const;
  [[nodiscard]] std::vector<Task> tasks_in_model(const std::vector<int>& assumptions) const;
  bool fulfil(Task& task);
  bool is_impossible(const Task& task);
  std::vector<int> clause_against(Task task);
  std::optional<int> widened(const Task& task, std::size_t feature, bool upwards);

  SatSolver sat_{0, {}};
  int reserved_ = 0;
  ConstraintEncoding encoding_;
  SatSolver::Checkpoint checkpoint_;
  arithmetic::SmtSolver smt_;
  std::vector<std::vector<int>> clauses_with_relations_;
  arithmetic::Box box_;
  std::vector<Value> point_;
  std::vector<bool> is_in_point_;  // The features to which the last search gave a value.
};

}  // namespace querist
