#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <vector>

#include "querist/learner/horn/positives.h"
#include "querist/logic/limits.h"

namespace querist::horn {

/// What the run has seen of the teacher's counterexamples. The choice of technique rests on it.
class TeacherProfile {
 public:
  explicit TeacherProfile(const Positives& positives) : positives_(positives) {}

  /// Takes a positive counterexample to `refuted`, once it is among the positives.
  void observe(const AttributeSet& positive, const HornTheory& refuted);
  /// Takes a positive that is about as the teacher would draw one freely.
  void add_sample(const AttributeSet& positive) { samples_.push_back(positive); }
  /// Takes the outcome of an attempt to shrink a negative that had so many independent attributes.
  void observe_shrinking(std::size_t attributes, bool got_smaller);

  /// Takes what the test for few rules found.
  void expect_few_rules(bool are_few) { expects_few_rules_ = are_few; }

  [[nodiscard]] bool expects_few_rules() const { return expects_few_rules_; }
  /// The most attributes that a positive counterexample has had, short of all; and the fewest.
  [[nodiscard]] std::size_t fullest() const { return fullest_; }
  [[nodiscard]] std::size_t emptiest() const { return emptiest_; }
  /// Whether a refutation mostly says more than "that premise is itself positive".
  [[nodiscard]] bool refutations_pay() const {
    return has_given_extras_ ? 2 * minimal_ <= seen_ + 1 : 3 * minimal_ <= seen_ + 2;
  }
  /// Whether it is too early to tell, and no positive has been minimal.
  [[nodiscard]] bool is_untried() const { return minimal_ == 0 && seen_ <= 3; }
  /// Whether, on top of that, positives hold attributes that the refuted premise does not imply.
  [[nodiscard]] bool gives_informative_positives() const {
    return has_given_extras_ && refutations_pay();
  }
  /// Whether negatives have been seen to hold attributes that do not matter.
  [[nodiscard]] bool gives_loose_negatives() const { return shrunk_ > kept_; }
  /// The most independent attributes that a negative has turned out to need.
  [[nodiscard]] std::size_t longest_premise() const { return longest_premise_; }
  /// How many attributes the second fullest positive lacks, which grows with the number of rules.
  /// The fullest may be all-true, which obeys any number of rules that don't conclude `false`.
  [[nodiscard]] std::size_t least_lacking() const { return lacking_[1]; }
  /// Likewise for the mean positive, rounded up.
  [[nodiscard]] std::size_t mean_lacking() const { return 1 + (all_lacking_ / (seen_ + 1)); }
  [[nodiscard]] const std::vector<AttributeSet>& samples() const { return samples_; }

 private:
  struct Refutation {
    AttributeSet positive;
    std::vector<AttributeSet> premises;
  };

  const Positives& positives_;
  std::vector<AttributeSet> samples_;
  std::deque<Refutation> recent_;
  std::array<std::size_t, 2> lacking_{limits::kFeatures, limits::kFeatures};
  std::size_t all_lacking_ = 0;
  std::size_t fullest_ = 0;
  std::size_t emptiest_ = limits::kFeatures;
  bool expects_few_rules_ = false;
  bool has_given_extras_ = false;
  std::size_t seen_ = 0;
  std::size_t minimal_ = 0;
  std::size_t shrunk_ = 0;
  std::size_t kept_ = 0;
  std::size_t longest_premise_ = 0;
};

}  // namespace querist::horn
