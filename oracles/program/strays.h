#pragma once

#include <sys/types.h>

#include <string>

namespace querist::program {

/// Does the work of a guard that was killed, and that has not been waited for yet. It kills each
/// process that is in the guard's session, or that started with `variable` in its environment.
void kill_strays(pid_t guard, const std::string& variable);

}  // namespace querist::program
