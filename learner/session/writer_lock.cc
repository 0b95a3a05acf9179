// The lock is on one byte that SQLite never locks. It cannot be flock(), which NFS turns into a
// lock on every byte, so that it collides with SQLite's own.

#include "querist/learner/session/writer_lock.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "querist/logic/error.h"

namespace querist {
namespace {

/// Were the store stdout or stderr, the next thing printed would overwrite it.
int past_standard_streams(int descriptor) {
  if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(descriptor);
  return moved;
}

/// Returns 0 or an errno.
int lock_for_writing(int descriptor) {
  struct flock first_byte{};
  first_byte.l_type = F_WRLCK;
  first_byte.l_whence = SEEK_SET;
  first_byte.l_len = 1;
  return fcntl(descriptor, F_OFD_SETLK, &first_byte) == 0 ? 0 : errno;
}

}  // namespace

WriterLock::WriterLock(const std::string& path, bool may_create) {
  constexpr mode_t kReadWrite = 0666;
  descriptor_ = past_standard_streams(
      open(path.c_str(), O_RDWR | O_CLOEXEC | (may_create ? O_CREAT : 0), kReadWrite));
  if (descriptor_ < 0) {
    throw InputError(
        fmt::format("cannot open the answer store {}: {}", path, std::strerror(errno)));
  }
  const int error = lock_for_writing(descriptor_);
  if (error == 0) return;
  close(descriptor_);
  if (error == EAGAIN || error == EACCES) {
    throw InputError(fmt::format(
        "the answer store {} is in use by another run; let that end, or stop it", path));
  }
  throw InputError(fmt::format("cannot lock the answer store {}: {}. Keep it on a local disk", path,
                               std::strerror(error)));
}

WriterLock::~WriterLock() { close(descriptor_); }

}  // namespace querist
