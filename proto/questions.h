#pragma once

#include <span>
#include <vector>

#include "querist/logic/answer.h"
#include "querist/logic/horn/theory_edit.h"
#include "querist/proto/messages.h"

// What an oracle makes of each request. All throw Malformed.
namespace querist::wire {

struct EquivalenceQuestion {
  Hypothesis hypothesis;
  std::vector<Instance> excused;
  bool excuses_all = false;
  TheoryEdit edit;  ///< From a stream: how the hypothesis differs from the one before.
};

std::vector<Instance> read_question(const v1::ClassifyRequest& request, const Schema& schema);
EquivalenceQuestion read_question(const v1::CheckRequest& request, const Schema& schema);
Constraints read_question(const v1::CheckConstraintsRequest& request, const Schema& schema);
Conjunction read_question(const v1::CanOccurRequest& request, const Schema& schema);
PutAs read(v1::PutAs put_as);
/// With PUT_AS_EACH it keeps a condition that has every value, as no normal form does.
Conjunction read(const v1::Conjunction& combination, v1::PutAs put_as, const Schema& schema);
Rule read_question(const v1::ConfirmRequest& request, const Schema& schema);

/// The latest question of one CheckStream. Each end of the stream keeps one.
class StreamedQuestion {
 public:
  /// For the learner: moves on to this question, and writes what changed. `edit` may be null.
  void write_changes(const HornTheory& theory, std::span<const Instance> excused,
                     v1::CheckStreamRequest& out, const TheoryEdit* edit = nullptr);
  /// For the oracle: moves on to the question of `request`.
  const EquivalenceQuestion& read_changes(const v1::CheckStreamRequest& request,
                                          const Schema& schema);

 private:
  EquivalenceQuestion latest_;
  TheoryEdit::Revision written_;
};

}  // namespace querist::wire
