#pragma once

#include <string>

#include "querist/oracles/human/desk.h"

namespace querist {

/// All that the page shows, as the JSON that assets/state.js describes. `version` names it.
std::string page_state(const DeskView& view, const Wording& wording, const std::string& version);

}  // namespace querist
