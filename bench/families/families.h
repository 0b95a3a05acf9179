#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/constraints/constraints.h"
#include "querist/logic/horn/horn.h"

// Generated targets for tests and benchmarks. The same arguments give the same target on every
// platform, and arguments that describe no target throw InputError.
namespace querist::families {

/// The Boolean features x1, x2, ...
Schema numbered_attributes(std::size_t attributes);

struct HornShape {
  std::size_t attributes = 0;
  std::size_t rules = 0;
  /// A premise has from 1 to this many conditions, the middle sizes most often.
  std::size_t max_premise = 4;
  double impossible_share = 0.15;  ///< Of the rules, those that conclude `false`.
};

/// Rules with one conclusion each. Some may follow from the others.
HornTheory random_horn(const HornShape& shape, std::uint64_t seed);

/// One condition of `language` on each of `conditions` features, drawn among those of `schema`
/// that have several values.
Conjunction random_conjunction(const Schema& schema, std::size_t conditions, std::uint64_t seed,
                               Language language = Language::kConjunctions);

struct SystemShape {
  std::size_t features = 0;
  std::size_t constraints = 0;
  std::size_t max_values = 5;  ///< Of a nominal feature; with 2, every feature is Boolean.
  std::size_t max_conditions = 4;
};

struct ConstraintSystem {
  Schema schema;
  Constraints constraints;
};

/// Options as tools have them: half Boolean, four in ten nominal, and the rest numbers from 0 to
/// 19. Three constraints in four are on two features, and the others on more. There is always a
/// positive. Some constraints may follow from the others.
ConstraintSystem random_system(const SystemShape& shape, std::uint64_t seed);

/// `x1 -> x2`, `x2 -> x3` and so on: few rules, with closures as long as they can be.
HornTheory chain(std::size_t attributes);

/// `x1 & x2 -> false`, `x3 & x4 -> false` and so on, over 2 * `pairs` attributes. It has 2^pairs
/// characteristic models, the worst case for a learner that collects positives.
HornTheory exclusive_pairs(std::size_t pairs);

/// 3 * `pairs` rows over 2 * `pairs` + 1 attributes whose canonical basis has 2^pairs + 1 rules
/// (Kuznetsov, "On the intractability of computing the Duquenne-Guigues base", 2004).
std::vector<AttributeSet> exponential_basis_rows(std::size_t pairs);

/// The all-true positive over 2 * `pairs` attributes, and a negative for each pair, with just that
/// pair false. They leave 3^pairs conjunctions, 2^pairs of them in G (Haussler 1988).
std::vector<Example> exponential_boundary_examples(std::size_t pairs);

}  // namespace querist::families
