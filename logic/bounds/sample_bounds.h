#pragma once

#include <gmpxx.h>

#include <cstdint>

// How many random examples are enough for a passive learner, whatever their distribution. Each
// bound holds with probability 1 - delta, and throws InputError unless epsilon and delta lie
// strictly between 0 and 1. The result is a whole number, which may be past any integer type.
namespace querist {

enum class PacSetting : std::uint8_t {
  kRealisable,  ///< The target is in the class: a consistent hypothesis errs by at most epsilon.
  kAgnostic,    ///< Any target: true error exceeds training error by at most epsilon.
};

/// For a class of at least one hypothesis: (ln|H| + ln(1/δ)) / ε, or over 2ε² where agnostic.
double samples_by_size(const mpz_class& hypotheses, double epsilon, double delta,
                       PacSetting setting = PacSetting::kRealisable);

/// For a class of VC dimension D: max(8D log₂(13/ε), 4 log₂(2/δ)) / ε (Blumer et al. 1989). Where
/// agnostic, the least m with 4 (2em/D)^D exp(-mε²/8) ≤ δ (Vapnik and Chervonenkis 1971).
double samples_by_dimension(std::uint64_t dimension, double epsilon, double delta,
                            PacSetting setting = PacSetting::kRealisable);

}  // namespace querist
