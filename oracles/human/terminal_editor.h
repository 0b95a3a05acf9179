#pragma once

#include <functional>
#include <optional>
#include <string>

#include "querist/oracles/human/desk.h"

namespace querist {

/// Prints a prompt and returns the line typed, or nothing where no line will come.
using AskLine = std::function<std::optional<std::string>(const std::string& prompt)>;

/// Asks for a counterexample to `rule`, a feature at a time, until there is no objection to it.
/// None where the person goes back to the question, or the lines run out. `draft`, over the
/// features as written, is an example to go on with; it is left holding what was typed and not
/// used.
std::optional<Judgement> ask_for_counterexample(const Rule& rule, const DeskView& view,
                                                const Wording& wording, const AskLine& ask,
                                                std::optional<Example>& draft);

}  // namespace querist
