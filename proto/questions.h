#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "querist/proto/messages.h"

// What an oracle makes of each request. All throw Malformed.
namespace querist::wire {

struct EquivalenceQuestion {
  Hypothesis hypothesis;
  std::vector<Instance> excused;
  bool excuses_all = false;
  /// From a stream, which keeps it up to date at the cost of the changes: digest_of(hypothesis)[0].
  std::optional<std::uint64_t> digest;
};

std::vector<Instance> read_question(const v1::ClassifyRequest& request, const Schema& schema);
EquivalenceQuestion read_question(const v1::CheckRequest& request, const Schema& schema);
Constraints read_question(const v1::CheckConstraintsRequest& request, const Schema& schema);
Conjunction read_question(const v1::CanOccurRequest& request, const Schema& schema);
Rule read_question(const v1::ConfirmRequest& request, const Schema& schema);

/// The latest question of one CheckStream. Each end of the stream keeps one.
class StreamedQuestion {
 public:
  /// For the learner: moves on to this question, and writes what changed.
  void write_changes(const HornTheory& theory, std::span<const Instance> excused,
                     v1::CheckStreamRequest& out);
  /// For the oracle: moves on to the question of `request`.
  const EquivalenceQuestion& read_changes(const v1::CheckStreamRequest& request,
                                          const Schema& schema);

 private:
  EquivalenceQuestion latest_;
};

}  // namespace querist::wire
