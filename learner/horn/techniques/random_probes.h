#pragma once

#include <optional>
#include <unordered_map>

#include "querist/learner/horn/questioner.h"
#include "querist/learner/horn/working_theory.h"
#include "querist/logic/random.h"

namespace querist::horn {

/// Looks for counterexamples with membership queries, for as long as that is cheaper than being
/// given them.
class RandomProbes {
 public:
  RandomProbes(WorkingTheory& theory, const Evidence& evidence, Questioner& questioner,
               Random& random);

  /// Grants the few tries that each equivalence query is worth, however the last ones went.
  void start_round();
  /// A negative that the rules accept, unless the credit runs out first.
  std::optional<AttributeSet> find_negative();
  /// Counts what it took to shrink that negative, if a teacher's would have needed none of it.
  void charge(std::size_t questions);
  /// Whether it found a positive that the rules reject.
  bool find_positive(bool positives_are_informative);

 private:
  /// Questions that a kind of probe has earned and not yet spent.
  class Credit {
   public:
    explicit Credit(double price) : price_(price), left_(price) {}
    /// `share` of an equivalence query.
    void earn(double share);
    bool spend();
    void owe(std::size_t questions) { left_ -= static_cast<double>(questions); }

   private:
    double price_;
    double left_;
  };

  std::optional<AttributeSet> unsettled_model();
  std::optional<AttributeSet> breach_of(std::size_t place);
  std::vector<std::size_t> shuffled_attributes();

  WorkingTheory& theory_;
  const Evidence& evidence_;
  Questioner& questioner_;
  Random& random_;
  Credit for_negatives_;
  Credit for_positives_;
  double extras_ = 0;  // How many attributes a probe has beyond what makes it unsettled.
  std::unordered_map<AttributeSet, std::size_t> failures_;  // By premise.
};

}  // namespace querist::horn
