#include "querist/learner/equivalence/stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "querist/logic/notation.h"

namespace querist::tester {
namespace {

constexpr std::size_t kLargestBatch = 256;
constexpr std::size_t kSecondLookShare = 8;
constexpr std::size_t kFirstRepeatedNotice = 32;
constexpr std::size_t kNoticeSpacing = 4;

// The learner sees every answer, so a batch that grew with the number of jobs would make the rules
// depend on that number. It grows with the run instead: what is asked past a counterexample stays
// a small share of the questions, and a long run can keep many replicas busy.
std::size_t batch_size(std::size_t streak, std::size_t answers_so_far) {
  return std::bit_floor(
      std::clamp<std::size_t>(std::max(streak / 4, answers_so_far / 32), 1, kLargestBatch));
}

}  // namespace

Pass::Pass(TestStage& stage, TestedHypothesis& tested, Candidates candidates)
    : stage_(stage), tested_(tested), candidates_(std::move(candidates)) {
  // A stage that gave up on the last hypothesis still gets a look at what has changed.
  stage_.streak = std::min(stage_.streak, stage_.cap - (stage_.cap / kSecondLookShare));
}

std::optional<Example> Pass::step(std::size_t least_size) {
  const std::size_t allowance = stage_.cap - std::min(stage_.cap, stage_.streak);
  if (!has_announced_ && stage_.streak >= stage_.next_notice) announce(allowance);
  const std::size_t size =
      std::min(allowance, std::max(least_size, batch_size(stage_.streak, tested_.known().size())));

  std::vector<Instance> batch;
  for (look_ahead(1); !ahead_.empty() && batch.size() < size; look_ahead(1)) {
    if (!tally_if_known(ahead_.front())) batch.push_back(std::move(ahead_.front()));
    ahead_.pop_front();
  }
  if (batch.empty()) {
    is_over_ = true;
    return std::nullopt;
  }

  std::optional<Example> counterexample = tested_.ask(batch);
  for (const Instance& instance : batch) static_cast<void>(tally_if_known(instance));
  stage_.streak = counterexample ? 0 : stage_.streak + batch.size();
  if (counterexample && tested_.context().explain) {
    tested_.context().explain(
        fmt::format("Found by {}: {} is {}, against the hypothesis.", stage_.activity,
                    to_text(counterexample->instance, tested_.context().schema),
                    counterexample->label == Label::kPositive ? "positive" : "negative"));
  }
  return counterexample;
}

std::optional<Example> Pass::run() {
  while (!is_over_) {
    if (auto counterexample = step()) return counterexample;
  }
  return std::nullopt;
}

std::optional<Example> Pass::run_while_fruitful() {
  std::optional<Example> first = run();
  for (std::size_t size = 2; first && step(size);) size = std::min(2 * size, kLargestBatch);
  return first;
}

void Pass::look_ahead(std::size_t count) {
  while (!is_dry_ && ahead_.size() < count) {
    tested_.context().checkpoint();
    std::optional<Instance> candidate = candidates_();
    is_dry_ = !candidate;
    if (is_dry_ || !tested_.may_ask(*candidate) || !seen_.insert(*candidate).second) continue;
    ++offered_;
    if (!tally_if_known(*candidate)) ahead_.push_back(std::move(*candidate));
  }
}

void Pass::announce(std::size_t allowance) {
  look_ahead(allowance);
  const std::size_t runs = std::min(allowance, ahead_.size());
  if (runs < (stage_.has_given_notice ? kFirstRepeatedNotice : 1)) return;
  has_announced_ = stage_.has_given_notice = true;
  tested_.context().announce(
      fmt::format("Testing by {}: about {}, unless one refutes the hypothesis.", stage_.activity,
                  counted(runs, stage_.streak == 0 ? "run" : "more run")));
  stage_.next_notice = std::max(kFirstRepeatedNotice, stage_.next_notice * kNoticeSpacing);
}

bool Pass::tally_if_known(const Instance& instance) {
  const Example* known = tested_.known().find(instance);
  if (known != nullptr && known->label != Label::kUnknown) ++answered_;
  return known != nullptr;
}

}  // namespace querist::tester
