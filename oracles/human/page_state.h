#pragma once

#include <string>

#include "querist/oracles/human/desk.h"

namespace querist {

/// All that the page shows, as the JSON that assets/state.js describes. `version` names it, and
/// `restart` is the command that serves it, unless a learner does.
std::string page_state(const DeskView& view, const Wording& wording, const std::string& version,
                       const std::string& restart);

/// The question that `refutation` answered, with its example filled in.
std::string example_form(const Answer& refutation, const DeskView& view, const Wording& wording);

}  // namespace querist
