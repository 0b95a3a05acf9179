#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "querist/oracles/interfaces/oracle.h"

namespace querist {

struct HumanSetup {
  Schema features;
  std::string concept_name;  ///< What a positive is: "a dolphin".
  bool in_terminal = false;  ///< Prompts on stderr and answers on stdin, in place of a page.
  std::optional<std::uint16_t> port;
  bool open_browser = true;  ///< Where there is a desktop.
  std::string store;         ///< These two are as in PageSetup.
  std::string standing_command;
};

/// A person, who answers membership, implication and partial questions and takes part in a
/// Dialogue. The link to the page goes to stderr. Throws Error where the page cannot be served.
Oracle human_oracle(const HumanSetup& setup);

}  // namespace querist
