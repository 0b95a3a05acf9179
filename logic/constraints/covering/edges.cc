#include "querist/logic/constraints/covering/edges.h"

#include <algorithm>
#include <numeric>

#include "querist/logic/constraints/closure.h"

namespace querist::covering {
namespace {

/// The value of `expression` once `feature` has moved by one value, up or down.
Expression after_step(const Expression& expression, std::size_t feature, Value step) {
  if (expression.is_operation()) {
    return Expression::of(expression.kind(), after_step(expression.left(), feature, step),
                          after_step(expression.right(), feature, step));
  }
  if (!expression.is_feature() || expression.feature() != feature) return expression;
  const ValueNumbers& numbers = expression.numbers();
  if (numbers.is_identity()) return expression + Expression(step);
  std::vector<std::optional<Value>> moved;
  for (Value value = 0; value <= numbers.values().max; ++value) {
    moved.push_back(numbers.at(value) ? numbers.at(value + step) : std::nullopt);
  }
  // A relation is known by its form alone, so each step needs a form of its own.
  return Expression::ranked(feature, ValueNumbers(std::move(moved))) + Expression(step) -
         Expression(step);
}

/// Covers the instances that would be in `never` after the step.
Conjunction before_step(const Conjunction& never, std::size_t feature, Value step,
                        const Schema& schema) {
  const Feature& moved = schema[feature];
  ValueSet ends = allowed_values(never, feature, schema);
  if (moved.kind == FeatureKind::kInteger) {
    ends = ends & ValueSet::between(moved.first_number(), moved.max);
  }
  std::vector<Interval> starts;
  for (const auto& [min, max] : ends.intervals()) starts.push_back({min - step, max - step});
  Conjunction edge{never.conditions};
  edge.conditions.push_back({feature, ValueSet::merging(std::move(starts))});
  for (const auto& [left, sign, right] : never.relations) {
    edge.relations.push_back(
        {after_step(left, feature, step), sign, after_step(right, feature, step)});
  }
  return normalised(std::move(edge), schema);
}

}  // namespace

std::vector<bool> related_features(const Constraints& constraints, const Schema& schema) {
  std::vector<bool> is_related(schema.size());
  for (const Conjunction& never : constraints.forbidden) {
    for (const Relation& relation : never.relations) {
      for (const std::size_t feature : relation.features()) is_related[feature] = true;
    }
  }
  return is_related;
}

Cells matrix_cells(const Constraints& constraints, const Schema& schema, std::uint64_t most_values,
                   ConstraintSolver& solver) {
  if (!has_relations(constraints) || !solver.allows({})) {
    return cells_to_cover(schema, constraints, most_values, 2);
  }
  Constraints borders = constraints;
  const std::vector<bool> is_related = related_features(constraints, schema);
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (!is_related[i] || schema[i].value_count() <= most_values) continue;
    borders.forbidden.push_back({{{i, ValueSet::all_of(schema[i]) - reach_of(i, schema, solver)}}});
  }
  return cells_to_cover(schema, borders, most_values, 2);
}

std::vector<Value> samples_of(const Cells& cells, const Constraints& constraints,
                              const Schema& schema, ConstraintSolver& solver) {
  const std::vector<bool> is_related = related_features(constraints, schema);
  std::vector<Value> middles;
  for (const Feature& feature : schema) middles.push_back(std::midpoint(feature.min, feature.max));
  std::vector<Value> samples;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const auto& [min, max] : cells[i]) {
      Value& sample = samples.emplace_back(std::midpoint(min, max));
      if (!is_related[i] || min == max) continue;
      const Instance wanted = Instance(middles).with(i, sample);
      auto found = solver.find_near(wanted, {{{i, ValueSet::between(sample, sample)}}});
      if (!found) found = solver.find_near(wanted, {{{i, ValueSet::between(min, max)}}});
      if (found) sample = (*found)[i];
    }
  }
  return samples;
}

std::vector<Instance> edge_rows(const Constraints& constraints, const Schema& schema,
                                std::span<const Instance> given, ConstraintSolver& solver) {
  std::vector<Value> lowest;
  std::vector<Value> highest;
  for (const Feature& feature : schema) {
    lowest.push_back(feature.lowest());
    highest.push_back(feature.max);
  }
  std::vector<Instance> rows;
  const auto add = [&](const Conjunction& edge) {
    const auto lies_on = [&](const Instance& row) {
      return classify(edge, row) == Label::kPositive;
    };
    if (std::ranges::any_of(given, lies_on)) return;
    for (const std::vector<Value>* corner : {&lowest, &highest}) {
      const std::optional<Instance> found = solver.find_near(Instance(*corner), edge);
      if (!found) return;
      const std::vector<std::size_t> features = features_of(edge);
      const auto is_alike = [&](const Instance& row) {
        return std::ranges::all_of(features, [&](std::size_t i) { return row[i] == (*found)[i]; });
      };
      if (std::ranges::none_of(rows, is_alike)) rows.push_back(*found);
    }
  };
  for (const Conjunction& never : constraints.forbidden) {
    for (const std::size_t feature : features_of({.relations = never.relations})) {
      if (schema[feature].kind == FeatureKind::kNominal) continue;
      for (const Value step : {1, -1}) add(before_step(never, feature, step, schema));
    }
  }
  return rows;
}

}  // namespace querist::covering
