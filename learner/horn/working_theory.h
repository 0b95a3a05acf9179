#pragma once

#include <deque>
#include <optional>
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
  /// The next known negative that the rules accept, by its place in the evidence. It stays next
  /// until they reject it.
  std::optional<std::size_t> unexplained_negative();

  /// Adds the strongest rule with this premise, and drops the rules whose premise that rejects.
  void add(const AttributeSet& premise);
  void drop(std::size_t place);

  /// The least set above `x` that obeys these rules and the certain ones, if there is one.
  [[nodiscard]] std::optional<AttributeSet> close(AttributeSet x) const;
  /// A dropped rule leaves a void one in its place.
  [[nodiscard]] const HornTheory& rules() const { return index_.rules(); }

 private:
  void replace(std::size_t place, Rule rule);

  const Evidence& evidence_;
  ClosureIndex index_;
  std::vector<std::vector<std::size_t>> rejected_by_;
  std::vector<std::size_t> free_places_;
  std::deque<std::size_t> unchecked_;
  std::size_t positives_seen_ = 0;
  std::size_t negatives_seen_ = 0;
};

}  // namespace querist::horn
