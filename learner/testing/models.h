#pragma once

#include <optional>
#include <span>
#include <vector>

#include "querist/logic/closure_index.h"
#include "querist/logic/random.h"

// Ways to get at the models of a Horn theory.
namespace querist::tester {

/// 0, 1, ..., attributes - 1.
std::vector<std::size_t> in_order(std::size_t attributes);

/// Adds to the model `x` each attribute of `order` that fits, with all that it implies. The result
/// is maximal among the models without `avoided`, where `order` has every attribute.
AttributeSet grown(const ClosureIndex& theory, AttributeSet x, std::span<const std::size_t> order,
                   std::optional<std::size_t> avoided = std::nullopt);

/// Goes through the attributes in order, and tosses a coin for each that the earlier ones leave
/// open. Every model can come up. None where the theory has no model.
std::optional<AttributeSet> random_model(const ClosureIndex& theory, std::size_t attributes,
                                         Random& random);

/// Lists each model once, by Close-by-One (Kuznetsov 1993). `theory` must outlive it.
class ModelList {
 public:
  /// Only the attributes of `varied`, which ascend, are added to the least model.
  ModelList(const ClosureIndex& theory, std::size_t attributes, std::vector<std::size_t> varied);
  std::optional<AttributeSet> next();

 private:
  struct Branch {
    AttributeSet model;
    std::size_t next_place = 0;
  };

  const ClosureIndex& theory_;
  std::vector<std::size_t> varied_;
  std::optional<AttributeSet> least_;
  std::vector<Branch> path_;
};

}  // namespace querist::tester
