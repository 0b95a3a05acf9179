#pragma once

#include <compare>
#include <map>
#include <optional>
#include <vector>

#include "querist/learner/constraints/partial/ranges.h"
#include "querist/learner/learner.h"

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

/// The box of values that a "yes" shows to be possible.
Conjunction box_shown_by(const Conjunction& combination, PutAs put_as);

/// What the answers say of each combination: that some positive has it, or that none has.
class KnownCombinations {
 public:
  /// Starts with the examples, constraints and combinations that `context` has.
  explicit KnownCombinations(Context& context);

  [[nodiscard]] const Schema& schema() const { return context_.schema; }
  /// The answer, where earlier ones imply it. With PutAs::kEach, `combination` is a box.
  std::optional<Label> implied(const Conjunction& combination, PutAs put_as = PutAs::kSome);
  /// The answer, by logic if possible.
  Label ask(const Conjunction& combination, PutAs put_as = PutAs::kSome);
  /// The oracle's own answer, whatever earlier ones imply.
  Label put(const Conjunction& combination, PutAs put_as = PutAs::kSome);
  [[nodiscard]] bool was_put(const Conjunction& combination, PutAs put_as) const;
  void add(const LabelledCombination& answer);
  /// Later questions keep clear of `combination`, as they do of one that got a "no".
  void avoid(const Conjunction& combination);
  [[nodiscard]] bool is_avoided(const Conjunction& combination) const;

  /// Whether some point of `box` can still get a "yes", and whether each can.
  bool is_worth_asking(const Conjunction& box) { return askable_.allows(box); }
  bool is_wholly_open(const Conjunction& box) { return !askable_.impossible_point(box); }
  /// Whether the constraints that were given or put as a whole allow `combination`.
  bool is_allowed_by_rules(const Conjunction& combination) { return by_rules_.allows(combination); }
  /// A combination that one answer allows and others rule out.
  std::optional<Conjunction> contradicted();
  /// How many answers of "yes" are against `never`, each by itself.
  [[nodiscard]] std::size_t answers_against(const Conjunction& never) const;
  /// How often a rule that covers `never` was confirmed as a whole. One that was given counts
  /// twice.
  [[nodiscard]] std::size_t confirmations_of(const Conjunction& never) const;

  /// These two only grow. The second has box_shown_by() each "yes".
  [[nodiscard]] const std::vector<LabelledCombination>& answers() const { return answers_; }
  [[nodiscard]] const std::vector<Conjunction>& possible() const { return possible_; }
  /// In each of these two lists, no member covers another. The first leaves out a point that the
  /// rules in it forbid together.
  [[nodiscard]] const std::vector<Conjunction>& forbidden() const { return forbidden_; }
  [[nodiscard]] const std::vector<Conjunction>& avoided() const { return avoided_; }

 private:
  void forbid(const Conjunction& never, bool is_a_rule);
  [[nodiscard]] bool is_against(const LabelledCombination& yes, const Conjunction& never) const;
  bool is_forced_by(const LabelledCombination& yes, const Conjunction& combination);

  Context& context_;
  Possibilities allowed_;
  Possibilities askable_;
  Possibilities by_rules_;
  std::vector<LabelledCombination> answers_;
  std::map<std::pair<Conjunction, PutAs>, Label> labels_;
  std::vector<Conjunction> given_;
  std::vector<Conjunction> possible_;
  std::vector<Conjunction> forbidden_;
  std::vector<Conjunction> avoided_;
};

}  // namespace querist::partial
