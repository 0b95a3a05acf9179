#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "querist/learner/session/session.h"

namespace querist {

/// Unwinds a learner, so that a new one can start over the answers as they now are.
class StartOver : public Interrupted {
 public:
  StartOver() : Interrupted("the learner starts over") {}
};

/// Carries requests to stop or to revise from any thread to the one that runs the learner.
class Control {
 public:
  /// The first reason stays.
  void stop(const std::string& reason);
  void revise(const Revision& revision);

  /// Throws Interrupted if either was called.
  void checkpoint() const {
    if (is_requested_) throw Interrupted("the run is interrupted");
  }
  /// For the question in flight: either call stops it.
  [[nodiscard]] std::stop_token cancellation() const;
  [[nodiscard]] std::optional<std::string> stop_reason() const;
  /// Hands over the revisions so far, and unless stopped lets questions go out again.
  std::vector<Revision> take_revisions();

 private:
  void interrupt(std::unique_lock<std::mutex> lock);

  mutable std::mutex mutex_;
  std::atomic<bool> is_requested_ = false;
  std::stop_source source_;
  std::optional<std::string> stop_reason_;
  std::vector<Revision> revisions_;
};

}  // namespace querist
