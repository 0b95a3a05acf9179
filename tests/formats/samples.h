#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <string>

#include "querist/logic/error.h"
#include "querist/logic/feature.h"
#include "querist/logic/random.h"
#include "querist/system/file.h"

namespace querist::testing {

using ::testing::HasSubstr;

/// The message of the InputError that `read` throws.
template <typename Read>
std::string refusal(Read read) {
  try {
    read();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

/// A file's text, and part of the message that it must get.
struct BadFile {
  std::string text;
  std::string message;
};

template <typename Read>
void expect_refusals(Read read, std::initializer_list<BadFile> files) {
  for (const BadFile& file : files) {
    EXPECT_THAT(refusal([&] { read(file.text); }), HasSubstr(file.message)) << file.text;
  }
}

/// `text` after a trip through a file.
inline std::string reread(const std::string& text) { return decoded_text(text, "file"); }

inline Schema weather() {
  return {Feature::boolean("Wet"), Feature::nominal("Sky", {"Sunny", "Cloudy", "Rainy"}),
          Feature::ordinal("Wind", {"calm", "breezy", "stormy"}), Feature::integer("Age", 0, 120)};
}

/// Distinct names made of all that clashes with some format's syntax.
inline std::vector<std::string> awkward_names(std::size_t count, Random& random) {
  constexpr std::array kParts = {
      "a",     "B",          "é",       "1",      "0",      "1.5", " ",  "\t",  "\n",  "\r",
      "\x1b",  "\"",         "'",       "\\",     "#",      "&",   ",",  ";",   ":",   "<",
      ">",     "=",          "-",       "+",      "@",      "->",  "=>", "→",   "∧",   "..",
      ".",     "?",          "!",       "|",      "[",      "]",   "{",  "}",   "(",   ")",
      "%",     "~",          "“",       "”",      "/",      "in",  "or", "and", "not", "true",
      "FALSE", "attributes", "concept", "\u00a0", "\ufeff", "x",   "NA", "∈",   "↔",   "name",
      "label", "bool",       "\\x41",   "\u200b", "sep=",   "yes"};
  std::vector<std::string> names;
  while (names.size() < count) {
    std::string name;
    for (std::uint64_t i = 1 + random.below(3); i > 0; --i) {
      name += kParts[random.below(kParts.size())];
    }
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return names;
}

/// A feature of each kind, with awkward names, values and descriptions.
inline Schema awkward_schema(Random& random) {
  const std::vector<std::string> names = awkward_names(5, random);
  Schema schema = {Feature::boolean(names[0]),
                   Feature::nominal(names[1], awkward_names(1 + random.below(3), random)),
                   Feature::ordinal(names[2], awkward_names(1 + random.below(4), random)),
                   Feature::integer(names[3], random.between(-9, 0), random.between(0, 9))};
  schema[random.below(schema.size())].description = names[4];
  return schema;
}

}  // namespace querist::testing
