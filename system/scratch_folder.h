#pragma once

#include <filesystem>
#include <string>

#include "querist/system/folders.h"

namespace querist {

/// A private folder in temporary_folder(), which is removed with all that it holds.
class ScratchFolder {
 public:
  explicit ScratchFolder(std::string_view prefix)
      : path_(make_private_folder(temporary_folder(), prefix)) {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace querist
