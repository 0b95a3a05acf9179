#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "querist/learner/constraints/causes.h"
#include "querist/logic/constraints/row_packing.h"

namespace querist::constraints {

/// The background and the likeliest constraints, in a solver that can leave some of them out.
class WorkingConstraints {
 public:
  /// What a search keeps out of, for one cause.
  enum class Avoid : std::uint8_t {
    kNothing,
    kTested,     ///< What its refusals have shown it to cover.
    kLikeliest,  ///< All that it is believed to cover.
  };
  using Choice = std::function<Avoid(Causes::Id, const Cause&)>;

  WorkingConstraints(const Schema& schema, const Causes& causes, const Constraints& background,
                     SatSolver::Checkpoint checkpoint);

  /// Call it after the causes have changed.
  void catch_up();

  [[nodiscard]] const Constraints& constraints() const { return constraints_; }
  /// Valid until the next catch_up().
  [[nodiscard]] AllowedRows allowed() { return {constraints_, *solver_, all_likeliest_}; }

  /// The switches for a choice, to pass to solver(). Valid until the next catch_up().
  std::vector<ConstraintSolver::Switch> switches(const Choice& choice);
  /// Those that keep out of every likeliest constraint but one.
  std::vector<ConstraintSolver::Switch> all_but(Causes::Id id);
  ConstraintSolver& solver() { return *solver_; }

  /// Causes that together forbid as much as all do, of which none can be spared; longest first.
  std::vector<Causes::Id> irredundant();

  /// The hull of a cause, without the features that have shown enough values to be trusted.
  [[nodiscard]] Conjunction tested_part(const Cause& cause) const;

 private:
  struct Entry {
    Conjunction never;
    ConstraintSolver::Switch on = 0;
    std::uint64_t revision = 0;
  };

  void update(Entry& entry, const Conjunction& never);

  const Schema& schema_;
  const Causes& causes_;
  const Constraints& background_;
  SatSolver::Checkpoint checkpoint_;
  std::unique_ptr<ConstraintSolver> solver_;
  std::map<Causes::Id, Entry> likeliest_;
  std::map<Causes::Id, Entry> tested_;
  std::size_t retired_ = 0;
  std::optional<std::uint64_t> version_;
  Constraints constraints_;
  std::vector<ConstraintSolver::Switch> all_likeliest_;
};

}  // namespace querist::constraints
