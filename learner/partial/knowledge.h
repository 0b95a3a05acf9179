#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "querist/learner/learner.h"
#include "querist/logic/constraints/solver.h"

namespace querist::partial {

struct Assigned {
  auto operator<=>(const Assigned&) const = default;

  std::size_t feature = 0;
  Value value = 0;
};

/// One value for each of some features, in the schema's order.
using Assignment = std::vector<Assigned>;

Conjunction combination_of(const Assignment& assignment);
/// The conditions that allow just one value.
Assignment single_values_of(const Conjunction& combination);

/// What the answers say of each combination: that some positive has it, or that none has.
class KnownCombinations {
 public:
  /// Starts with the examples, constraints and combinations that `context` has.
  explicit KnownCombinations(Context& context);

  [[nodiscard]] const Schema& schema() const { return context_.schema; }
  /// The answer, where earlier ones imply it.
  std::optional<Label> implied(const Conjunction& combination);
  /// The answer, by logic if possible.
  Label ask(const Conjunction& combination);
  /// The oracle's own answer, whatever earlier ones imply.
  Label put(const Conjunction& combination);
  void add(const Conjunction& combination, Label label);
  /// Later questions keep clear of `combination`, as they do of one that got a "no".
  void avoid(const Conjunction& combination);

  /// Whether a question about `combination` can still get a "yes".
  bool is_worth_asking(const Conjunction& combination) { return askable_.allows(combination); }
  /// A combination that got a "yes", and that the constraints forbid.
  std::optional<Conjunction> contradicted();

  /// Each of these got a "yes". The list only grows.
  [[nodiscard]] const std::vector<Conjunction>& possible() const { return possible_; }
  /// In each of these two lists, no member covers another.
  [[nodiscard]] const std::vector<Conjunction>& forbidden() const { return forbidden_; }
  [[nodiscard]] const std::vector<Conjunction>& avoided() const { return avoided_; }

 private:
  bool is_forced_by(const Conjunction& possible, const Conjunction& combination);

  Context& context_;
  ConstraintSolver allowed_;
  ConstraintSolver askable_;
  std::vector<Conjunction> possible_;
  std::vector<Conjunction> forbidden_;
  std::vector<Conjunction> avoided_;
};

}  // namespace querist::partial
