#pragma once

#include <gmpxx.h>

#include "querist/logic/concepts/conjunction.h"

namespace querist {

inline constexpr std::uint64_t kMostCountBits = std::uint64_t{1} << 24;

mpz_class instance_count(const Schema& schema);

/// The concepts of `language` that cover at least one instance. Throws InputError where the number
/// is past 2^kMostCountBits, as it soon is in the unbiased language.
mpz_class concept_count(const Schema& schema, Language language);

}  // namespace querist
