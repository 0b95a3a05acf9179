#pragma once

#include <functional>
#include <optional>
#include <string>

#include "querist/oracles/human/desk.h"

namespace querist {

/// Prints a prompt and returns the line typed, or nothing where no line will come.
using AskLine = std::function<std::optional<std::string>(const std::string& prompt)>;

/// Asks for a counterexample to `rule`, a feature at a time, until there is no objection to it.
/// None where the person goes back to the question, or the lines run out.
std::optional<Finding> ask_for_counterexample(const Rule& rule, const DeskView& view,
                                              const Wording& wording, const AskLine& ask);

}  // namespace querist
