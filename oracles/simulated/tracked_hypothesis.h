#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "querist/logic/horn/closure_index.h"
#include "querist/logic/horn/theory_edit.h"
#include "querist/logic/hypothesis.h"

namespace querist {

/// The latest hypothesis that a teacher was shown. A learner changes a few rules at a time, so
/// only those are indexed and judged again. All that it tells depends on the set of rules alone,
/// not on their order or on earlier hypotheses.
class TrackedHypothesis {
 public:
  /// `is_sound` says whether the target entails a rule. It may throw.
  using Judge = std::function<bool(const Rule&)>;

  explicit TrackedHypothesis(std::size_t attributes);

  /// A conjunction stands for the rules with the same positives. `edit` may be null.
  void update(const Hypothesis& hypothesis, const TheoryEdit* edit, const Schema& schema,
              const Judge& is_sound);

  /// It may also hold rules that conclude nothing.
  [[nodiscard]] const ClosureIndex& index() const { return index_; }
  [[nodiscard]] HornTheory rules() const;
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  /// The rules that the target does not entail.
  [[nodiscard]] std::size_t unsound_count() const { return unsound_.size(); }
  [[nodiscard]] const Rule& unsound(std::size_t i) const;

 private:
  struct Slot {
    std::uint64_t hash = 0;
    std::size_t copies = 0;  // Of this rule in the hypothesis.
    bool is_used = false;
  };

  void recount(const HornTheory& theory, const Judge& is_sound);
  void follow(const TheoryEdit& edit, const Judge& is_sound);
  std::size_t slot_of(const Rule& rule, const Judge& is_sound);
  void release(std::size_t slot);

  ClosureIndex index_;
  std::vector<Slot> slots_;  // One for each place of the index.
  std::vector<std::size_t> free_;
  std::unordered_multimap<std::uint64_t, std::size_t> by_hash_;
  mutable std::vector<std::pair<std::uint64_t, std::size_t>>
      unsound_;  // Hash and slot, in any order.
  TheoryEdit::Revision seen_;
  std::uint64_t hash_ = 0;
};

}  // namespace querist
