#include "querist/oracles/program/strays.h"

#include <unistd.h>

#include <charconv>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>

namespace querist::program {
namespace {

bool started_with(const std::filesystem::path& process, const std::string& variable) {
  std::ifstream environment(process / "environ");
  for (std::string each; std::getline(environment, each, '\0');) {
    if (each == variable) return true;
  }
  return false;
}

}  // namespace

void kill_strays(pid_t guard, const std::string& variable) {
  std::set<pid_t> killed{guard};
  // One that is being killed may just have started another.
  for (std::size_t before = 0; before < killed.size();) {
    before = killed.size();
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
         entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      pid_t process = 0;
      std::from_chars(name.data(), name.data() + name.size(), process);
      if (process > 0 && (getsid(process) == guard || started_with(entry->path(), variable)) &&
          killed.insert(process).second) {
        kill(process, SIGKILL);
      }
    }
  }
}

}  // namespace querist::program
