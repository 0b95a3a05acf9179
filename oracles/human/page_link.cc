#include "querist/oracles/human/page_link.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#include "querist/formats/folders.h"
#include "querist/formats/notation_files.h"
#include "querist/logic/random.h"

namespace querist {
namespace {

constexpr std::string_view kLinkFormat = "querist-page-1";
constexpr std::size_t kTokenLength = 32;

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

std::string PageLink::url() const { return fmt::format("http://127.0.0.1:{}/{}/", port, token); }

SavedLink::SavedLink(const Wording& wording) {
  const std::optional<std::string> folder = state_folder();
  if (!folder) return;
  const std::string subject = wording.concept_name() + "\n" + features_text(wording.features());
  path_ = fmt::format("{}/pages/{:016x}", *folder, mix_text(0, subject));
}

std::optional<PageLink> SavedLink::load() const {
  std::string format;
  PageLink link;
  std::ifstream(path_) >> format >> link.port >> link.token;
  if (format != kLinkFormat || link.port == 0 || link.token.size() != kTokenLength ||
      link.token.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return std::nullopt;
  }
  return link;
}

void SavedLink::save(const PageLink& link) const {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(path_).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  fs::permissions(folder, fs::perms::owner_all, error);
  if (!error) std::ofstream(path_) << fmt::format("{} {} {}\n", kLinkFormat, link.port, link.token);
}

void SavedLink::forget() const { ::unlink(path_.c_str()); }

bool has_desktop() {
  return !environment_value("DISPLAY").empty() || !environment_value("WAYLAND_DISPLAY").empty();
}

void open_in_browser(const std::string& url) {
  // The browser outlives this process, so it gets none of its pipes, sockets or signals.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);

  std::string program = "xdg-open";
  std::string argument = url;
  const std::array<char*, 3> arguments = {program.data(), argument.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, program.c_str(), &files, &attributes, arguments.data(), environ) == 0) {
    std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
}

}  // namespace querist
