#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "querist/logic/horn/closure_index.h"
#include "querist/logic/random.h"
#include "querist/oracles/simulated/simulated_oracle.h"

// How the teachers of Boolean targets draw a counterexample under a policy.
namespace querist {

/// Deals 0, ..., size - 1 in random order, at a cost for each number dealt and none for the rest.
class Deck {
 public:
  explicit Deck(std::size_t size) : left_(size) {}
  [[nodiscard]] bool empty() const { return left_ == 0; }
  std::size_t draw(Random& random);

 private:
  std::size_t left_;
  std::unordered_map<std::size_t, std::size_t> moved_;
};

/// How many attributes, of `attributes`, a policy tries to make true.
std::size_t attributes_to_try(Policy policy, std::size_t attributes, Random& random);

using ExcusedSets = std::unordered_set<AttributeSet>;
ExcusedSets excused_sets(const Excusal& excusal);

/// Draws models of a Horn theory, none of whose rules may be switched off.
struct ModelDraw {
  /// A model that breaks `rule` and is not excused, if there is one.
  [[nodiscard]] std::optional<AttributeSet> breaking(const Rule& rule) const;
  /// A model that has all of `present` and none of `absent`, and is not excused, if there is one.
  [[nodiscard]] std::optional<AttributeSet> between(const AttributeSet& present,
                                                    const AttributeSet& absent) const;

  const ClosureIndex& theory;
  Policy policy;
  Random& random;
  const ExcusedSets* excused = nullptr;
};

}  // namespace querist
