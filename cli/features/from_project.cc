// CMake and Cargo say themselves, in JSON, what can be set in a project.

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>
#include <filesystem>

#include "querist/cli/features/draft.h"
#include "querist/formats/json/reader.h"
#include "querist/logic/error.h"
#include "querist/oracles/program/run_once.h"
#include "querist/oracles/program/shell_line.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/scratch_folder.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

constexpr double kSecondsForAProject = 1800;

std::string output_of(const std::vector<std::string>& command, const std::string& writable = "") {
  program::Printed printed = program::run_once(command, kSecondsForAProject, writable);
  if (printed.has_worked) return std::move(printed.output);
  std::string said;
  for (const std::string& line : trimmed_parts(printed.errors, '\n')) {
    if (!line.empty()) said += "\n  " + printable(line);
  }
  throw Error(
      fmt::format("`{}` fails with the project's own defaults:{}", shell_line(command), said));
}

/// Braces in a path stay text.
std::string as_argument(std::string path) {
  for (std::size_t at = 0; (at = path.find("{}", at)) != std::string::npos; at += 4)
    path.replace(at, 2, "{{}}");
  return path;
}

std::string name_of_project(const std::string& folder) {
  return std::filesystem::canonical(folder).filename();
}

boost::json::value cache_of(const std::string& folder) {
  const ScratchFolder build("querist-cmake-");
  const std::string api = build.path() + "/.cmake/api/v1";
  std::filesystem::create_directories(api + "/query");
  write_file(api + "/query/cache-v2", "");
  output_of({"cmake", "-S", folder, "-B", build.path()}, build.path());
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(api + "/reply", error)) {
    if (entry.path().filename().string().starts_with("cache-v2"))
      return boost::json::parse(read_bytes(entry.path()));
  }
  throw Error("CMake did not describe its cache; that needs version 3.14 or later");
}

std::string property_of(const JsonNode& entry, std::string_view name) {
  for (const JsonNode& property : entry["properties"].items()) {
    if (property["name"].text() == name) return property["value"].text();
  }
  return "";
}

}  // namespace

FeatureDraft draft_from_cmake(const std::string& folder) {
  const boost::json::value cache = cache_of(folder);
  FeatureDraft draft{.name = name_of_project(folder),
                     .command = {"cmake", "-S", as_argument(folder), "-B", "{scratch}"}};
  for (const JsonNode& entry : JsonNode(cache)["entries"].items()) {
    const std::string name = entry["name"].text();
    const std::string type = entry["type"].text();
    const std::string choices = property_of(entry, "STRINGS");
    if (type == "INTERNAL" || type == "STATIC" || (name.starts_with("CMAKE_") && choices.empty()))
      continue;
    if (property_of(entry, "ADVANCED") == "1" || (type != "BOOL" && choices.empty())) {
      if (type == "BOOL" || type == "STRING") {
        draft.left_out.push_back(
            fmt::format("{}  ({})", name, type == "BOOL" ? "advanced" : "lists no values"));
      }
      continue;
    }
    draft.features.push_back(type == "BOOL" ? Feature::boolean(name)
                                            : Feature::nominal(name, trimmed_parts(choices, ';')));
    const std::string about = property_of(entry, "HELPSTRING");
    draft.features.back().description = printable(about.substr(0, about.find('\n')));
    draft.command.push_back(fmt::format("-D{0}={{{0}}}", name));
  }
  if (draft.features.empty())
    throw InputError(fmt::format("{} has no options to set", printable(folder)));
  return draft;
}

FeatureDraft draft_from_cargo(const std::string& folder) {
  const std::string manifest = (std::filesystem::path(folder) / "Cargo.toml").lexically_normal();
  const boost::json::value metadata = boost::json::parse(output_of(
      {"cargo", "metadata", "--no-deps", "--format-version=1", "--manifest-path", manifest}));
  FeatureDraft draft{.name = name_of_project(folder),
                     .options = {"--writable", std::filesystem::proximate(
                                                   JsonNode(metadata)["target_directory"].text())},
                     .command = {"cargo", "check", "--quiet", "--manifest-path",
                                 as_argument(manifest), "--no-default-features", "--features={,}"}};
  for (const JsonNode& package : JsonNode(metadata)["packages"].items()) {
    if (std::error_code error;
        !std::filesystem::equivalent(package["manifest_path"].text(), manifest, error))
      continue;
    for (const auto& [name, implied] : package["features"].object()) {
      if (name == "default") continue;
      draft.features.push_back(Feature::boolean(name));
      const std::vector<std::string> others = package["features"][name].texts();
      if (!others.empty())
        draft.features.back().description = printable("turns on " + joined(others, ", "));
    }
  }
  if (draft.features.empty()) {
    throw InputError(fmt::format("{} has no features; in a workspace, name the folder of one crate",
                                 printable(manifest)));
  }
  return draft;
}

}  // namespace querist::cli
