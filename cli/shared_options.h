#pragma once

#include "querist/cli/command.h"
#include "querist/system/encoding.h"

namespace querist::cli {

/// The command's own options, and then those that every command has.
inline void declare_all_options(Command& command, Options& options) {
  command.declare(options);
  if (options.rows().empty()) return;  // It reads no file.
  options.group("Text files");
  options.add("--encoding", "NAME",
              "For text that is neither UTF-8 nor marked, such as windows-1252",
              set_other_encoding);
}

}  // namespace querist::cli
