#pragma once

#include <atomic>
#include <functional>
#include <span>

#include "querist/learner/session/answer_log.h"
#include "querist/learner/session/control.h"
#include "querist/oracles/interfaces/effort_meter.h"
#include "querist/oracles/interfaces/question.h"

namespace querist {

/// What the log knows a question by, for any kind but membership: an Answer with no verdict yet.
Answer blank_answer(const Question& question);

/// The only way to an oracle: it keeps to the budget, gives each question its request id, counts
/// it, and logs its answer before the next question goes out.
class Recorder {
 public:
  /// `before_asking` is called before each call to an oracle.
  Recorder(const SessionSetup& setup, AnswerLog& log, Control& control,
           std::function<void()> before_asking);

  /// Asks about each of `instances`, which differ. A slow oracle gets one a call and several calls
  /// at once; if one fails, the answers to the others in flight are still logged.
  void classify(const Oracle& oracle, std::span<const Instance> instances);
  /// Asks about one instance, and counts that as a control.
  void run_control(const Oracle& oracle, const Instance& instance);
  /// Likewise, but the answer is logged as retracted, and so only for the record.
  void run_aside(const Oracle& oracle, const Instance& instance);
  /// Asks a question of any other kind. `answer` is its blank_answer().
  void judge(const Oracle& oracle, Question question, Answer answer);

  /// What was asked; `remembered` and `deduced` are 0.
  [[nodiscard]] QueryCounts counts() const;
  [[nodiscard]] Effort effort() const { return meter_.so_far(); }
  /// Whether there is no pool, or `instance` is in it.
  [[nodiscard]] bool may_ask(const Instance& instance) const {
    return pool_names_.empty() || pool_names_.contains(instance);
  }
  [[nodiscard]] std::size_t jobs_for(const Oracle& oracle) const;

 private:
  struct Call {
    Question question;
    std::string key;
    Reply reply;
  };

  /// How many more questions the budget allows, if it allows any.
  [[nodiscard]] std::uint64_t allowance(std::uint64_t in_flight) const;
  [[nodiscard]] std::string giver_for(const Oracle& oracle) const;
  Request request_for(const Oracle& oracle, const std::string& key);
  Reply wait_for(const Oracle& oracle, const Question& question);
  Call next_call(const Oracle& oracle, std::span<const Instance> instances, std::size_t in_flight);
  /// Logs the answers to these calls in one write, since each write waits for the disk.
  void record(const Oracle& oracle, const std::vector<Call*>& answered, bool is_aside = false);
  void reserve_ids(std::span<const Instance> instances);
  void classify_at_once(const Oracle& oracle, std::span<const Instance> instances);

  const SessionSetup& setup_;
  AnswerLog& log_;
  Control& control_;
  std::function<void()> before_asking_;
  std::unordered_map<Instance, std::string> pool_names_;
  QueryCounts counts_;
  std::atomic<std::uint64_t> retries_ = 0;
  EffortMeter meter_;
};

}  // namespace querist
