#pragma once

#include <optional>
#include <string>
#include <string_view>

// Where files go that the user has not named.
namespace querist {

/// $XDG_STATE_HOME/querist, or its default under $HOME. None where neither is set.
std::optional<std::string> state_folder();

/// $TMPDIR where that is an absolute path, and otherwise /tmp.
std::string temporary_folder();

/// Makes a folder in `parent` that only this user can enter, named `prefix` and six random
/// characters. Throws Error.
std::string make_private_folder(const std::string& parent, std::string_view prefix);

}  // namespace querist
