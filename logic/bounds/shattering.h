#pragma once

#include <gmpxx.h>

#include <optional>
#include <span>
#include <vector>

#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/search_budget.h"

// A class shatters some instances if it can label them in every way. Its VC dimension is the size
// of the largest set that it shatters.
namespace querist {

struct VcDimension {
  mpz_class dimension;
  std::vector<Instance> shattered;  ///< A set of that size, or its first `most_listed` members.
};

/// The empty concept counts as a member of the language.
VcDimension vc_dimension(const Schema& schema, Language language, std::size_t most_listed);

/// Of linear classifiers over the coordinates that points_of() gives.
VcDimension linear_vc_dimension(const Schema& schema, std::size_t most_listed);

/// For each instance, whether it is positive.
using Labelling = std::vector<bool>;

/// A labelling that no concept gives to these complete instances; none if they are shattered.
std::optional<Labelling> impossible_labelling(std::span<const Instance> instances,
                                              const Schema& schema, Language language);

using Point = std::vector<mpq_class>;

/// A nominal feature gets a 0/1 coordinate for each value but its first. Any other gets one: its
/// number, or its rank where its values are not numbers. The instances must be complete. Throws
/// InputError past ten million coordinates in all.
std::vector<Point> points_of(std::span<const Instance> instances, const Schema& schema);

/// A labelling that no linear classifier gives to these points of one dimension, by exact
/// arithmetic; none if they are shattered, or the budget is spent.
std::optional<Labelling> impossible_linear_labelling(std::span<const Point> points,
                                                     SearchBudget& budget);

}  // namespace querist
