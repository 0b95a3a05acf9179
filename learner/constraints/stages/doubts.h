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
  /// The cells in the refusals that no other constraint can have caused.
  AttributeSet tried;
};

/// The working constraints as they stand, and for each refusal those that it speaks for.
class Doubts {
 public:
  /// Places in doubted(), ascending.
  using Places = std::vector<std::uint32_t>;

  explicit Doubts(Inquiry& inquiry);

  /// Takes in the refusals since the last call.
  void catch_up();

  [[nodiscard]] const std::vector<DoubtedConstraint>& doubted() const { return doubted_; }
  [[nodiscard]] double weight() const { return weight_; }
  /// The background, relations, and what an earlier result has.
  [[nodiscard]] const Constraints& undoubted() const { return undoubted_; }
  /// The positives. No condition of a working constraint cuts one of its cells.
  [[nodiscard]] const HeldCombinations& worked() const { return worked_; }

  /// Of the refusals that only doubted constraints forbid, those that meet `condition`.
  [[nodiscard]] AttributeSet refusals_with(const Condition& condition) const;
  /// Whether one of those `refusals` can have had no cause outside `constraints`.
  [[nodiscard]] bool speak_for(const AttributeSet& refusals, const Places& constraints) const;

 private:
  std::vector<ValueSet> forbidden_values();
  void list_doubted();
  void weigh();

  Inquiry& inquiry_;
  HeldCombinations worked_;
  HeldCombinations refused_;
  std::vector<Places> blamed_;  // For each row of refused_.
  std::size_t refusals_taken_ = 0;
  Constraints undoubted_;
  std::vector<DoubtedConstraint> doubted_;
  double weight_ = 0;
};

}  // namespace querist::constraints
