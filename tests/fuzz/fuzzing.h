#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "querist/logic/error.h"
#include "querist/logic/feature.h"
#include "querist/system/file.h"

// A reader may refuse its input with an InputError. Any other exception is a finding, and so is a
// refusal of what Querist wrote itself.
namespace querist::fuzzing {

/// Each fuzzer defines this.
void try_input(std::string_view bytes);

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", what);
  std::abort();
}

/// What `parse` makes of `bytes` as the content of a file, unless it refuses them.
template <typename Parse>
auto parsed(std::string_view bytes, Parse parse) -> std::optional<decltype(parse(bytes))> {
  try {
    return parse(decoded_text(std::string(bytes), "input"));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// `text` after a trip through a file.
inline std::string reread(const std::string& text) { return decoded_text(text, "written"); }

inline Schema weather_schema() {
  return {Feature::nominal("Sky", {"Sunny", "Cloudy", "Rainy"}), Feature::boolean("Wet"),
          Feature::ordinal("Wind", {"calm", "breezy", "stormy"}), Feature::integer("Age", 0, 120)};
}

}  // namespace querist::fuzzing
