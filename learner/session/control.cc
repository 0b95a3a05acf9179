#include "querist/learner/session/control.h"

#include <utility>

namespace querist {

void Control::stop(const std::string& reason) {
  std::unique_lock lock(mutex_);
  if (!stop_reason_) stop_reason_ = reason;
  interrupt(std::move(lock));
}

void Control::revise(const Revision& revision) {
  std::unique_lock lock(mutex_);
  revisions_.push_back(revision);
  interrupt(std::move(lock));
}

void Control::interrupt(std::unique_lock<std::mutex> lock) {
  is_requested_ = true;
  std::stop_source source = source_;
  lock.unlock();  // The callbacks of a stop take the oracles' locks.
  source.request_stop();
}

std::stop_token Control::cancellation() const {
  const std::scoped_lock lock(mutex_);
  return source_.get_token();
}

std::optional<std::string> Control::stop_reason() const {
  const std::scoped_lock lock(mutex_);
  return stop_reason_;
}

std::vector<Revision> Control::take_revisions() {
  const std::scoped_lock lock(mutex_);
  if (!stop_reason_ && is_requested_) {
    is_requested_ = false;
    source_ = {};
  }
  return std::exchange(revisions_, {});
}

}  // namespace querist
