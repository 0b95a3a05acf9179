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
/// about what it touches, however large the theory is.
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

 private:
  void watch(std::size_t place);

  HornTheory rules_;
  std::vector<bool> enabled_;
  // For each attribute, the rules that watch it; last, the rules with an empty premise.
  mutable std::vector<std::vector<std::uint32_t>> watchers_;
  mutable std::vector<std::size_t> arrived_;
};

}  // namespace querist
