#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "querist/logic/constraints/solver.h"

// A box has some values for each of some features, and stands for each choice of one value from
// each: its points. Unlike a normal form, it keeps a feature of which it has every value.
namespace querist::partial {

/// `box` with `values` for the feature at `place`.
Conjunction with_values(Conjunction box, std::size_t place, ValueSet values);

/// The values that `box` has for `feature`, or null where it leaves that out.
const ValueSet* values_in(const Conjunction& box, std::size_t feature);

/// Whether each point of `inner` is a part of a point of `outer`.
bool holds(const Conjunction& outer, const Conjunction& inner);

/// The places of some of `boxes` that together hold `inner`, if there are such.
std::optional<std::vector<std::size_t>> holders_of(const Conjunction& inner,
                                                   const std::vector<Conjunction>& boxes);

/// Whether `never` by itself forbids a point of `box`.
bool forbids_a_point(const Conjunction& never, const Conjunction& box, const Schema& schema);

/// Whether `never` by itself forbids all that `combination` covers.
bool forbids_all(const Conjunction& never, const Conjunction& combination, const Schema& schema);

/// The last value from `from` towards `end` that `passes`, if those come first. `from` does.
Value last_value_that(Value from, Value end, const std::function<bool(Value)>& passes);

/// What some constraints allow.
class Possibilities {
 public:
  explicit Possibilities(const Schema& schema, const Constraints& constraints = {},
                         SatSolver::Checkpoint checkpoint = {});

  void forbid(const Conjunction& never);
  /// Whether `combination` covers an instance that is allowed.
  bool allows(const Conjunction& combination);
  /// A point of `box` that no allowed instance has. Between two limits of the constraints it tries
  /// just the ends, so it can miss one that only a relation such as `x % 2 = 0` forbids.
  std::optional<Conjunction> impossible_point(const Conjunction& box);

 private:
  [[nodiscard]] std::vector<Value> telling_values(const Condition& condition) const;
  bool complete_as_impossible(Conjunction& point, const std::vector<std::vector<Value>>& values);

  const Schema& schema_;
  ConstraintSolver solver_;
  Constraints constraints_;
  std::deque<Instance>
      models_;  // The latest found. Most points fit into one, which saves a search.
};

}  // namespace querist::partial
