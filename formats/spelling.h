#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "querist/logic/feature.h"

namespace querist {

/// The end of a message about the unknown name `typed`: `; did you mean "Beak"?`, or else
/// `; the choices are A, B, C` with the first few of `known`. Empty where `known` is.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& known);

std::vector<std::string> feature_names(const Schema& schema);

}  // namespace querist
