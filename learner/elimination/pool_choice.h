#pragma once

#include <optional>
#include <vector>

#include "querist/learner/elimination/asked.h"
#include "querist/learner/elimination/belief.h"
#include "querist/logic/random.h"

namespace querist {

/// The rows of a pool that may still be worth a question. Keeps the reference.
class PoolChoice {
 public:
  PoolChoice(const std::vector<Example>& pool, std::uint64_t seed);

  /// The row whose label is nearest to an even bet, if any is in doubt and not yet asked about.
  std::optional<Instance> most_informative(const Belief& belief, const Asked& asked);
  /// Up to `most` such rows, drawn at random. `Space` has classify().
  template <typename Space>
  std::vector<Instance> in_doubt(const Space& space, const Asked& asked, std::size_t most) {
    std::vector<Instance> found;
    std::vector<const Instance*> kept;
    for (; !rows_.empty() && found.size() < most; rows_.pop_back()) {
      const Instance& row = *rows_.back();
      if (asked.contains(row) || space.classify(row) != Label::kUnknown) continue;
      found.push_back(row);
      kept.push_back(&row);
    }
    rows_.insert(rows_.end(), kept.rbegin(), kept.rend());
    return found;
  }

  /// Both calls above forget the rows that they find settled, so each space must lie within the one
  /// before. This brings all rows back.
  void reopen() { rows_ = shuffled_; }

 private:
  std::vector<const Instance*> shuffled_;
  std::vector<const Instance*> rows_;
};

}  // namespace querist
