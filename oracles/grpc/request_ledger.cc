#include "querist/oracles/grpc/request_ledger.h"

namespace querist {
namespace {

// gRPC's synchronous server tells of a caller that has left only when it is asked.
constexpr std::chrono::milliseconds kCallerPoll(100);
constexpr const char* kStopping = "the oracle is shutting down";

std::size_t kept_size(const RequestLedger::Key& key, const std::string& reply) {
  constexpr std::size_t kOverhead = 160;
  return kOverhead + key.id.size() + reply.size();
}

}  // namespace

std::string RequestLedger::reply(const Key& key, const IsGone& is_gone, const Work& work) {
  std::unique_lock lock(mutex_);
  while (true) {
    if (const auto kept = kept_.find(key); kept != kept_.end()) return kept->second;
    if (is_closed_) throw NotServed(kStopping);
    const std::shared_ptr<Job> joined = running_job(key);
    if (joined) {
      joined->orphaned_at.reset();
    } else if (running_.size() < limits_.concurrency) {
      return run(std::make_shared<Job>(Job{.key = key, .is_gone = is_gone}), work, lock);
    } else {
      stop_old_orphans();
    }
    job_ended_.wait_for(lock, kCallerPoll);
    if (is_gone()) throw NotServed("the caller has left");
    if (joined && joined->reply) return *joined->reply;
    // Work that was stopped is started afresh for one who still wants it.
    if (joined && joined->failure && !joined->stop.stop_requested()) {
      std::rethrow_exception(joined->failure);
    }
  }
}

void RequestLedger::cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  for (const auto& job : running_) {
    if (job->key.id == id) job->stop.request_stop();
  }
}

void RequestLedger::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  for (const auto& job : running_) job->stop.request_stop();
  job_ended_.notify_all();
}

std::string RequestLedger::run(const std::shared_ptr<Job>& job, const Work& work,
                               std::unique_lock<std::mutex>& lock) {
  running_.push_back(job);
  lock.unlock();
  try {
    std::string reply = work(job->stop.get_token());
    lock.lock();
    job->reply = std::move(reply);
  } catch (...) {
    lock.lock();
    job->failure = std::current_exception();
  }
  std::erase(running_, job);
  job_ended_.notify_all();
  if (job->failure && is_closed_) throw NotServed(kStopping);
  if (job->failure) std::rethrow_exception(job->failure);
  keep(job->key, *job->reply);
  return *job->reply;
}

std::shared_ptr<RequestLedger::Job> RequestLedger::running_job(const Key& key) const {
  for (const auto& job : running_) {
    if (!key.id.empty() && job->key == key) return job;
  }
  return nullptr;
}

void RequestLedger::stop_old_orphans() {
  const auto now = std::chrono::steady_clock::now();
  for (const auto& job : running_) {
    if (!job->is_gone()) continue;
    if (!job->orphaned_at) job->orphaned_at = now;
    if (now - *job->orphaned_at >= limits_.orphan_grace) job->stop.request_stop();
  }
}

void RequestLedger::keep(const Key& key, const std::string& reply) {
  if (key.id.empty()) return;
  kept_order_.push_back(kept_.emplace(key, reply).first);
  kept_bytes_ += kept_size(key, reply);
  while (kept_bytes_ > limits_.kept_bytes && kept_order_.size() > 1) {
    kept_bytes_ -= kept_size(kept_order_.front()->first, kept_order_.front()->second);
    kept_.erase(kept_order_.front());
    kept_order_.pop_front();
  }
}

}  // namespace querist
