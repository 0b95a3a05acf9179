#include "querist/system/folders.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "querist/logic/error.h"

namespace querist {
namespace {

/// The XDG specification has a relative path ignored, and a child may run in another folder.
std::optional<std::string> absolute_path_in(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value != '/') return std::nullopt;
  std::string path = value;
  while (path.size() > 1 && path.ends_with('/')) path.pop_back();
  return path;
}

}  // namespace

std::optional<std::string> state_folder() {
  if (const auto state = absolute_path_in("XDG_STATE_HOME")) return *state + "/querist";
  if (const auto home = absolute_path_in("HOME")) return *home + "/.local/state/querist";
  return std::nullopt;
}

std::string temporary_folder() { return absolute_path_in("TMPDIR").value_or("/tmp"); }

std::string make_private_folder(const std::string& parent, std::string_view prefix) {
  std::string path = fmt::format("{}/{}XXXXXX", parent, prefix);
  if (mkdtemp(path.data()) != nullptr) return path;
  throw Error(fmt::format("cannot make a folder in {}: {}. Set $TMPDIR to another", parent,
                          std::generic_category().message(errno)));
}

}  // namespace querist
