#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "querist/oracles/program/program_oracle.h"

namespace querist::cli {

/// A program's command line as somebody typed it, in terms of the features.
struct TypedCommand {
  std::vector<std::string> items;     ///< As formats/items.h takes them.
  std::vector<std::size_t> flags;     ///< The Boolean features that are on, in the order typed.
  std::vector<std::string> unlisted;  ///< Options, and members of lists, that are no feature.
};

/// `words` may mix items with the program's own arguments. Operands are passed over. Without a
/// command in `program`, every word is an item.
TypedCommand read_typed_command(const std::vector<std::string>& words,
                                const ProgramOptions& program);

}  // namespace querist::cli
