#pragma once

#include <map>
#include <memory>
#include <string>

#include "querist/cli/command.h"
#include "querist/cli/shared_options.h"

namespace querist::cli {

struct DeclaredCommand {
  const CommandInfo* info = nullptr;
  std::unique_ptr<Command> command;  ///< Holds the variables that the options are bound to.
  Options options;
};

/// Every command by its path, with its options declared.
inline std::map<std::string, DeclaredCommand> command_table() {
  std::map<std::string, DeclaredCommand> table;
  for (const CommandInfo& info : registered<CommandInfo>()) {
    DeclaredCommand& entry = table[info.path];
    entry.info = &info;
    if (!info.make) continue;
    entry.command = info.make();
    declare_all_options(*entry.command, entry.options);
  }
  return table;
}

}  // namespace querist::cli
