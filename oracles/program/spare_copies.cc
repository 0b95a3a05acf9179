#include "querist/oracles/program/spare_copies.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <deque>
#include <fstream>

#include "querist/logic/error.h"
#include "querist/oracles/program/command_template.h"
#include "querist/oracles/program/named_paths.h"
#include "querist/oracles/program/sandbox_mounts.h"
#include "querist/system/escape.h"
#include "querist/system/folders.h"
#include "querist/system/text.h"

namespace querist::program {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostNamedFiles = 20'000;
constexpr std::int64_t kMostNamedBytes = std::int64_t{1} << 31;
constexpr std::size_t kMostOtherFiles = 2'000;
constexpr std::int64_t kMostOtherBytes = std::int64_t{1} << 26;

/// An answer store, which Querist itself writes meanwhile, or one of SQLite's files beside it.
bool is_part_of_a_store(std::string path) {
  for (const std::string_view ending : {"-wal", "-shm", "-journal"}) {
    if (path.ends_with(ending)) path.resize(path.size() - ending.size());
  }
  constexpr std::size_t kApplicationIdAt = 68;
  std::array<char, kApplicationIdAt + 4> start{};
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return false;
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  return std::string_view(start.data(), start.size()).ends_with("Qrst");
}

/// Other programs keep writing below such a folder.
bool is_busy(const fs::path& folder) {
  std::error_code error;
  const char* home = std::getenv("HOME");
  return folder == "/" || (home != nullptr && fs::equivalent(folder, home, error)) ||
         (fs::status(folder, error).permissions() & fs::perms::sticky_bit) != fs::perms::none;
}

}  // namespace

SpareCopies::SpareCopies(const std::vector<std::string>& writable)
    : ignored_(writable.begin(), writable.end()),
      folder_(make_private_folder(temporary_folder(), "querist-copies-")) {
  for (const std::string& path :
       {state_folder().value_or("/proc"), std::string("/dev/stdout"), std::string("/dev/stderr")}) {
    std::error_code error;
    if (fs::path real = fs::canonical(path, error); !error && real != "/dev/null")
      ignored_.push_back(std::move(real));
  }
  ignored_.insert(ignored_.end(), {"/dev/shm", "/dev/pts", "/proc", "/sys"});
}

SpareCopies::~SpareCopies() {
  std::error_code ignored;
  if (!must_stay_) fs::remove_all(folder_, ignored);
}

SpareCopies::Entry SpareCopies::entry_at(const fs::path& path) {
  struct stat status{};
  std::error_code error;
  if (lstat(path.c_str(), &status) != 0) return {};
  if (S_ISLNK(status.st_mode)) return {.mode = S_IFLNK, .target = fs::read_symlink(path, error)};
  if (!S_ISREG(status.st_mode))
    return {status.st_mode, status.st_uid, status.st_gid, status.st_rdev};
  return {status.st_mode, status.st_uid,
          status.st_gid,  0,
          status.st_size, fs::last_write_time(path, error)};
}

bool SpareCopies::is_ignored(const fs::path& path) const {
  const std::string name = path.filename();
  std::error_code error;
  return std::ranges::any_of(ignored_, [&](auto& each) { return lies_in(path, each); }) ||
         (name.starts_with("querist-") &&
          fs::equivalent(path.parent_path(), folder_.parent_path(), error));
}

std::vector<fs::path> SpareCopies::listing(const fs::path& folder) const {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!is_ignored(entry->path())) paths.push_back(entry->path());
  }
  return paths;
}

void SpareCopies::keep_copy(const fs::path& path, const Entry& entry) {
  const auto kept = copies_.find(path);
  if (kept != copies_.end() && kept->second.of == entry) return;
  if (access(path.c_str(), R_OK) != 0 || is_part_of_a_store(path)) return;
  const fs::path copy = folder_ / "before" / path.relative_path();
  fs::create_directories(copy.parent_path());
  fs::remove(copy);
  fs::copy_file(path, copy);
  copies_[path] = {entry, copy};
}

/// Returns whether all of it was within the limits. The nearest files come first.
bool SpareCopies::watch_tree(const fs::path& root, std::size_t files, std::int64_t bytes) {
  std::size_t count = 0;
  for (std::deque<fs::path> open{root}; !open.empty(); open.pop_front(), ++count) {
    const fs::path& path = open.front();
    const Entry entry = entry_at(path);
    watched_[path] = entry;
    bytes -= entry.size;
    if (S_ISREG(entry.mode) && bytes >= 0) keep_copy(path, entry);
    if (!S_ISDIR(entry.mode)) continue;
    if (count + open.size() > files) {
      bytes = -1;
      continue;
    }
    listed_.push_back(path);
    for (fs::path& inner : listing(path)) open.push_back(std::move(inner));
  }
  return bytes >= 0;
}

