#pragma once

#include <cstddef>
#include <cstdint>

/// Sizes past which input is refused, before anything is allocated for it.
namespace querist::limits {

inline constexpr std::size_t kFeatures = 10'000;
inline constexpr std::size_t kRules = 1'000'000;
inline constexpr std::size_t kRows = 10'000'000;
inline constexpr std::size_t kFileBytes = std::size_t{1} << 30;
inline constexpr std::size_t kMessageBytes = std::size_t{1} << 28;
inline constexpr std::size_t kTermDepth = 1'000;
/// The numbers, features and operators on one side of a relation.
inline constexpr std::size_t kRelationParts = 1'000;
/// The largest magnitude of an integer feature, so that the width of a range never overflows.
inline constexpr std::int64_t kInteger = 1'000'000'000'000'000'000;

}  // namespace querist::limits
