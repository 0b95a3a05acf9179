#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "querist/learner/constraints/partial/knowledge.h"
#include "querist/learner/constraints/partial/odds.h"
#include "querist/learner/constraints/partial/tuning.h"

namespace querist::partial {

/// The combinations of up to `strength` values that are allowed so far and in no "yes". When none
/// is left, no constraint of that many features is missing.
///
/// The values of a long ordered feature between two limits of the constraints count as one, and are
/// asked about all at once. Where the oracle takes no ranges, such a feature is tried only at the
/// least and the greatest value that the rest of the combination allows. That still finds each
/// constraint whose conditions on it are "at least" or "at most".
class Covering {
 public:
  /// Throws InputError where there are too many combinations.
  Covering(KnownCombinations& known, const QuestionStyle& style, std::size_t strength);

  /// Takes in the answers since the last call.
  void catch_up();
  /// A box of up to `most_size` features that holds many open combinations, at even odds.
  std::optional<Conjunction> next_question(std::size_t most_size);

  [[nodiscard]] const Odds& odds() const { return odds_; }
  [[nodiscard]] std::size_t strength() const { return strength_; }
  /// No combination of up to this many values is open.
  [[nodiscard]] std::size_t strength_reached() const;
  /// The features that are tried only at their limits.
  [[nodiscard]] std::vector<std::size_t> skipping_features() const;
  /// Groups of features of which some allowed combinations were passed over, since a relation or a
  /// "cannot tell" cuts across their ranges.
  [[nodiscard]] const std::set<std::vector<std::size_t>>& gaps() const { return gaps_; }
  /// Depends only on the share of the combinations that is open, so no answer raises it.
  [[nodiscard]] std::uint64_t questions_left() const;

 private:
  /// Places in values_, ascending.
  using Members = std::vector<std::uint32_t>;
  class Packing;

  [[nodiscard]] bool is_listed(const Feature& feature) const;
  [[nodiscard]] std::vector<Condition> values_to_try() const;
  [[nodiscard]] std::set<Value> starts_in(std::size_t feature) const;
  void cut_where_relations_reach(std::size_t feature, std::set<Value>& starts) const;
  [[nodiscard]] Conjunction box_of(const Members& members) const;
  [[nodiscard]] double chance_of(const Members& members) const;
  [[nodiscard]] bool is_wholly_open(const Members& members) const;
  void pass_over(const std::function<bool(const Members&)>& is_passed_over);
  [[nodiscard]] std::optional<std::vector<std::size_t>> relation_within(
      const Conjunction& box) const;
  [[nodiscard]] bool is_on_a_staircase(const Members& members) const;
  [[nodiscard]] bool takes_ranges() const;
  void list_all();
  void list_extensions_of(Members& members);
  bool is_at_the_limits(const Members& members);
  void strike(const Conjunction& combination, bool is_possible);

  KnownCombinations& known_;
  QuestionStyle style_;
  std::size_t strength_;
  Odds odds_;
  bool has_ranges_ = false;
  std::vector<Condition> values_;  // Each has one value, or one range.
  std::set<std::vector<std::size_t>> gaps_;
  std::vector<Members> open_;  // The shorter first.
  std::vector<double> totals_;
  std::vector<Conjunction> struck_;  // The forbidden and the avoided, as of the last catching up.
  std::size_t possible_seen_ = 0;
};

/// Whether there are few enough combinations of `strength` values to cover them in an interview.
bool is_within_reach(const Schema& schema, const QuestionStyle& style, std::size_t strength);

/// 3 where covering triples takes few questions, and otherwise 2.
std::size_t default_strength(const Schema& schema, const QuestionStyle& style);

}  // namespace querist::partial
