#pragma once

#include <string>

namespace querist::cli {

/// A path for a new store under $XDG_STATE_HOME/querist/, whose folder it creates.
std::string new_store_path(const std::string& learner);

/// The store there that was last written. Throws InputError where there is none.
std::string latest_store_path();

}  // namespace querist::cli
