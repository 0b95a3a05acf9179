#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "querist/learner/constraints/inquiry.h"

namespace querist::constraints {

/// A working constraint that may forbid too much.
struct DoubtedConstraint {
  Conjunction never;
  MessageKinds::Kind kind = MessageKinds::kNone;
  double weight = 0;  ///< How many exceptions it is expected to have, before any was looked for.
};

/// The working constraints that may have exceptions, and the refusals that speak for them.
class Doubts {
 public:
  /// Places in doubted(), ascending.
  using Places = std::vector<std::uint32_t>;

  explicit Doubts(Inquiry& inquiry) : inquiry_(inquiry) {}

  /// Starts over from the working constraints as they stand.
  void renew();
  /// Takes in the refusals since the last call.
  void catch_up();

  [[nodiscard]] const std::vector<DoubtedConstraint>& doubted() const { return doubted_; }
  [[nodiscard]] double weight() const { return weight_; }
  /// The background, relations, and what an earlier result has.
  [[nodiscard]] const Constraints& undoubted() const { return undoubted_; }
  /// The positives. No condition of a working constraint cuts one of its cells.
  [[nodiscard]] const HeldCombinations& worked() const { return worked_; }
  /// The refusals, with the same cells.
  [[nodiscard]] const HeldCombinations& refused() const { return refused_; }

  /// Whether a refusal that is in each of `sets` can have had no cause outside `constraints`.
  [[nodiscard]] bool speak_for(std::span<const std::uint32_t> constraints,
                               std::span<const std::span<const AttributeSet::Word>> sets) const;

 private:
  /// Some refusals, as bits of the word at `place` in a set of all.
  struct Bits {
    std::size_t place;
    AttributeSet::Word word;
  };

  std::vector<ValueSet> forbidden_values();
  void list_doubted();
  void weigh();
  void blame(std::size_t refusal, Places broken);

  Inquiry& inquiry_;
  HeldCombinations worked_{{}};
  HeldCombinations refused_{{}};
  std::vector<Places> blamed_;  // For each refusal, the constraints that can have caused it.
  std::vector<std::vector<Bits>> blamed_first_;  // For each constraint, where it leads that list.
  Constraints undoubted_;
  std::vector<DoubtedConstraint> doubted_;
  double weight_ = 0;
};

}  // namespace querist::constraints
