#include "querist/logic/horn/theory_edit.h"

#include <atomic>
#include <utility>

namespace querist {

void TheoryEdit::apply(std::vector<Splice> splices, HornTheory& theory) {
  static std::atomic<std::uint64_t> revisions = 0;
  theory_ = &theory;
  before_ = std::exchange(after_, ++revisions);
  splices_ = splices;
  removed_.clear();
  // The digest of a theory is the sum of those of its rules.
  for (const Splice& splice : splices) {
    const Rule* const first = theory.data() + splice.start;
    removed_.insert(removed_.end(), first, first + splice.removed);
    const Digest gained = digest_of(splice.rules);
    digest_ = {digest_[0] + gained[0], digest_[1] + gained[1]};
  }
  const Digest lost = digest_of(removed_);
  digest_ = {digest_[0] - lost[0], digest_[1] - lost[1]};
  apply_splices(std::move(splices), theory);
}

Digest digest_of(const Hypothesis& hypothesis, const TheoryEdit* edit) {
  edit = TheoryEdit::of(std::get_if<HornTheory>(&hypothesis), edit);
  return edit != nullptr ? edit->digest() : digest_of(hypothesis);
}

}  // namespace querist
