// Keeping as many values as possible is a MaxSAT problem. It is solved by cores (Morgado, Dodaro
// and Marques-Silva, 2014): where some wishes cannot all be met, they give way to the one wish that
// just one of them fails. When all wishes can be met, the models that meet them are the smallest
// repairs.

#include "querist/logic/constraints/repair.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "querist/logic/constraints/constraint_sat.h"

namespace querist {
namespace {

class RepairSearch {
 public:
  RepairSearch(const Instance& instance, const Constraints& constraints, const Schema& schema,
               const SatSolver::Checkpoint& checkpoint)
      : instance_(instance), sat_(schema, checkpoint) {
    std::vector<bool> is_named(schema.size());
    for (const Conjunction& never : constraints.forbidden) {
      if (never.empty) continue;
      sat_.add(encoding_.outside(never));
      for (const std::size_t feature : features_of(never)) is_named[feature] = true;
    }
    for (std::size_t feature = 0; feature < schema.size(); ++feature) {
      const Value value = instance[feature];
      if (value == kUnknownValue || !is_named[feature]) continue;
      const int kept = encoding_.new_variable();
      for (const int literal : encoding_.outside({{{feature, ValueSet::between(value, value)}}})) {
        sat_.add({-kept, -literal});
      }
      kept_.emplace(feature, kept);
      wishes_.push_back(kept);
    }
  }

  /// Gives up as few wishes as it takes. False where no instance is valid.
  bool relax() {
    while (!sat_.solve(wishes_, &instance_)) {
      std::vector<int> failures;
      std::erase_if(wishes_, [&](int wish) {
        const bool is_to_blame = sat_.is_to_blame(wish);
        if (is_to_blame) failures.push_back(-wish);
        return is_to_blame;
      });
      if (failures.empty()) return false;
      for (const int failure : failures) {
        if (auto node = tallies_.extract(failure)) allow_one_more(std::move(node.mapped()));
      }
      if (failures.size() > 1) allow_one_more(counting_on({.failures = failures}));
    }
    return true;
  }

  /// A repair of features that no earlier one changed.
  std::optional<Repair> next_of_other_features() {
    std::vector<int> assumptions = wishes_;
    assumptions.push_back(wants_other_features_);
    std::optional<Repair> repair = next(assumptions);
    if (!repair) return repair;
    std::vector<int> clause = {-wants_other_features_};
    for (const ValueChange& change : *repair) clause.push_back(kept_.at(change.feature));
    sat_.add(clause);
    return repair;
  }

  std::optional<Repair> next() { return next(wishes_); }

 private:
  /// A sequential counter: `reached[i]` follows from `count` of the first i + 1 failures.
  struct Tally {
    std::vector<int> failures;
    std::vector<int> reached;
    std::size_t count = 0;
  };

  Tally counting_on(Tally tally) {
    std::vector<int> reached;
    for (std::size_t i = 0; i < tally.failures.size(); ++i) {
      reached.push_back(encoding_.new_variable());
      if (i > 0) sat_.add({-reached[i - 1], reached[i]});
      if (tally.count == 0) sat_.add({-tally.failures[i], reached[i]});
      if (tally.count > 0 && i > 0) {
        sat_.add({-tally.failures[i], -tally.reached[i - 1], reached[i]});
      }
    }
    return {std::move(tally.failures), std::move(reached), tally.count + 1};
  }

  /// Wishes that no more than `tally.count` fail.
  void allow_one_more(Tally tally) {
    if (tally.count == tally.failures.size()) return;
    tally = counting_on(std::move(tally));
    const int too_many = tally.reached.back();
    wishes_.push_back(-too_many);
    tallies_.emplace(too_many, std::move(tally));
  }

  std::optional<Repair> next(const std::vector<int>& assumptions) {
    if (!sat_.solve(assumptions, &instance_)) return std::nullopt;
    Repair repair = repair_in_model();
    for (std::size_t i = 0; i < repair.size(); ++i) bring_nearer(repair, i);
    Conjunction no_better;
    for (const auto& [place, value] : repair) {
      const Feature& feature = encoding_.schema()[place];
      const bool is_below = feature.is_ordered() && value < instance_[place];
      const bool is_above = feature.is_ordered() && value > instance_[place];
      no_better.conditions.push_back({place, ValueSet::between(is_below ? feature.min : value,
                                                               is_above ? feature.max : value)});
    }
    sat_.add(encoding_.outside(no_better));
    return repair;
  }

  [[nodiscard]] Repair repair_in_model() const {
    Repair repair;
    for (const auto& [feature, kept] : kept_) {
      const Value value = sat_.value_of(feature, &instance_);
      if (value != instance_[feature]) repair.push_back({feature, value});
    }
    return repair;
  }

  /// Most changes are as small as can be at once, so one step is tried before halving.
  void bring_nearer(Repair& repair, std::size_t change) {
    const Value own = instance_[repair[change].feature];
    if (!encoding_.schema()[repair[change].feature].is_ordered()) return;
    Value too_near = own;
    for (bool halves = false; std::abs(repair[change].value - too_near) > 1; halves = !halves) {
      Repair nearer = repair;
      Value& value = nearer[change].value;
      value = halves ? std::midpoint(value, too_near) : value + (value < own ? 1 : -1);
      if (has_repair_within(nearer)) {
        repair = repair_in_model();
      } else {
        too_near = value;
      }
    }
  }

  /// Looks for a repair that changes the same features in the same directions, and none further.
  bool has_repair_within(const Repair& repair) {
    Conjunction changed;
    for (const auto& [feature, value] : repair) {
      Value first = value;
      if (encoding_.schema()[feature].is_ordered()) {
        first = instance_[feature] + (value < instance_[feature] ? -1 : 1);
      }
      changed.conditions.push_back(
          {feature, ValueSet::between(std::min(first, value), std::max(first, value))});
    }
    std::vector<int> assumptions;
    for (const int literal : encoding_.outside(changed)) assumptions.push_back(-literal);
    for (const auto& [other, kept] : kept_) {
      if (!std::ranges::binary_search(repair, other, {}, &ValueChange::feature)) {
        assumptions.push_back(kept);
      }
    }
    return sat_.solve(assumptions, &instance_);
  }

  const Instance& instance_;
  ConstraintSat sat_;
  ConstraintEncoding& encoding_ = sat_.encoding();
  int wants_other_features_ = encoding_.new_variable();
  std::map<std::size_t, int> kept_;  // By feature: the literal that keeps its value.
  std::vector<int> wishes_;
  std::map<int, Tally> tallies_;  // By the variable that says that too many have failed.
};

}  // namespace

Repairs smallest_repairs(const Instance& instance, const Constraints& constraints,
                         const Schema& schema, std::size_t most,
                         const SatSolver::Checkpoint& checkpoint) {
  RepairSearch search(instance, constraints, schema, checkpoint);
  Repairs repairs;
  if (!search.relax()) return repairs;
  for (bool has_other_features = true; !repairs.has_more;) {
    std::optional<Repair> repair;
    if (has_other_features) repair = search.next_of_other_features();
    has_other_features = repair.has_value();
    if (!repair) repair = search.next();
    if (!repair) break;
    repairs.has_more = repairs.smallest.size() == most;
    if (!repairs.has_more) repairs.smallest.push_back(std::move(*repair));
  }
  std::ranges::sort(repairs.smallest);
  return repairs;
}

}  // namespace querist
