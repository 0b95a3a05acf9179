#include "querist/cli/concepts/diagram_file.h"

#include <fmt/core.h>

#include "querist/cli/command.h"
#include "querist/formats/plots/graphviz.h"
#include "querist/logic/error.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {

void check_diagram_path(const std::string& path) {
  if (!is_one_of(extension_of(path), {".dot", ".gv", ".svg"})) {
    throw InputError("--output: give a name that ends in .dot, .gv or .svg");
  }
  check_writable(path);
}

int write_diagram(const std::string& path, const std::string& dot, const TimedSearch& timed) {
  const std::optional<std::string> content =
      extension_of(path) == ".svg" ? graphviz_svg(dot, [&] { return timed.must_stop(); }) : dot;
  if (!content) {
    fmt::print(stderr, "Stopped before Graphviz was done; lower --limit, or write a .dot file.\n");
    return kExitStopped;
  }
  write_file(path, *content);
  return timed.exit_code();
}

}  // namespace querist::cli
