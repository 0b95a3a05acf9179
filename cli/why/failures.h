#pragma once

#include <optional>
#include <string>

#include "querist/cli/why/command_parts.h"
#include "querist/learner/culprits/culprit_learner.h"

// The notes of runs, which have the outcome on their first line and the likely reasons below.
namespace querist::cli {

Outcome outcome_in(const std::string& note);
/// Empty where the program gave none.
std::string reason_in(const std::string& note);

/// With a `pattern`, runs fail in the same way if they print a line that has it. `parts` must
/// outlive what is returned.
FailingCase failing_case_of(const CommandParts& parts, const std::optional<std::string>& pattern);

}  // namespace querist::cli
