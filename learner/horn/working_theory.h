#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "querist/learner/horn/evidence.h"

namespace querist::horn {

/// The default learner's rules. Each concludes all that the known positives allow, and knows which
/// negatives rest on it, so that a negative comes up again when its rule gives way.
class WorkingTheory {
 public:
  explicit WorkingTheory(const Evidence& evidence)
      : evidence_(evidence), index_(evidence.attributes()) {}

  /// Weakens the rules that new positives break, and queues new negatives.
  void catch_up();
  /// The smallest known negative that the rules accept, but for the excused ones.
  std::optional<AttributeSet> unexplained_negative();

  /// Adds the strongest rule with this premise, and drops the rules whose premise that rejects.
  void add(const AttributeSet& premise);
  /// Adds the strongest rule with this premise, though no negative calls for it.
  void add_guess(const AttributeSet& premise);
  void withdraw_guesses();

  /// The least set above `x` that obeys these rules and the certain ones, if there is one.
  [[nodiscard]] std::optional<AttributeSet> close(AttributeSet x) const;
  /// Likewise, but for the rule in one place.
  std::optional<AttributeSet> close_without(std::size_t place, AttributeSet x);
  /// What the rules with a premise in `x` conclude, the certain ones included.
  [[nodiscard]] AttributeSet concluded_within(const AttributeSet& x) const;

  /// How many rules there are, guesses aside.
  [[nodiscard]] std::size_t rules_found() const;
  /// Those rules.
  [[nodiscard]] HornTheory found() const;
  /// A dropped rule leaves a void one in its place.
  [[nodiscard]] const HornTheory& rules() const { return index_.rules(); }
  /// The places whose rule has come or changed since the last call.
  std::vector<std::size_t> take_changes() { return std::exchange(changed_, {}); }

 private:
  struct Standing {
    bool is_guess = false;
    std::vector<std::size_t> rejects;  // Places in the evidence.
  };

  void put(Rule rule, bool is_guess);
  void replace(std::size_t place, Rule rule);
  void note_change(std::size_t place);
  void drop(std::size_t place);
  void queue(std::size_t negative);

  const Evidence& evidence_;
  ClosureIndex index_;
  std::vector<Standing> standings_;
  std::vector<AttributeSet::Word> sketches_;  // For each place, its premise folded into one word.
  std::vector<std::size_t> free_places_;
  std::vector<std::size_t> changed_;
  std::set<std::pair<std::size_t, std::size_t>> unchecked_;  // Negatives: size and place.
  std::size_t guesses_ = 0;
  std::size_t positives_seen_ = 0;
  std::size_t negatives_seen_ = 0;
};

}  // namespace querist::horn
