#pragma once

#include <set>
#include <string>
#include <vector>

#include "querist/logic/error.h"

namespace querist::program {

/// The system allows no sandbox. The message is the cause.
class NoSandbox : public Error {
 public:
  using Error::Error;
};

/// The files as one run sees them. What the run wrote is gone once this is destroyed and the run
/// has ended.
///
/// Bubblewrap only sets the view up, and the program enters it afterwards. Under bubblewrap itself
/// a crash would look like an exit code, and a program that cannot start like one that refuses.
class PrivateView {
 public:
  /// `mounts` are arguments of bubblewrap. Throws NoSandbox.
  explicit PrivateView(const std::vector<std::string>& mounts);
  PrivateView(const PrivateView&) = delete;
  PrivateView& operator=(const PrivateView&) = delete;
  ~PrivateView();

  /// The descriptors of its namespaces, in the order in which to enter them.
  [[nodiscard]] const std::vector<int>& namespaces() const { return namespaces_; }
  /// For a Launch::last_step that has namespaces() from the descriptor `first` on. It closes them,
  /// and returns 0 or an errno.
  [[nodiscard]] int enter(int first) const;

 private:
  std::vector<int> namespaces_;
  std::string folder_;
};

/// Gives each run the same files, and throws away what it writes. Thread-safe.
class Sandbox {
 public:
  /// `words` are those of the command. Writes to `writable`, whose paths must be real ones, go
  /// through. Throws NoSandbox.
  Sandbox(const std::set<std::string>& words, const std::vector<std::string>& writable);

  /// For a PrivateView in which the folder `scratch` is writable too.
  [[nodiscard]] std::vector<std::string> mounts_with(const std::string& scratch) const;

 private:
  std::vector<std::string> mounts_;
};

}  // namespace querist::program
