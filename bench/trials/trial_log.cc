#include "querist/bench/trials/trial_log.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "querist/bench/trials/summary.h"
#include "querist/logic/error.h"
#include "querist/system/file.h"

namespace querist {

void TrialSet::add(const BenchTrial& trial) {
  if (!trial.failed() || !by_id_.contains(trial.id) || by_id_.at(trial.id).failed())
    by_id_[trial.id] = trial;
}

void TrialSet::add_file(const std::string& path) {
  for (const BenchTrial& trial : read_trials(path)) add(trial);
}

const BenchTrial* TrialSet::find(const std::string& id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? &found->second : nullptr;
}

std::vector<BenchTrial> TrialSet::sorted() const {
  std::vector<BenchTrial> trials;
  for (const auto& [id, trial] : by_id_) trials.push_back(trial);
  sort_trials(trials);
  return trials;
}

TrialLog::TrialLog(std::string path) : path_(std::move(path)), format_(trial_format_of(path_)) {
  check_writable(path_);
  hold();
  trials_.add_file(path_);
  tidy();
}

TrialLog::~TrialLog() { close(descriptor_); }

void TrialLog::hold() {
  constexpr mode_t kReadWrite = 0666;
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, kReadWrite);
  if (descriptor_ < 0)
    throw InputError(fmt::format("cannot write {}: {}", path_, std::strerror(errno)));
  // Some clusters' file systems have no locks; only a lock that is taken is a reason to stop.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(
        fmt::format("{} is in use by another benchmark; give each its own --output", path_));
  }
}

void TrialLog::append(const BenchTrial& trial) {
  trials_.add(trial);
  const std::string line = trial_line(trial, format_);
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t written = write(descriptor_, rest.data(), rest.size());
    if (written < 0) {
      throw Error(fmt::format("cannot write {}: {}. Its earlier rows are intact", path_,
                              std::strerror(errno)));
    }
    rest.remove_prefix(static_cast<std::size_t>(written));
  }
}

void TrialLog::tidy() {
  write_file(path_, trials_text(trials_.sorted(), format_));
  hold();
}

}  // namespace querist
