#include "querist/logic/constraints/encoding.h"

#include <iterator>

namespace querist {

ConstraintEncoding::ConstraintEncoding(Schema schema, AddClause add)
    : schema_(std::move(schema)), add_(std::move(add)), features_(schema_.size()) {
  for (std::size_t feature = 0; feature < schema_.size(); ++feature) {
    if (schema_[feature].kind == FeatureKind::kBoolean) at_least(feature, 1);
  }
}

int ConstraintEncoding::at_least(std::size_t feature, Value threshold) {
  auto& thresholds = features_[feature].thresholds;
  const auto [place, is_new] = thresholds.try_emplace(threshold, 0);
  if (!is_new) return place->second;
  const int variable = place->second = new_variable();
  features_[feature].meanings.push_back({variable, {threshold, schema_[feature].max}});
  if (place != thresholds.begin()) add_({-variable, std::prev(place)->second});
  if (std::next(place) != thresholds.end()) add_({variable, -std::next(place)->second});
  return variable;
}

int ConstraintEncoding::within(std::size_t feature, const Interval& interval) {
  if (interval.max == schema_[feature].max) return at_least(feature, interval.min);
  if (interval.min == schema_[feature].min) return -at_least(feature, interval.max + 1);
  int& variable = features_[feature].inner_intervals[interval];
  if (variable != 0) return variable;
  const int from = at_least(feature, interval.min);
  const int past = at_least(feature, interval.max + 1);
  variable = new_variable();
  features_[feature].meanings.emplace_back(variable, interval);
  add_({-variable, from});
  add_({-variable, -past});
  add_({variable, -from, past});
  return variable;
}

std::vector<int> ConstraintEncoding::outside(const Conjunction& conjunction) {
  std::vector<int> clause;
  for (const auto& [feature, allowed] : conjunction.conditions) {
    Value next = schema_[feature].min;
    for (const Interval& interval : allowed.intervals()) {
      if (next < interval.min) clause.push_back(within(feature, {next, interval.min - 1}));
      next = interval.max + 1;
    }
    const Value last = schema_[feature].max;
    if (next <= last) clause.push_back(within(feature, {next, last}));
  }
  for (const Relation& relation : conjunction.relations) clause.push_back(-meeting(relation));
  return clause;
}

int ConstraintEncoding::meeting(const Relation& relation) {
  int& variable = relation_variables_[relation];
  if (variable != 0) return variable;
  variable = new_variable();
  relations_.try_emplace(variable, relation, relation.features());
  const auto opposite = relation_variables_.find(relation.negated());
  if (opposite != relation_variables_.end()) add_({-variable, -opposite->second});
  return variable;
}

Interval ConstraintEncoding::values_in(std::size_t feature,
                                       const std::function<bool(int)>& is_true) const {
  Interval values{schema_[feature].min, schema_[feature].max};
  for (const auto& [threshold, variable] : features_[feature].thresholds) {
    if (!is_true(variable)) return {values.min, threshold - 1};
    values.min = threshold;
  }
  return values;
}

}  // namespace querist
