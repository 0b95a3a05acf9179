#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// 3.10 comes after 3.9 as a version, and before it as a decimal.
namespace querist {

struct MinorVersion {
  /// `3` or `3.10`: digits, and perhaps a point and one or two more with no zero in front.
  static std::optional<MinorVersion> in(std::string_view text);
  auto operator<=>(const MinorVersion&) const = default;

  unsigned major_part = 0;
  unsigned minor_part = 0;
};

enum class DottedNumbers : std::uint8_t {
  kDecimals,        ///< They cannot be versions, or both readings give one order.
  kLikelyDecimals,  ///< As versions they would have another order.
  kVersions,        ///< Likewise, and they count up as versions do.
};

DottedNumbers dotted_numbers_in(std::span<const std::string> names);

}  // namespace querist
