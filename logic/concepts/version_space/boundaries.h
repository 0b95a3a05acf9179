#pragma once

#include <vector>

#include "querist/logic/concepts/conjunction.h"

namespace querist {

/// S and G as lists, updated example by example as Mitchell (1977) does. G can grow exponentially,
/// even where it ends small; VersionSpace has no such trouble.
class Boundaries {
 public:
  /// Keeps the reference. `language` is one of the two conjunctive ones.
  Boundaries(const Schema& schema, Language language) : schema_(schema), language_(language) {}

  /// Takes a labelled example with no unknown value. Returns false, and changes nothing, where G
  /// would outgrow `most` members.
  bool add(const Example& example, std::size_t most);

  /// The empty concept before the first positive.
  [[nodiscard]] const Conjunction& specific() const { return specific_; }
  /// In ascending order; empty after a collapse.
  [[nodiscard]] const std::vector<Conjunction>& general() const { return general_; }

 private:
  [[nodiscard]] std::vector<Conjunction> specialisations(const Conjunction& member,
                                                         const Instance& negative) const;

  const Schema& schema_;
  Language language_;
  Conjunction specific_ = Conjunction::nothing();
  std::vector<Conjunction> general_{Conjunction{}};
};

}  // namespace querist
