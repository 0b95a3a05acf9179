#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace querist::tables {

/// By its name; or since one of its first lines is a header with dashes and bars below it.
bool is_markdown(std::string_view text, std::string_view source);
bool is_markdown_path(std::string_view path);

/// The first table of a Markdown text, or that whose number is `wanted`, as CSV with commas. Each
/// row stays on its line.
std::string markdown_as_csv(std::string_view text, const std::string& source,
                            const std::optional<std::string>& wanted);

}  // namespace querist::tables