void SpareCopies::prepare(const std::vector<std::string>& command) {
  watched_.clear();
  listed_.clear();
  try {
    const fs::path here = fs::current_path();
    watch_tree(here, is_busy(here) ? 1 : kMostOtherFiles, kMostOtherBytes);
    for (const std::string& word : words_in(command, {})) {
      std::error_code error;
      const fs::path path = fs::weakly_canonical(here / word, error);
      if (error || is_ignored(path) || word.find(kScratchMark) != std::string::npos) continue;
      // In a script, a word such as / or . is seldom meant as a folder.
      const bool is_argument = std::ranges::any_of(command, [&](const std::string& argument) {
        return argument == word || argument.ends_with("=" + word);
      });
      const bool is_safe = access(path.c_str(), W_OK) != 0 && fs::is_directory(path, error);
      if (is_safe || (fs::is_directory(path, error) && !is_argument)) continue;
      if (!watch_tree(path, kMostNamedFiles, kMostNamedBytes)) {
        throw Error(fmt::format("{} is too large to keep a copy of", printable(word)));
      }
    }
  } catch (const fs::filesystem_error& failure) {
    throw Error(fmt::format("no copy can be kept of {}: {}", printable(failure.path1().string()),
                            failure.code().message()));
  }
}

void SpareCopies::set_aside(const fs::path& path, const Entry& before) {
  const Entry now = entry_at(path);
  const bool is_same_node =
      (now.mode & S_IFMT) == (before.mode & S_IFMT) && now.device == before.device;
  if (now.mode == 0 || (is_same_node && !S_ISREG(now.mode) && !S_ISLNK(now.mode))) return;
  const fs::path kept = folder_ / "after" / path.relative_path();
  fs::create_directories(kept.parent_path());
  if (S_ISREG(now.mode) || S_ISDIR(now.mode) || S_ISLNK(now.mode)) {
    fs::copy(path, kept,
             fs::copy_options::recursive | fs::copy_options::copy_symlinks |
                 fs::copy_options::overwrite_existing);
  }
  // A file is written in place where it can be, for the sake of its other names.
  if (!S_ISREG(now.mode) || !S_ISREG(before.mode) || access(path.c_str(), W_OK) != 0) {
    fs::remove_all(path);
  }
}

bool SpareCopies::put_back(const fs::path& path, const Entry& before) {
  const auto copy = copies_.find(path);
  if (S_ISREG(before.mode) && (copy == copies_.end() || copy->second.of != before)) return false;
  try {
    set_aside(path, before);
    if (before.mode == 0) return true;
    fs::create_directories(S_ISDIR(before.mode) ? path : path.parent_path());
    if (S_ISLNK(before.mode)) {
      fs::create_symlink(before.target, path);
      return true;
    }
    if (S_ISREG(before.mode)) {
      fs::copy_file(copy->second.path, path, fs::copy_options::overwrite_existing);
      fs::last_write_time(path, before.written);
    }
    if (entry_at(path).mode == 0 && mknod(path.c_str(), before.mode, before.device) != 0)
      return false;
    const Entry now = entry_at(path);
    if ((now.owner != before.owner || now.group != before.group) &&
        chown(path.c_str(), before.owner, before.group) != 0)
      return false;
    fs::permissions(path, static_cast<fs::perms>(before.mode & ALLPERMS));
    return true;
  } catch (const fs::filesystem_error&) {
    return false;
  }
}

std::optional<std::string> SpareCopies::undo() {
  for (const fs::path& folder : listed_) {
    for (const fs::path& path : listing(folder)) watched_.try_emplace(path);
  }
  std::vector<std::string> changed;
  std::vector<std::string> lost;
  std::error_code error;
  for (const auto& [path, before] : std::exchange(watched_, {})) {
    if (entry_at(path) == before || is_part_of_a_store(path)) continue;
    changed.push_back(printable(path.lexically_proximate(fs::current_path(error)).string()));
    if (!put_back(path, before)) lost.push_back(changed.back());
  }
  listed_.clear();
  if (changed.empty()) return std::nullopt;
  must_stay_ = true;
  constexpr std::size_t kNamed = 5;
  return fmt::format("changed {}. {} Both versions are in {}", first_few(changed, kNamed),
                     lost.empty() ? "That has been undone."
                                  : "It could not be undone for " + first_few(lost, kNamed) + ".",
                     printable(folder_.string()));
}

}  // namespace querist::program
