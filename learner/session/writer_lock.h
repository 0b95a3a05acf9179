#pragma once

#include <string>

namespace querist {

/// Holds an answer store against other writers until the process ends, however it ends.
class WriterLock {
 public:
  /// Throws InputError where the file cannot be opened or locked, or is in use.
  WriterLock(const std::string& path, bool may_create);
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock();

 private:
  int descriptor_ = -1;
};

}  // namespace querist
