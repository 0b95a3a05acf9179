#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "querist/logic/horn/horn.h"

namespace querist {

/// A Horn theory, indexed for many closures. Not thread-safe, not even to read.
///
/// Each rule watches one attribute of its premise that the set still lacks, and is looked at only
/// when that attribute arrives, as in a SAT solver's unit propagation. A closure therefore costs
/// about what it touches, however large the theory is. Over a few attributes it touches most of the
/// rules, so there they are also kept by column, and 64 are ruled out at a stroke, for four
/// attributes at a time (the method of the Four Russians).
class ClosureIndex {
 public:
  explicit ClosureIndex(std::size_t attributes, const HornTheory& theory = {});

  /// Returns the rule's place, counted from 0.
  std::size_t add(Rule rule);
  void replace(std::size_t place, Rule rule);
  /// Switches a rule off or on again; it keeps its place.
  void set_enabled(std::size_t place, bool enabled) { enabled_[place] = enabled; }
  [[nodiscard]] const HornTheory& rules() const { return rules_; }

  /// The least model above `x`, if there is a model above it.
  [[nodiscard]] std::optional<AttributeSet> close(AttributeSet x) const;
  [[nodiscard]] bool entails(const Rule& rule) const;
  /// The places of the enabled rules whose premise lies in `x`, or none if they are over `most`.
  /// Unlike the other functions, several threads may call it at once.
  [[nodiscard]] std::optional<std::vector<std::size_t>> applicable_to(const AttributeSet& x,
                                                                      std::size_t most) const;
  /// The places of the enabled rules that `x` breaks, ascending.
  [[nodiscard]] std::vector<std::size_t> broken_by(const AttributeSet& x) const;

 private:
  friend class GrowingModel;

  using Word = AttributeSet::Word;

  [[nodiscard]] bool prefers_columns() const { return !columns_.empty(); }
  [[nodiscard]] std::size_t groups() const;
  void flip_columns(std::size_t place);
  /// Calls `visit` with the place of each enabled rule whose premise lies in `x`, while it returns
  /// true.
  template <typename Visit>
  bool for_each_applicable(const AttributeSet& x, Visit visit) const;
  [[nodiscard]] std::optional<AttributeSet> close_by_scanning(AttributeSet x) const;
  [[nodiscard]] std::optional<AttributeSet> close_by_columns(AttributeSet x) const;
  [[nodiscard]] std::optional<AttributeSet> close_by_watches(AttributeSet x) const;
  void watch(std::size_t place, std::size_t attribute) const;
  void unwatch(std::size_t place) const;
  /// Adds to `x` all that follows from the attributes in `arrived_`, and lists it there too.
  /// Returns false, and gives up, at `false` or at one of `barred`.
  bool propagate(AttributeSet& x, const AttributeSet* barred) const;

  struct Watch {
    std::uint32_t attribute;
    std::uint32_t position;  // Among that attribute's watchers.
  };

  HornTheory rules_;
  std::vector<bool> enabled_;
  // For each attribute, the rules that watch it; last, the rules with an empty premise.
  mutable std::vector<std::vector<std::uint32_t>> watchers_;
  mutable std::vector<Watch> watches_;
  mutable std::vector<std::size_t> arrived_;
  // For each strip of rules, each group of attributes and each subset of the group, a bit for each
  // rule whose premise meets the subset. Empty for few rules or many attributes.
  std::vector<Word> columns_;
};

/// A model of a Horn theory that takes in one attribute after another, with all that follows. Each
/// step looks only at the rules that wait for an attribute which has just arrived.
class GrowingModel {
 public:
  /// `model` must be a model of `theory`, which nothing else may use while this grows.
  GrowingModel(const ClosureIndex& theory, AttributeSet model, AttributeSet barred);

  /// Bars `attribute` instead if it leads to false, or to one that is barred. Returns whether the
  /// model has it.
  bool try_adding(std::size_t attribute);
  /// Keeps `attribute` out from now on, unless the model has it already.
  void bar(std::size_t attribute);
  [[nodiscard]] const AttributeSet& model() const { return model_; }

 private:
  const ClosureIndex& theory_;
  AttributeSet model_;
  AttributeSet barred_;
};

}  // namespace querist
