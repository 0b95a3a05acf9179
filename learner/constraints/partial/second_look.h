#pragma once

#include <optional>
#include <set>
#include <vector>

#include "querist/learner/constraints/partial/knowledge.h"

namespace querist::partial {

/// Finds the questions that keep one slip from making or cutting a rule.
class SecondLook {
 public:
  struct Check {
    Conjunction combination;
    PutAs put_as = PutAs::kSome;
  };

  explicit SecondLook(KnownCombinations& known) : known_(known) {}

  /// One that should come before anything is built on the latest answers.
  std::optional<Check> urgent_check();
  /// One that can wait until all else is asked, since other answers mostly make it needless.
  std::optional<Check> last_check();

 private:
  [[nodiscard]] std::optional<Check> confirmation_of(const Conjunction& never) const;
  std::optional<Check> check_at_a_limit(const Conjunction& never);
  [[nodiscard]] std::optional<Check> check_of_a_rejected_relation() const;
  std::optional<Check> check_of_wider(const std::vector<Conjunction>& wider);

  KnownCombinations& known_;
  std::set<Conjunction> checked_at_limits_;
};

}  // namespace querist::partial
