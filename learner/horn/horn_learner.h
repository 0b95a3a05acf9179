#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <span>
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
  // Other names for the same.
  kSingles = kSinglePremises,
  kBait = kPositiveCollection,
  kScouting = kFewRulesTest,
  kRedrawing = kNegativeIntersection,
  kShrinking = kGroupTesting,
  kHalving = kPremiseSplitting,
  kCoincidence = kPremiseLikelihood,
  kProbing = kRandomProbes,
};

struct HornTechniqueInfo {
  HornTechnique technique;
  std::string_view name;  ///< As in `--without NAME`.
};

/// Every name that is accepted: first one for each technique, and then their other names.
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
    HornTechniqueInfo{HornTechnique::kSingles, "singles"},
    HornTechniqueInfo{HornTechnique::kBait, "bait"},
    HornTechniqueInfo{HornTechnique::kScouting, "scouting"},
    HornTechniqueInfo{HornTechnique::kRedrawing, "redrawing"},
    HornTechniqueInfo{HornTechnique::kShrinking, "shrinking"},
    HornTechniqueInfo{HornTechnique::kHalving, "halving"},
    HornTechniqueInfo{HornTechnique::kCoincidence, "coincidence"},
    HornTechniqueInfo{HornTechnique::kProbing, "probing"},
};

/// Each technique once.
constexpr std::span<const HornTechniqueInfo> horn_techniques() {
  return std::span(kHornTechniques)
      .first(static_cast<std::size_t>(HornTechnique::kRandomProbes) + 1);
}

struct HornOptions {
  [[nodiscard]] bool uses(HornTechnique technique) const { return !without.contains(technique); }

  HornVariant variant = HornVariant::kDefault;
  std::set<HornTechnique> without;
};

/// Learns a Horn theory, or the Horn envelope of a target that is none, from whichever of examples,
/// membership and equivalence the context has. The features must be Boolean.
LearnerFactory horn_learner(HornOptions options = {});

}  // namespace querist
