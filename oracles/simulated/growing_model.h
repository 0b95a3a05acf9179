#pragma once

#include <cstdint>
#include <vector>

#include "querist/logic/horn/horn.h"

namespace querist {

/// A model of a Horn theory that takes in one attribute after another, with all that follows.
/// Where a ClosureIndex would go over the whole set each time, this looks only at the rules that
/// wait for an attribute which has just arrived.
class GrowingModel {
 public:
  /// Keeps a reference to `theory`, of which `model` must be a model.
  GrowingModel(const HornTheory& theory, AttributeSet model, AttributeSet absent);

  /// Changes nothing if `attribute` leads to false, or to one of `absent`.
  void try_adding(std::size_t attribute);
  [[nodiscard]] const AttributeSet& model() const { return model_; }

 private:
  /// Whether the rule has to wait for an attribute, whose list it then joins.
  bool waits(std::uint32_t place);
  /// These two return whether all is well so far.
  bool arrive(std::size_t attribute);
  bool wake_rules_on(std::size_t attribute);

  const HornTheory& theory_;
  AttributeSet model_;
  AttributeSet absent_;
  std::vector<std::uint32_t> first_;  // For each attribute, a list of the rules that wait for it,
  std::vector<std::uint32_t> next_;   // linked by their places.
  std::vector<std::size_t> arrived_;
};

}  // namespace querist
