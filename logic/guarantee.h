#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace querist {

enum class GuaranteeKind : std::uint8_t { kNone, kTested, kProved };

/// With probability 1 - delta, the error under `distribution` is at most epsilon.
struct PacBound {
  bool operator==(const PacBound&) const = default;

  double epsilon = 0;
  double delta = 0;
  std::string distribution;
};

/// For Guarantee::assumes.
inline constexpr const char* kEveryAnswerIsRight = "every answer is right";

/// How sure a result is.
struct Guarantee {
  bool operator==(const Guarantee&) const = default;

  GuaranteeKind kind = GuaranteeKind::kNone;
  std::vector<std::string> assumes;  ///< What it rests on: "the target is a conjunction".
  std::string statement;             ///< One plain sentence: what was proved, what only tested.
  std::optional<PacBound> pac;
  /// Every combination of up to this many values that the result allows has occurred in a positive.
  std::optional<std::uint64_t> strength;
};

}  // namespace querist
