#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "querist/logic/horn/splices.h"
#include "querist/logic/hypothesis.h"

namespace querist {

/// The latest change to a theory. A learner changes a few of thousands of rules between two
/// queries, so whoever saw the theory before need not go through all of it again.
class TheoryEdit {
 public:
  /// Names one state of one theory, within a process. None is of a theory that came with no edit.
  using Revision = std::optional<std::uint64_t>;

  /// `theory` must be the same at each call, start empty, and change in no other way.
  void apply(std::vector<Splice> splices, HornTheory& theory);

  /// `edit` if it is of this very object, and null otherwise: a decorator may pass an edit on with
  /// a hypothesis of its own.
  static const TheoryEdit* of(const HornTheory* theory, const TheoryEdit* edit) {
    return edit != nullptr && theory != nullptr && edit->theory_ == theory ? edit : nullptr;
  }

  [[nodiscard]] bool follows(Revision seen) const { return seen && seen == before_; }
  [[nodiscard]] Revision revision() const { return after_; }
  [[nodiscard]] const std::vector<Splice>& splices() const { return splices_; }
  [[nodiscard]] const HornTheory& removed() const { return removed_; }
  /// Of the whole theory as it is now.
  [[nodiscard]] const Digest& digest() const { return digest_; }

 private:
  const HornTheory* theory_ = nullptr;
  Revision before_;
  Revision after_;
  std::vector<Splice> splices_;
  HornTheory removed_;
  Digest digest_{};
};

/// As digest_of(hypothesis), but at no cost where `edit` is of it. `edit` may be null.
Digest digest_of(const Hypothesis& hypothesis, const TheoryEdit* edit);

}  // namespace querist
