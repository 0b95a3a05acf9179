#include "querist/formats/plots/graphviz.h"

#include <fmt/core.h>

#include <system_error>

#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/spawn.h"

namespace querist {
namespace {

HelperOutput run_dot(std::string_view dot, const std::function<bool()>& should_stop) {
  try {
    return run_helper({"dot", "-Tsvg"}, dot, should_stop);
  } catch (const std::system_error& error) {
    throw Error(
        fmt::format("cannot run Graphviz's `dot` to draw the diagram: {}; install it (apt "
                    "install graphviz), or write the diagram as a .dot file",
                    error.what()));
  }
}

}  // namespace

std::optional<std::string> graphviz_svg(std::string_view dot,
                                        const std::function<bool()>& should_stop) {
  const auto [status, svg, said] = run_dot(dot, should_stop);
  const std::size_t start = svg.find("<svg");
  if (status == 0 && start != std::string::npos) return svg.substr(start);
  if (should_stop()) return std::nullopt;
  throw Error(fmt::format(
      "Graphviz's `dot` failed: {}; write the diagram as a .dot file instead",
      said.empty() ? "it gave no picture" : printable(said.substr(0, said.find('\n')))));
}

}  // namespace querist
