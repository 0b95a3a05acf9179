#pragma once

#include <deque>
#include <functional>
#include <memory_resource>
#include <optional>
#include <string>
#include <unordered_set>

#include "querist/learner/equivalence/tested_hypothesis.h"

namespace querist::tester {

/// Gives the next instance worth asking about, until there is none.
using Candidates = std::function<std::optional<Instance>()>;

/// One way to look for a counterexample, with what it remembers from hypothesis to hypothesis.
struct TestStage {
  std::string activity;         ///< For the user: "probing each rule".
  std::size_t cap = 0;          ///< It gives up once `streak` reaches this.
  std::size_t next_notice = 0;  ///< The streak at which it next says what it will cost.
  std::size_t streak = 0;       ///< Its questions since it last found a counterexample.
  bool has_given_notice = false;
};

/// One stage's work on one hypothesis. It passes over candidates that have an answer already.
class Pass {
 public:
  Pass(TestStage& stage, TestedHypothesis& tested, Candidates candidates);

  /// Asks one batch, of `least_size` or more where there are so many.
  std::optional<Example> step(std::size_t least_size = 1);
  /// Asks until the hypothesis is refuted or the pass is over.
  std::optional<Example> run();
  /// Likewise, but then goes on in ever larger batches for as long as each has a counterexample.
  /// For candidates that are worth asking whatever becomes of the hypothesis.
  std::optional<Example> run_while_fruitful();

  /// The candidates that have a yes or a no, from this pass or from before.
  [[nodiscard]] std::size_t answered() const { return answered_; }
  /// Whether that is all of them.
  [[nodiscard]] bool is_complete() const { return is_dry_ && answered_ == offered_; }

 private:
  void look_ahead(std::size_t count);
  void announce(std::size_t allowance);
  [[nodiscard]] bool tally_if_known(const Instance& instance);

  TestStage& stage_;
  TestedHypothesis& tested_;
  Candidates candidates_;
  std::deque<Instance> ahead_;
  std::pmr::monotonic_buffer_resource room_;  // Frees a million candidates at a stroke.
  std::pmr::unordered_set<Instance> seen_{&room_};
  std::size_t offered_ = 0;
  std::size_t answered_ = 0;
  bool is_dry_ = false;
  bool is_over_ = false;
  bool has_announced_ = false;
};

}  // namespace querist::tester
