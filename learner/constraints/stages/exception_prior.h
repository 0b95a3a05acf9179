#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "querist/learner/constraints/stages/doubts.h"

namespace querist::constraints {

/// A guess that some values work together, though constraints forbid them: each case with these
/// values works, unless it breaks a further constraint.
struct Exception {
  std::vector<std::uint32_t> conditions;  ///< Places in ExceptionPrior::conditions().
  Doubts::Places lifted;                  ///< The constraints that forbid all of its cases.
};

/// Draws exceptions to the doubted constraints, the likelier the more often.
class ExceptionPrior {
 public:
  /// `doubts` must have a doubted constraint, and outlive this.
  ExceptionPrior(Inquiry& inquiry, const Doubts& doubts);

  /// Valid until the next call. Null stands for the chance that is left over.
  const Exception* draw();
  [[nodiscard]] const std::vector<Condition>& conditions() const { return conditions_; }

 private:
  using Places = std::vector<std::uint32_t>;
  enum class Choice : std::uint8_t { kNeverWorked, kSafe, kLast, kFirst, kSameName, kAny };

  /// The conditions that one feature can get. That of a single cell has the cell's number.
  struct Menu {
    Places never_worked;  // Each cell that no positive has, and last all of them together.
    Places safe;          // What a longer constraint leaves free.
    Places constraints;   // In Doubts::doubted(): those with a condition on the feature.
  };

  std::uint32_t place_of(const Condition& condition);
  void fill_menus();
  template <typename Items>
  const auto& any_of(const Items& items) {
    return items[random_.below(items.size())];
  }
  std::size_t drawn_index(std::span<const double> weights);
  std::size_t drawn_length();
  std::size_t related_feature();
  std::uint32_t any_cell(std::size_t feature);

  void add(std::uint32_t condition);
  void add_breach_of(std::uint32_t constraint);
  void add_untried_values();
  [[nodiscard]] std::optional<std::uint32_t> namesake_in(std::size_t feature,
                                                         std::uint32_t cell) const;
  void add_values(const Scope& features, Choice choice);
  void add_scattered_values();
  void add_run_of_values();
  void add_escapes();
  void grow();

  const Schema& schema_;
  Random& random_;
  const Doubts& doubts_;
  const std::vector<DoubtedConstraint>& doubted_;
  const HeldCombinations& worked_;
  std::vector<Condition> conditions_;
  std::map<Condition, std::uint32_t> places_;
  std::vector<Places> within_;  // For each condition, the constraints with one that includes it.
  std::vector<Menu> menus_;
  // For each constraint and each of its conditions: the cells in that, and last the whole.
  std::vector<std::vector<Places>> breaches_;
  // For each longer constraint and each of its conditions: the values outside that.
  std::vector<Places> escapes_;
  Places namesakes_;                 // For each cell, the first one whose value is spelt the same.
  std::vector<AttributeSet> tried_;  // For each constraint, conditions that its refusals have met.
  std::vector<double> running_weights_;
  Scope with_never_worked_;

  Exception drawn_;
  std::vector<const ValueSet*> given_;  // For each feature, its values in drawn_, or null.
  std::vector<std::size_t> met_;        // For each constraint, how many conditions drawn_ meets.
};

}  // namespace querist::constraints
