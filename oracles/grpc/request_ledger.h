#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "querist/logic/error.h"

namespace querist {

/// The question got no answer here, because the server is stopping or the caller has left.
class NotServed : public Error {
 public:
  using Error::Error;
};

/// Sees to it that a server works on each request once, and on only so many at a time. A retry
/// waits for the work in flight, or gets the reply that was kept. Thread-safe.
class RequestLedger {
 public:
  struct Limits {
    std::size_t concurrency = 1;
    std::size_t kept_bytes = std::size_t{16} << 20;  ///< Past this the oldest replies are dropped.
    /// Work goes on when its caller is gone, since a retry may come for it. It is stopped only
    /// after it has kept another question waiting for this long.
    std::chrono::milliseconds orphan_grace = std::chrono::minutes(2);
  };
  struct Key {
    auto operator<=>(const Key&) const = default;

    std::string id;              ///< A request without one is never taken for a retry.
    std::uint64_t question = 0;  ///< A hash, so that a reused id gets no other question's reply.
  };
  using Work = std::function<std::string(const std::stop_token&)>;
  using IsGone = std::function<bool()>;

  explicit RequestLedger(const Limits& limits) : limits_(limits) {}

  /// The reply to `key`, from `work` on this thread if need be. An exception of `work` reaches all
  /// who wait for it, and is not kept. `is_gone` says whether the caller has left; other threads
  /// call it too, until this returns.
  std::string reply(const Key& key, const IsGone& is_gone, const Work& work);

  /// Asks the work on `id` to stop.
  void cancel(const std::string& id);
  /// Asks all work to stop, and takes no more.
  void close();

 private:
  struct Job {
    Key key;
    IsGone is_gone;
    std::stop_source stop;
    std::optional<std::chrono::steady_clock::time_point> orphaned_at;
    std::optional<std::string> reply;
    std::exception_ptr failure;
  };

  std::string run(const std::shared_ptr<Job>& job, const Work& work,
                  std::unique_lock<std::mutex>& lock);
  [[nodiscard]] std::shared_ptr<Job> running_job(const Key& key) const;
  void stop_old_orphans();
  void keep(const Key& key, const std::string& reply);

  Limits limits_;
  std::mutex mutex_;
  std::condition_variable job_ended_;
  std::vector<std::shared_ptr<Job>> running_;
  std::map<Key, std::string> kept_;
  std::deque<std::map<Key, std::string>::iterator> kept_order_;
  std::size_t kept_bytes_ = 0;
  bool is_closed_ = false;
};

}  // namespace querist
