// Linear classifiers shatter points just when these are affinely independent. A dependency
// Σ cᵢxᵢ = 0 with Σ cᵢ = 0 splits them, by the signs of c, into two sets whose convex hulls meet
// (Radon 1921).

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/bounds/exact_number.h"
#include "querist/logic/bounds/shattering.h"
#include "querist/logic/error.h"

namespace querist {
namespace {

bool has_numeric_names(const Feature& feature) {
  return !feature.values.empty() &&
         std::ranges::all_of(feature.values, [](const std::string& name) {
           return exact_number(name).has_value();
         });
}

/// A point with a 1 appended, less multiples of earlier ones; `weights` says of which.
struct EliminatedPoint {
  Point coordinates;
  Point weights;
  std::size_t pivot = 0;
};

void subtract_multiple(Point& target, const mpq_class& factor, const Point& source) {
  for (std::size_t i = 0; i < source.size(); ++i) target[i] -= factor * source[i];
}

}  // namespace

std::vector<Point> points_of(std::span<const Instance> instances, const Schema& schema) {
  constexpr std::size_t kMostCoordinates = 10'000'000;
  if (linear_vc_dimension(schema, 0).dimension * instances.size() > kMostCoordinates) {
    throw InputError(fmt::format("the points are past the limit of {} coordinates; give fewer rows",
                                 kMostCoordinates));
  }
  std::vector<Point> points(instances.size());
  for (std::size_t f = 0; f < schema.size(); ++f) {
    const Feature& feature = schema[f];
    const bool is_numeric = has_numeric_names(feature);
    for (std::size_t i = 0; i < instances.size(); ++i) {
      const Value value = instances[i][f];
      if (feature.kind == FeatureKind::kNominal) {
        for (Value v = 1; v <= feature.max; ++v) points[i].emplace_back(value == v ? 1 : 0);
      } else {
        points[i].push_back(is_numeric ? *exact_number(feature.value_name(value))
                                       : mpq_class(value));
      }
    }
  }
  return points;
}

VcDimension linear_vc_dimension(const Schema& schema, std::size_t most_listed) {
  std::vector<Value> values;
  for (const Feature& feature : schema) values.push_back(feature.min);
  const Instance origin(std::move(values));
  VcDimension found{1};
  if (most_listed > 0) found.shattered.push_back(origin);
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const Feature& feature = schema[i];
    const Value last = feature.is_ordered() ? std::min(feature.min + 1, feature.max) : feature.max;
    for (Value value = feature.min + 1; value <= last; ++value) {
      if (++found.dimension <= most_listed) found.shattered.push_back(origin.with(i, value));
    }
  }
  return found;
}

std::optional<Labelling> impossible_linear_labelling(std::span<const Point> points,
                                                     SearchBudget& budget) {
  std::vector<EliminatedPoint> independent;
  for (const Point& point : points) {
    EliminatedPoint next{point, Point(independent.size() + 1)};
    next.coordinates.emplace_back(1);
    next.weights.back() = 1;
    for (const EliminatedPoint& earlier : independent) {
      if (next.coordinates[earlier.pivot] == 0) continue;
      if (!budget.spend(point.size() + independent.size())) return std::nullopt;
      const mpq_class factor = next.coordinates[earlier.pivot] / earlier.coordinates[earlier.pivot];
      subtract_multiple(next.coordinates, factor, earlier.coordinates);
      subtract_multiple(next.weights, factor, earlier.weights);
    }
    while (next.pivot <= point.size() && next.coordinates[next.pivot] == 0) ++next.pivot;
    if (next.pivot > point.size()) {
      Labelling labelling(points.size());
      for (std::size_t i = 0; i < next.weights.size(); ++i) labelling[i] = next.weights[i] > 0;
      return labelling;
    }
    independent.push_back(std::move(next));
  }
  return std::nullopt;
}

}  // namespace querist
