#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string_view>

#include "querist/learner/learner.h"

namespace querist {

enum class HornVariant : std::uint8_t {
  kDefault,   ///< Whatever asks least.
  kTextbook,  ///< The Horn algorithm as taught.
  kHorn1,     ///< HORN1 that never asks twice: the baseline.
};

/// The ways in which the default learner saves questions. It is exact without any of them.
enum class HornTechnique : std::uint8_t {
  kDeduction,
  kReuse,
  kSinglePremises,
  kEnvelope,
  kPositiveCollection,
  kFewRulesTest,
  kNegativeIntersection,
  kGroupTesting,
  kPremiseSplitting,
  kPremiseLikelihood,
  kRandomProbes,
};

struct HornTechniqueInfo {
  HornTechnique technique;
  std::string_view name;
};

inline constexpr std::array kHornTechniques{
    HornTechniqueInfo{HornTechnique::kDeduction, "deduction"},
    HornTechniqueInfo{HornTechnique::kReuse, "reuse"},
    HornTechniqueInfo{HornTechnique::kSinglePremises, "single-premises"},
    HornTechniqueInfo{HornTechnique::kEnvelope, "envelope"},
    HornTechniqueInfo{HornTechnique::kPositiveCollection, "positive-collection"},
    HornTechniqueInfo{HornTechnique::kFewRulesTest, "few-rules-test"},
    HornTechniqueInfo{HornTechnique::kNegativeIntersection, "negative-intersection"},
    HornTechniqueInfo{HornTechnique::kGroupTesting, "group-testing"},
    HornTechniqueInfo{HornTechnique::kPremiseSplitting, "premise-splitting"},
    HornTechniqueInfo{HornTechnique::kPremiseLikelihood, "premise-likelihood"},
    HornTechniqueInfo{HornTechnique::kRandomProbes, "random-probes"},
};

struct HornOptions {
  [[nodiscard]] bool uses(HornTechnique technique) const { return !without.contains(technique); }

  HornVariant variant = HornVariant::kDefault;
  std::set<HornTechnique> without;
};

/// Learns a Horn theory, or the Horn envelope of a target that is none, from whichever of examples,
/// membership and equivalence the context has. The features must be Boolean.
LearnerFactory horn_learner(HornOptions options = {});

}  // namespace querist
