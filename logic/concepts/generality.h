#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "querist/logic/concepts/conjunction.h"

// The order of concepts by what they cover. Its join is generalised() of conjunction.h.
namespace querist {

enum class Generality : std::uint8_t { kEqual, kMoreGeneral, kMoreSpecific, kIncomparable };

/// "equal", "more-general", "more-specific" or "incomparable".
std::string_view name_of(Generality generality);

struct ConceptComparison {
  Generality relation = Generality::kEqual;  ///< Of the first concept to the second.
  std::optional<Instance> only_first;        ///< An instance that just the first covers.
  std::optional<Instance> only_second;
};

ConceptComparison compare_concepts(const Conjunction& first, const Conjunction& second,
                                   const Schema& schema);

/// The concept that covers what both cover.
Conjunction meet(const Conjunction& a, const Conjunction& b, const Schema& schema);

bool is_in_language(const Conjunction& conjunction, const Schema& schema, Language language);

/// The ways to make a condition just a little narrower, short of empty. Each has a number, its
/// step: for an ordered feature kRaiseMin or kLowerMax, and for any other the value that is
/// dropped, or kept where the language allows only one.
class Narrowings {
 public:
  static constexpr Value kRaiseMin = 0;
  static constexpr Value kLowerMax = 1;

  Narrowings(const Feature& feature, Language language, ValueSet allowed)
      : is_ordered_(feature.is_ordered()),
        keeps_one_(!is_ordered_ && language == Language::kConjunctions),
        allowed_(std::move(allowed)) {}

  /// Ascending.
  [[nodiscard]] std::vector<Value> steps() const;
  [[nodiscard]] bool keeps_one_value() const { return keeps_one_; }
  /// The value that `step` drops or keeps.
  [[nodiscard]] Value value_of(Value step) const;
  [[nodiscard]] ValueSet after(Value step) const;
  /// Whether `step` is the first of the steps that all of `narrower` would survive.
  [[nodiscard]] bool is_first_towards(Value step, const ValueSet& narrower) const;

 private:
  bool is_ordered_;
  bool keeps_one_;
  ValueSet allowed_;
};

/// The concepts just above one that is not empty.
std::vector<Conjunction> minimal_generalisations(const Conjunction& conjunction,
                                                 const Schema& schema, Language language);

}  // namespace querist
