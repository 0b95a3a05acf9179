#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "querist/logic/constraints/relation.h"
#include "querist/logic/instance.h"
#include "querist/logic/value_set.h"

namespace querist {

/// What a concept may say of a feature. An ordered feature gets an interval in both conjunctive
/// languages; any other gets one value, or with internal disjunction any set of values. In the
/// unbiased language every set of instances is a concept.
enum class Language : std::uint8_t { kConjunctions, kInternalDisjunction, kUnbiased };

/// "conjunctions", "internal-disjunction" or "unbiased".
std::string_view name_of(Language language);
std::optional<Language> language_named(std::string_view name);

struct Condition {
  auto operator<=>(const Condition&) const = default;

  std::size_t feature = 0;
  ValueSet matching;  ///< The values that meet it.
};

/// Covers the instances that meet every condition and relation; with `empty`, covers none. The
/// functions below take and return the form that `normalised` gives.
struct Conjunction {
  static Conjunction nothing() { return {.empty = true}; }
  auto operator<=>(const Conjunction&) const = default;

  std::vector<Condition> conditions;
  bool empty = false;
  /// Only a constraint has any, never a concept. `a -> lo <= hi` forbids `a & lo > hi`.
  std::vector<Relation> relations;
};

/// At most one condition a feature, in the schema's order, and none that allows every value or no
/// value; relations ascending, each once. Conjunctions without relations that cover the same
/// instances have the same normal form.
Conjunction normalised(const Conjunction& conjunction, const Schema& schema);
Conjunction normalised(Conjunction&& conjunction, const Schema& schema);

/// For hash tables; it may change from one version to the next.
std::size_t hash_of(const Conjunction& conjunction);

/// Those of its conditions and relations, ascending.
std::vector<std::size_t> features_of(const Conjunction& conjunction);

/// The values of `feature` that the conditions allow.
ValueSet allowed_values(const Conjunction& conjunction, std::size_t feature, const Schema& schema);

/// Uniform among the instances that the conditions allow, of which there must be some.
Instance random_member(const Conjunction& conjunction, const Schema& schema, Random& random);

/// Unknown where the label hangs on a value that is unknown.
Label classify(const Conjunction& conjunction, const Instance& instance);

/// Whether `general` covers all that `specific` covers, taking relations just as they are written.
bool subsumes(const Conjunction& general, const Conjunction& specific);

/// For concepts: an instance that `a` covers and `b` does not, if there is one.
std::optional<Instance> covered_only_by(const Conjunction& a, const Conjunction& b,
                                        const Schema& schema);

/// The least general concept of a conjunctive `language` that covers both. An unknown value frees
/// its feature, so that the result covers the instance whatever the value is.
Conjunction generalised(const Conjunction& a, const Conjunction& b, const Schema& schema,
                        Language language);
Conjunction generalised(const Conjunction& a, const Instance& b, const Schema& schema,
                        Language language);

}  // namespace querist
