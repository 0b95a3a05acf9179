#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "querist/learner/constraints/relations/walk.h"

namespace querist::constraints {

/// The cases in which relations show: numbers at their ends, round, equal to each other, or on a
/// border. It draws such cases, and picks the one that is least like those tried.
class Extremes {
 public:
  /// Combinations of up to `most_size` traits count, as far as they are few enough to list.
  /// Each value of a number is a trait if it has no more than `most_values`.
  Extremes(Inquiry& inquiry, std::size_t most_size, std::uint64_t most_values = 0)
      : inquiry_(inquiry), most_size_(most_size), most_values_(most_values) {}

  void note_as_tried(const Instance& instance);
  /// A new instance that fits `walk`, with some of `pushed` at a border. Nothing if none of those
  /// drawn has anything new.
  std::optional<Instance> most_novel(BorderWalk& walk, Scope pushed);

 private:
  static constexpr std::size_t kBits = std::size_t{1} << 20;

  void catch_up();
  [[nodiscard]] std::vector<std::uint64_t> traits_of(const Instance& instance) const;
  template <typename Visit>
  void for_each_combination(const Instance& instance, Visit visit) const;
  Instance drawn(BorderWalk& walk, Instance instance, Scope& pushed);

  Inquiry& inquiry_;
  std::size_t most_size_;
  std::uint64_t most_values_;
  std::vector<Interval> worked_;  // For each number, its least and greatest value in a positive.
  std::size_t positives_seen_ = 0;
  std::vector<bool> tried_ = std::vector<bool>(kBits);  // By a hash: a rare clash does no harm.
};

}  // namespace querist::constraints
