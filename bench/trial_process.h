#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "querist/bench/plan.h"
#include "querist/system/scratch_folder.h"

namespace querist {

/// One trial, as a `querist learn` or `querist bench referee` of its own: so its memory can be
/// measured, and its crash harms no other. The process and its scratch folder go with this object.
class TrialProcess {
 public:
  TrialProcess(const PlannedTrial& planned, const GridSettings& settings);
  TrialProcess(const TrialProcess&) = delete;
  TrialProcess& operator=(const TrialProcess&) = delete;
  ~TrialProcess();

  /// The row, checked against the target, once the run has ended. Never waits.
  std::optional<BenchTrial> poll();

 private:
  [[nodiscard]] std::vector<std::string> write_oracle(bool has_messages) const;
  [[nodiscard]] std::vector<std::string> write_inputs(const PlannedTrial& planned,
                                                      const GridSettings& settings) const;
  void read_outputs(int wait_status);
  void read_curve(const Constraints& last);

  BenchTrial trial_;
  KnownTarget target_;
  bool has_curve_;
  std::optional<ScratchFolder> scratch_;
  pid_t pid_ = 0;
};

}  // namespace querist
