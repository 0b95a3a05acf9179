#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

namespace querist::program {

/// Whether `path` is `folder` or lies in it. Both are absolute and normal.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

/// The arguments with which bubblewrap shows this machine's files as they are, and throws away what
/// is written to them. `words` are those of the command, and `can_overlay` tries out one folder.
/// Empty where not even the temporary folder can have an overlay.
std::vector<std::string> sandbox_mounts(
    const std::set<std::string>& words,
    const std::function<bool(const std::filesystem::path&)>& can_overlay);

}  // namespace querist::program
