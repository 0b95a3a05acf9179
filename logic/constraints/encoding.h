#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

namespace querist {

/// Conditions on features as SAT literals, by the order encoding (Tamura et al., 2009): a variable
/// says that a feature's value is at least some threshold. Only thresholds that a condition names
/// get one, so a range of a million values costs no more than a range of three. A Boolean feature
/// is one variable, and those come first, in the schema's order. A relation gets a variable too,
/// which no clause here defines: see ConstraintSat. All others are defined by the values.
class ConstraintEncoding {
 public:
  using Relations = std::map<int, std::pair<Relation, std::vector<std::size_t>>>;
  using AddClause = std::function<void(const std::vector<int>&)>;

  /// `add` takes each clause that defines a variable, as the variable is made.
  ConstraintEncoding(Schema schema, AddClause add);

  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] int variable_count() const { return variables_; }
  /// A variable that stands for nothing.
  int new_variable() { return ++variables_; }

  /// The clause that holds of just the instances which `conjunction` does not cover. The
  /// conjunction is in normal form, and not empty.
  std::vector<int> outside(const Conjunction& conjunction);

  /// The variable for meeting a relation.
  int meeting(const Relation& relation);
  /// From each such variable to its relation and the features of that.
  [[nodiscard]] const Relations& relations() const { return relations_; }

  /// From each threshold so far to the variable for the values from there up.
  [[nodiscard]] const std::map<Value, int>& thresholds(std::size_t feature) const {
    return features_[feature].thresholds;
  }
  /// What each variable made so far says of `feature`: that its value is in the interval.
  [[nodiscard]] const std::vector<std::pair<int, Interval>>& meanings(std::size_t feature) const {
    return features_[feature].meanings;
  }
  /// The values that a model leaves to `feature`; no condition so far tells them apart.
  [[nodiscard]] Interval values_in(std::size_t feature,
                                   const std::function<bool(int)>& is_true) const;

 private:
  struct Variables {
    std::map<Value, int> thresholds;
    std::map<Interval, int> inner_intervals;
    std::vector<std::pair<int, Interval>> meanings;
  };

  int at_least(std::size_t feature, Value threshold);
  int within(std::size_t feature, const Interval& interval);

  Schema schema_;
  AddClause add_;
  std::vector<Variables> features_;
  std::map<Relation, int> relation_variables_;
  Relations relations_;
  int variables_ = 0;
};

}  // namespace querist
