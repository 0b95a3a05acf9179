#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "querist/logic/feature.h"

namespace querist {

/// The end of a message about the unknown name `typed`: `; did you mean "Beak"?`, or else
/// `; the choices are A, B, C` with the first few of `known`. Empty where `known` is.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& known);

/// Whether one slip of the hand turns one text into the other, letter case aside.
bool differ_by_a_slip(std::string_view a, std::string_view b);

std::vector<std::string> feature_names(const Schema& schema);

}  // namespace querist
