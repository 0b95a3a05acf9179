#pragma once

#include <optional>
#include <span>
#include <vector>

#include "querist/logic/horn/closure_index.h"
#include "querist/logic/random.h"

namespace querist::tester {

/// 0, 1, ..., attributes - 1.
std::vector<std::size_t> in_order(std::size_t attributes);

/// The models of a Horn theory. Not thread-safe, not even to read.
class Models {
 public:
  Models(std::size_t attributes, const HornTheory& rules);

  [[nodiscard]] const HornTheory& rules() const { return index_.rules(); }
  /// Does without the rule at `place`, and takes back any that it did without before.
  void leave_out(std::size_t place);

  /// The least model above `x`, if there is one.
  [[nodiscard]] std::optional<AttributeSet> close(const AttributeSet& x) const {
    return index_.close(x);
  }
  [[nodiscard]] std::optional<AttributeSet> least() const { return close(nothing_); }

  /// The least model that has `attribute` and the model `x`, if there is one.
  [[nodiscard]] std::optional<AttributeSet> with(const AttributeSet& x,
                                                 std::size_t attribute) const {
    return close(x.with(attribute));
  }

  /// Adds to the model `x` each attribute of `order` that fits. Where `order` has every attribute,
  /// the result is maximal among the models without `avoided`.
  [[nodiscard]] AttributeSet grown(AttributeSet x, std::span<const std::size_t> order,
                                   std::optional<std::size_t> avoided = std::nullopt) const;

  /// Goes through the attributes in order, and tosses a coin for each that the earlier ones leave
  /// open. Every model can come up. None where there is no model.
  [[nodiscard]] std::optional<AttributeSet> draw(Random& random) const;

 private:
  ClosureIndex index_;
  AttributeSet nothing_;

  std::optional<std::size_t> left_out_;
};

/// Lists each model once, by Close-by-One (Kuznetsov 1993). `models` must outlive it.
class ModelList {
 public:
  /// Only the attributes of `varied`, which ascend, are added to the least model.
  ModelList(const Models& models, std::vector<std::size_t> varied)
      : models_(models), varied_(std::move(varied)), least_(models.least()) {}

  std::optional<AttributeSet> next();

 private:
  struct Branch {
    AttributeSet model;
    std::size_t next_place = 0;
  };

  const Models& models_;
  std::vector<std::size_t> varied_;
  std::optional<AttributeSet> least_;
  std::vector<Branch> path_;
};

}  // namespace querist::tester
