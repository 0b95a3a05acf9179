#include "querist/system/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <utility>

#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

std::string cannot(std::string_view verb, const std::string& path, int error) {
  return fmt::format("cannot {} {}: {}", verb, printable(path), std::strerror(error));
}

/// The file that a write to `path` replaces: a symbolic link stays, and its target changes.
std::filesystem::path replaced_by_write(const std::string& path) {
  std::error_code error;
  const std::filesystem::path target = std::filesystem::weakly_canonical(path, error);
  return std::filesystem::absolute(error ? std::filesystem::path(path) : target, error);
}

bool write_all(std::FILE* file, std::string_view content) {
  return (content.empty() || std::fwrite(content.data(), content.size(), 1, file) == 1) &&
         std::fflush(file) == 0;
}

thread_local std::vector<std::string>* kept_warnings = nullptr;

std::string said_at(std::string_view source, std::size_t line, std::string_view cause) {
  const std::string place = line == 0 ? "" : fmt::format(":{}", line);
  return printable(fmt::format("{}{}: {}", source, place, cause));
}

}  // namespace

std::string read_bytes(const std::string& path) {
  const OpenFile file(std::fopen(path.c_str(), "rbe"));
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) {
    throw InputError(cannot("read", path, errno));
  }
  const auto check_size = [&](std::size_t size) {
    if (size > limits::kFileBytes) fail_at(path, 0, "past the limit of 1 GiB on a file");
  };
  check_size(static_cast<std::size_t>(status.st_size));
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(status.st_size));
  std::array<char, 1 << 16> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    check_size(bytes.size() + count);
    bytes.append(buffer.data(), count);
  }
  if (std::ferror(file.get()) != 0) throw InputError(cannot("read", path, errno));
  return bytes;
}

std::string read_text(const std::string& path) { return decoded_text(read_bytes(path), path); }

std::string for_spreadsheets(std::string_view csv) {
  const bool needs_mark = !is_ascii(csv) && !csv.starts_with(kByteOrderMark);
  return std::string(needs_mark ? kByteOrderMark : "").append(csv);
}

void print_as_csv(std::string_view csv) {
  struct stat status{};
  const bool starts_file = std::fflush(stdout) == 0 && fstat(STDOUT_FILENO, &status) == 0 &&
                           S_ISREG(status.st_mode) && status.st_size == 0;
  // A caller whose accents come only in later rows puts the mark in front itself.
  if (!starts_file && csv.starts_with(kByteOrderMark)) csv.remove_prefix(kByteOrderMark.size());
  fmt::print("{}", starts_file ? for_spreadsheets(csv) : std::string(csv));
}

void write_file(const std::string& path, std::string_view content) {
  std::string marked;
  if (extension_of(path) == ".csv") content = marked = for_spreadsheets(content);
  struct stat earlier{};
  const bool exists = stat(path.c_str(), &earlier) == 0;
  if (exists && !S_ISREG(earlier.st_mode)) {  // A pipe or a device cannot be replaced.
    const OpenFile file(std::fopen(path.c_str(), "wbe"));
    if (!file || !write_all(file.get(), content)) throw Error(cannot("write", path, errno));
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) throw Error(cannot("write", path, errno));

  static std::atomic<unsigned> drafts = 0;
  const std::filesystem::path target = replaced_by_write(path);
  const std::filesystem::path draft =
      target.parent_path() / fmt::format(".querist-{}-{}.part", getpid(), drafts++);
  unlink(draft.c_str());  // A killed process with the same number may have left one.
  const OpenFile file(std::fopen(draft.c_str(), "wbxe"));
  if (!file) throw Error(cannot("write", path, errno));
  // Some file systems have no modes, which is no reason to fail.
  if (exists) fchmod(fileno(file.get()), earlier.st_mode & 0777);
  if (!write_all(file.get(), content) || fsync(fileno(file.get())) != 0 ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const int error = errno;
    unlink(draft.c_str());
    throw Error(cannot("write", path, error));
  }
}

void check_writable(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) == 0) {
    if (S_ISDIR(status.st_mode)) throw InputError(cannot("write", path, EISDIR));
    if (access(path.c_str(), W_OK) != 0) throw InputError(cannot("write", path, errno));
    if (!S_ISREG(status.st_mode)) return;
  } else if (errno != ENOENT) {
    throw InputError(cannot("write", path, errno));
  }
  const std::filesystem::path folder = replaced_by_write(path).parent_path();
  if (access(folder.c_str(), W_OK | X_OK) != 0) throw InputError(cannot("write", path, errno));
}

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] != '.' ? "" : lower_case(path.substr(dot));
}

void fail_at(std::string_view source, std::size_t line, std::string_view cause) {
  throw InputError(said_at(source, line, cause));
}

void warn_at(std::string_view source, std::size_t line, std::string_view cause) {
  std::string warning = said_at(source, line, fmt::format("warning: {}", cause));
  if (kept_warnings != nullptr) {
    kept_warnings->push_back(std::move(warning));
  } else {
    fmt::print(stderr, "{}\n", warning);
  }
}

Warnings::Warnings() : outer_(std::exchange(kept_warnings, &lines_)) {}
Warnings::~Warnings() { kept_warnings = outer_; }

}  // namespace querist
