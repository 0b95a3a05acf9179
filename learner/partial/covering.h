#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "querist/learner/partial/knowledge.h"
#include "querist/learner/partial/odds.h"
#include "querist/learner/partial/tuning.h"

namespace querist::partial {

/// The combinations of up to `strength` values that are allowed so far and in no "yes". When none
/// is left, no constraint of that many features is missing.
///
/// A feature with many ordered values is tried only at its limits: the least and the greatest value
/// that the rest of the combination allows. That finds each constraint whose conditions on such
/// features are "at least" or "at most".
class Covering {
 public:
  /// Throws InputError where there are too many combinations.
  Covering(KnownCombinations& known, const Manner& manner, std::size_t strength);

  /// Takes in the answers since the last call.
  void catch_up();
  /// Up to `most_size` values that hold many open combinations, and have an even chance of a "yes".
  std::optional<Assignment> next_question(std::size_t most_size);

  [[nodiscard]] const Odds& odds() const { return odds_; }
  [[nodiscard]] std::size_t strength() const { return strength_; }
  /// No combination of up to this many values is open.
  [[nodiscard]] std::size_t strength_reached() const;
  /// Whether some feature is tried only at its limits.
  [[nodiscard]] bool skips_values() const;
  [[nodiscard]] std::uint64_t questions_left() const;

 private:
  /// Places in values_, ascending.
  using Members = std::vector<std::uint32_t>;
  class Packing;

  [[nodiscard]] bool is_listed(const Feature& feature) const;
  [[nodiscard]] Assignment values_to_try() const;
  [[nodiscard]] Assignment assignment_of(const Members& members) const;
  [[nodiscard]] double chance_of(const Members& members) const;
  [[nodiscard]] bool is_worth_asking(const Members& members) const;
  void list_all();
  void list_extensions_of(Members& members);
  bool is_at_the_limits(const Members& members);
  void strike(const Conjunction& combination, bool is_possible);

  KnownCombinations& known_;
  Manner manner_;
  std::size_t strength_;
  Odds odds_;
  Assignment values_;
  std::vector<Members> open_;  // The shorter first.
  std::vector<double> totals_;
  std::vector<Conjunction> struck_;  // The forbidden and the avoided, as of the last catching up.
  std::size_t possible_seen_ = 0;
};

/// 3 where covering triples takes few questions, and otherwise 2.
std::size_t default_strength(const Schema& schema, const Manner& manner);

}  // namespace querist::partial
