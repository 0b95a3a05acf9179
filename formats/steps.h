#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "querist/logic/feature.h"
#include "querist/logic/value_set.h"

// A real-valued feature, `Width: 0.1..2.5 step 0.1`, is an ordinal feature whose values are named
// by its numbers. So it is exact in decimal, and every learner, store and oracle knows it.
namespace querist {

/// The numbers from `first` to `last`, each with as many decimals as the longest of the three.
/// Throws InputError where they are no plain decimals, the steps miss `last`, or there are too
/// many.
Feature stepped_feature(std::string name, std::string_view first, std::string_view last,
                        std::string_view step);

/// "0.1..2.5 step 0.1", where stepped_feature() makes just these values, and more than a few.
std::optional<std::string> steps_text(const Feature& feature);

/// Where the values of an ordinal feature are ascending numbers: those below `bound`, which need
/// not be one of them, and with `or_equal` those up to it.
std::optional<ValueSet> numbers_below(const Feature& feature, double bound, bool or_equal);

}  // namespace querist
