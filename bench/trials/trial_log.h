#pragma once

#include <map>
#include <string>
#include <vector>

#include "querist/bench/trials/trial_file.h"

namespace querist {

/// The rows of a benchmark by their ids. A later row takes the place of an earlier one with the
/// same id, unless it failed and the earlier did not.
class TrialSet {
 public:
  void add(const BenchTrial& trial);
  void add_file(const std::string& path);
  /// Null where there is none.
  [[nodiscard]] const BenchTrial* find(const std::string& id) const;
  [[nodiscard]] std::vector<BenchTrial> sorted() const;

 private:
  std::map<std::string, BenchTrial> by_id_;
};

/// The output file of a benchmark, held against other writers. It keeps the rows that it had, and
/// gets each new one at once, so that an interruption loses only the runs under way.
class TrialLog {
 public:
  explicit TrialLog(std::string path);
  TrialLog(const TrialLog&) = delete;
  TrialLog& operator=(const TrialLog&) = delete;
  ~TrialLog();

  [[nodiscard]] const TrialSet& trials() const { return trials_; }
  void append(const BenchTrial& trial);
  /// Writes the file again, sorted, and without rows that were replaced.
  void tidy();

 private:
  void hold();

  std::string path_;
  TrialFormat format_;
  TrialSet trials_;
  int descriptor_ = -1;
};

}  // namespace querist
