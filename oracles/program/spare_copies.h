#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace querist::program {

/// Stands in for a sandbox: it keeps copies of the files that a command names, and of a small
/// current folder, and undoes what a run did to them. For one run at a time.
class SpareCopies {
 public:
  /// It leaves alone what lies in `writable`, whose paths must be real ones.
  explicit SpareCopies(const std::vector<std::string>& writable);
  SpareCopies(const SpareCopies&) = delete;
  SpareCopies& operator=(const SpareCopies&) = delete;
  ~SpareCopies();

  /// Call it before each run. Throws Error where what `command` names cannot be copied.
  void prepare(const std::vector<std::string>& command);
  /// Call it once the run has ended. Returns what the run changed and what was done about it, or
  /// nothing. Since somebody else may have made a change, the changed files are kept too.
  std::optional<std::string> undo();

 private:
  struct Entry {
    bool operator==(const Entry&) const = default;
    mode_t mode = 0;  ///< 0 where there is no such file.
    uid_t owner = 0;
    gid_t group = 0;
    dev_t device = 0;
    std::int64_t size = 0;
    std::filesystem::file_time_type written;
    std::filesystem::path target;  ///< Of a symbolic link.
  };
  struct Copy {
    Entry of;
    std::filesystem::path path;
  };

  static Entry entry_at(const std::filesystem::path& path);
  [[nodiscard]] bool is_ignored(const std::filesystem::path& path) const;
  [[nodiscard]] std::vector<std::filesystem::path> listing(
      const std::filesystem::path& folder) const;
  bool watch_tree(const std::filesystem::path& root, std::size_t files, std::int64_t bytes);
  void keep_copy(const std::filesystem::path& path, const Entry& entry);
  void set_aside(const std::filesystem::path& path, const Entry& before);
  bool put_back(const std::filesystem::path& path, const Entry& before);

  std::vector<std::filesystem::path> ignored_;
  std::filesystem::path folder_;
  std::map<std::filesystem::path, Entry> watched_;
  std::vector<std::filesystem::path> listed_;
  std::map<std::filesystem::path, Copy> copies_;
  bool must_stay_ = false;
};

}  // namespace querist::program
