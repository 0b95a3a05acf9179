#pragma once

#include <optional>
#include <unordered_set>
#include <vector>

#include "querist/learner/equivalence/models.h"
#include "querist/learner/equivalence/tested_hypothesis.h"
#include "querist/logic/sat/novel_models.h"

namespace querist::tester {

/// The characteristic models of a hypothesis (Kautz, Kearns and Selman 1993) that are not yet
/// known to be positive. Every model is an intersection of characteristic ones, so a Horn target
/// that has all of those as positives has every model as a positive.
///
/// Each is a maximal model, or maximal among the models that lack one attribute. There can be
/// exponentially many, so they come one at a time. Growing the least model in a random order gives
/// one; where that one is old, a SAT solver finds a start that lies below no old one, or shows that
/// there is none.
class CharacteristicModels {
 public:
  /// The hypothesis of `tested` must have rules, and accept every known positive.
  explicit CharacteristicModels(const TestedHypothesis& tested);

  std::optional<Instance> next();
  /// Whether some maximal model is known to be positive.
  [[nodiscard]] bool has_maximal_positive() const;
  /// Whether a search was too hard and was given up, so that some may be missing.
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  std::optional<AttributeSet> find(std::size_t goal);
  std::optional<AttributeSet> fresh_start(std::size_t goal);

  const TestedHypothesis& tested_;
  Models theory_;
  std::optional<AttributeSet> least_;
  std::vector<AttributeSet> covered_;  ///< Known to be positive, or given out already.
  std::unordered_set<AttributeSet> is_covered_;
  std::optional<NovelModels> uncovered_;  ///< Made when it is first needed.
  std::size_t covered_in_solver_ = 0;
  Random random_;
  std::vector<std::size_t> order_;
  /// The attributes that may have a model left, and the number of attributes for "maximal".
  std::vector<std::size_t> goals_;
  std::size_t turn_ = 0;
  bool gave_up_ = false;
};

}  // namespace querist::tester
