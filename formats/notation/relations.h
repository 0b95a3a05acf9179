#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "querist/formats/notation/declarations.h"
#include "querist/logic/constraints/relation.h"

namespace querist::notation {

/// Reads `lo <= hi + 1`, `From != To`, `hi is a power of 2` or `block is a multiple of 8`. Nothing
/// where `text` compares a feature with its own values, or is no comparison of two sides.
std::optional<Relation> read_relation(const Statement& statement, std::string_view text,
                                      const Declarations& declarations);

/// Whether `text` does arithmetic on a declared feature.
bool has_arithmetic(const Statement& statement, std::string_view text,
                    const Declarations& declarations);

}  // namespace querist::notation
