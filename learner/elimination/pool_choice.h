#pragma once

#include <optional>
#include <vector>

#include "querist/learner/elimination/asked.h"
#include "querist/learner/elimination/belief.h"
#include "querist/logic/random.h"

namespace querist::elimination {

/// The rows of a pool that may still be worth a question. Keeps the references.
class PoolChoice {
 public:
  PoolChoice(const std::vector<Example>& pool, const Asked& asked, Random& random);

  /// The row whose label is nearest to an even bet, if any is in doubt and not yet asked about.
  std::optional<Instance> most_informative(const Belief& belief);

  /// Up to `most` such rows, drawn at random. `Space` has classify().
  template <typename Space>
  std::vector<Instance> in_doubt(const Space& space, std::size_t most) {
    std::vector<Instance> found;
    while (found.size() < std::min(most, rows_.size())) {
      const std::size_t next = found.size();
      std::swap(rows_[next], rows_[next + random_.below(rows_.size() - next)]);
      if (asked_.contains(*rows_[next]) || space.classify(*rows_[next]) != Label::kUnknown) {
        rows_[next] = rows_.back();
        rows_.pop_back();
      } else {
        found.push_back(*rows_[next]);
      }
    }
    return found;
  }

  /// Both calls above forget the rows that they find settled, so each space must lie within the one
  /// before. This brings all rows back.
  void reopen();

 private:
  const std::vector<Example>& pool_;
  const Asked& asked_;
  Random& random_;
  std::vector<const Instance*> rows_;  // Mostly in the pool's order, which is that of the memory.
};

}  // namespace querist::elimination
