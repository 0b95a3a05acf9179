#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "querist/learner/testing/trial.h"
#include "querist/logic/closure_index.h"
#include "querist/logic/random.h"

namespace CaDiCaL {
class Solver;
}

namespace querist::tester {

/// The characteristic models of a hypothesis (Kautz, Kearns and Selman 1993) that are not yet
/// known to be positive. Every model is an intersection of characteristic ones, so a Horn target
/// that has all of those as positives has every model as a positive.
///
/// Each is a maximal model, or maximal among the models that lack one attribute. There can be
/// exponentially many, so they come one at a time: a SAT solver finds a model without the
/// attribute that lies below no positive without it, and that model is grown until it is maximal.
class CharacteristicModels {
 public:
  /// The hypothesis of `trial` must have rules, and accept every known positive.
  explicit CharacteristicModels(const Trial& trial);
  CharacteristicModels(const CharacteristicModels&) = delete;
  CharacteristicModels& operator=(const CharacteristicModels&) = delete;
  ~CharacteristicModels();

  std::optional<Instance> next();
  /// Whether some maximal model is known to be positive.
  [[nodiscard]] bool has_maximal_positive() const;
  /// Whether a search was too hard and was given up, so that some may be missing.
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  std::optional<AttributeSet> find(std::size_t goal);
  void add_rule(const Rule& rule);
  void add_covered(const AttributeSet& model);
  [[nodiscard]] int goal_literal(std::size_t goal) const;

  const Trial& trial_;
  ClosureIndex theory_;
  std::unique_ptr<CaDiCaL::Solver> solver_;
  Random random_;
  std::vector<std::size_t> order_;
  /// The attributes that may have a model left, and the number of attributes for "maximal".
  std::vector<std::size_t> goals_;
  std::size_t turn_ = 0;
  int variables_;
  bool gave_up_ = false;
};

}  // namespace querist::tester
