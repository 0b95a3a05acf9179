#include "querist/oracles/program/run_once.h"

#include <fmt/core.h>

#include "querist/oracles/program/command_template.h"
#include "querist/oracles/program/process.h"
#include "querist/oracles/program/protection.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::program {

Printed run_once(const std::vector<std::string>& command, double seconds,
                 const std::string& writable) {
  ProgramOptions options{.command = command};
  if (!writable.empty()) options.writable = {writable};
  Printed printed;
  Protection(options).run(command, [&](const Sandbox* sandbox) {
    Process process(command, false, sandbox);
    process.keep_whole_output(printed.output);
    const Event end = process.exchange("", seconds, {});
    const std::string shown = printable(command_text(command));
    if (end.kind == Event::Kind::kNotStarted) {
      throw OracleError(
          fmt::format("cannot start `{}`: {}", shown, std::generic_category().message(end.number)));
    }
    if (end.kind == Event::Kind::kTimedOut) {
      throw OracleError(fmt::format("`{}` had not ended after {:g} s", shown, seconds));
    }
    printed.has_worked = end.kind == Event::Kind::kExited && end.number == 0;
    printed.errors = joined(process.output().errors().lines(), "\n");
    return Classification();
  });
  return printed;
}

}  // namespace querist::program
