#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace querist {

/// Folds `value` into `state`, with SplitMix64's finaliser. Stored digests depend on it.
constexpr std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
  std::uint64_t z = (state * 0xff51afd7ed558ccdULL) + value + 0x9e3779b97f4a7c15ULL;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
  return z ^ (z >> 31);
}

/// Folds in each byte of `text`, and not its length.
constexpr std::uint64_t mix_text(std::uint64_t state, std::string_view text) {
  for (const char byte : text) state = mix(state, static_cast<unsigned char>(byte));
  return state;
}

/// Seeded draws that are the same on every platform. The standard distributions are not, and a
/// run must ask the same questions wherever it is resumed.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(mix(0, seed)) {}

  std::uint64_t next() { return mix(seed_, ++draws_); }

  /// Uniform in [0, bound), for a bound above 0.
  std::uint64_t below(std::uint64_t bound) {
    const std::uint64_t biased = (0 - bound) % bound;
    std::uint64_t draw = next();
    while (draw < biased) draw = next();
    return draw % bound;
  }

  /// Uniform in [low, high].
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(below(static_cast<std::uint64_t>(high - low) + 1));
  }

  /// Uniform in [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1.0p-53; }

  bool chance(double probability) { return fraction() < probability; }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
};

}  // namespace querist
