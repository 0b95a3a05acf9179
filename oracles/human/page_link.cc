#include "querist/oracles/human/page_link.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <thread>

#include "querist/formats/notation_files.h"
#include "querist/logic/random.h"
#include "querist/system/folders.h"
#include "querist/system/spawn.h"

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

SavedLink::SavedLink(const Wording& wording, const std::string& owner) {
  const std::optional<std::string> folder = state_folder();
  if (!folder) return;
  const std::string subject = owner + "\n" + features_text(wording.features());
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
  try {
    const pid_t opener = spawn({.arguments = {"xdg-open", url},
                                .descriptors = {kNullDevice, kNullDevice, kNullDevice},
                                .is_detached = true});
    std::thread(wait_for, opener).detach();
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the link is printed too.
  }
}

}  // namespace querist
