#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace querist {

/// Lays out a graph with Graphviz's `dot`, found on the PATH. The result is one <svg> element, fit
/// for a file or a page; there is none if `should_stop` says so first. Throws Error, with the
/// remedy, where `dot` is missing or fails.
std::optional<std::string> graphviz_svg(std::string_view dot,
                                        const std::function<bool()>& should_stop);

}  // namespace querist
