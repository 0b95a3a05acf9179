// Everything starts read-only, and each folder that this user may write gets an overlay. For root,
// one for each file system does it. Any other user may not put an overlay on a folder with a mount
// inside, and cannot write below a folder of somebody else's in one. So that user gets one on each
// writable folder near the root, and on the way to the places that a run is likely to use.

#include "querist/oracles/program/sandbox_mounts.h"

#include <fmt/core.h>
#include <mntent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <map>

#include "querist/system/folders.h"

namespace querist::program {
namespace {

namespace fs = std::filesystem;

bool is_the_kernels(const fs::path& path) {
  return lies_in(path, "/proc") || lies_in(path, "/sys") ||
         (lies_in(path, "/dev") && !lies_in(path, "/dev/shm"));
}

bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

std::set<fs::path> mount_points() {
  std::set<fs::path> points;
  std::FILE* table = setmntent("/proc/self/mounts", "re");
  if (table == nullptr) return points;
  mntent entry{};
  std::vector<char> text(std::size_t{1} << 16);
  while (getmntent_r(table, &entry, text.data(), static_cast<int>(text.size())) != nullptr) {
    points.emplace(entry.mnt_dir);
  }
  endmntent(table);
  return points;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!entry->is_symlink(error)) entries.push_back(entry->path());
  }
  return entries;
}

/// With all their parents.
std::set<fs::path> places_to_cover(const std::set<std::string>& words, std::set<fs::path> places) {
  std::error_code error;
  std::vector<std::string> used(words.begin(), words.end());
  used.insert(used.end(), {".", "/tmp", temporary_folder()});
  for (const char* name : {"HOME", "XDG_RUNTIME_DIR", "XDG_CACHE_HOME"}) {
    if (const char* value = std::getenv(name)) used.emplace_back(value);
  }
  for (const std::string& word : used) {
    const fs::path path = fs::weakly_canonical(fs::absolute(word, error), error);
    if (!error) places.insert(path);
  }
  for (const fs::path& top : entries_of("/")) {
    places.insert(top);
    if (may_write(top) || is_the_kernels(top)) continue;
    for (const fs::path& inner : entries_of(top)) {
      if (may_write(inner)) places.insert(inner);
    }
  }
  for (fs::path path : std::set(places)) {
    while (path.has_relative_path()) places.insert(path = path.parent_path());
  }
  return places;
}

/// An overlay shows a socket or a named pipe, but does not lead to whoever is at its other end.
std::set<std::string> channels(const std::set<std::string>& words) {
  std::set<std::string> names = words;
  std::ifstream sockets("/proc/net/unix");
  for (std::string line; std::getline(sockets, line);) {
    if (const std::size_t at = line.find(" /"); at != std::string::npos) {
      names.insert(line.substr(at + 1));
    }
  }
  std::set<std::string> paths;
  for (const std::string& name : names) {
    std::error_code error;
    const fs::path path = fs::canonical(name, error);
    const bool is_own = path.parent_path().filename().string().starts_with("querist-");
    if (!is_own && !is_the_kernels(path) &&
        (fs::is_socket(path, error) || fs::is_fifo(path, error)))
      paths.insert(path);
  }
  return paths;
}

/// Processors, which hold no files. Disks stay out of reach.
bool is_accelerator(const std::string& name) {
  return name.starts_with("nvidia") || name == "dri" || name == "kfd" || name == "kvm";
}

enum class Cover : std::uint8_t { kReadOnly, kOverlaid, kWritable };

}  // namespace

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

std::vector<std::string> sandbox_mounts(const std::set<std::string>& words,
                                        const std::function<bool(const fs::path&)>& can_overlay) {
  std::vector<std::string> mounts{"--ro-bind", "/", "/"};
  const auto add = [&](std::initializer_list<std::string> arguments) {
    mounts.insert(mounts.end(), arguments);
  };
  const std::set<fs::path> points = mount_points();
  std::map<fs::path, Cover> covers;
  for (const fs::path& path : places_to_cover(words, points)) {
    struct stat status{};
    if (is_the_kernels(path) || stat(path.c_str(), &status) != 0) continue;
    const bool is_mount = points.contains(path);
    const bool is_own =
        geteuid() == 0 || (status.st_uid == geteuid() && status.st_gid == getegid());
    const Cover outer = covers[path.parent_path()];
    Cover& cover = covers[path];
    if (outer == Cover::kWritable && !is_mount && is_own) {
      cover = Cover::kWritable;
    } else if (S_ISDIR(status.st_mode) && may_write(path) && can_overlay(path)) {
      add({"--overlay-src", path, "--tmp-overlay", path, "--chmod",
           fmt::format("{:04o}", (status.st_mode & ALLPERMS) | S_IRWXU), path});
      cover = Cover::kWritable;
    } else if (outer != Cover::kReadOnly && is_mount) {
      add({"--ro-bind-try", path, path});
    } else if (outer != Cover::kReadOnly) {
      cover = Cover::kOverlaid;
    }
    if (path == "/") add({"--dev", "/dev", "--proc", "/proc", "--ro-bind-try", "/sys", "/sys"});
  }
  std::error_code error;
  if (covers[fs::canonical(temporary_folder(), error)] != Cover::kWritable) return {};
  for (const fs::path& device : entries_of("/dev")) {
    if (is_accelerator(device.filename())) add({"--dev-bind-try", device, device});
  }
  for (const std::string& path : channels(words)) add({"--ro-bind-try", path, path});
  return mounts;
}

}  // namespace querist::program
