#include <fmt/format.h>

#include <algorithm>

#include "querist/cli/bench/grid_options.h"
#include "querist/formats/file.h"
#include "querist/formats/result_file.h"
#include "querist/formats/text.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"

namespace querist::cli {
namespace {

using ParameterValues = std::vector<std::pair<std::string, std::vector<std::uint64_t>>>;

GridTarget file_target(const std::string& path) {
  if (extension_of(path).empty()) {
    std::vector<std::string_view> names;
    for (const TargetFamily& family : target_families()) names.push_back(family.name);
    throw InputError(fmt::format("\"{}\" is neither a target file nor one of the families {}", path,
                                 fmt::join(names, ", ")));
  }
  HypothesisFile file = read_hypothesis(path);
  const auto target = std::make_shared<KnownTarget>(
      KnownTarget{std::move(file.schema), std::move(file.hypothesis)});
  return {.family = path,
          .is_horn = std::holds_alternative<HornTheory>(target->hypothesis),
          .make = [target](std::uint64_t /*seed*/) { return *target; }};
}

ParameterValues parse_parameters(const TargetFamily& family, std::span<const std::string> parts) {
  ParameterValues given;
  const auto is_given = [&](std::string_view name) {
    return std::ranges::any_of(given, [&](const auto& entry) { return entry.first == name; });
  };
  for (const std::string& part : parts) {
    const auto sides = trimmed_parts(part, '=');
    if (sides.size() != 2 || std::ranges::count(family.parameters, sides[0]) == 0 ||
        is_given(sides[0])) {
      throw InputError(fmt::format("{} takes NAME=N,N,... once for each of {}, and not \"{}\"",
                                   family.name, fmt::join(family.parameters, ", "), part));
    }
    given.push_back({sides[0], {}});
    for (const std::string& value : trimmed_parts(sides[1], ',')) {
      given.back().second.push_back(parse_count(value, 0, limits::kRules));
    }
  }
  if (!is_given(family.parameters.front())) {
    throw InputError(
        fmt::format("say how large: {}:{}=20", family.name, family.parameters.front()));
  }
  return given;
}

}  // namespace

std::vector<GridTarget> parse_targets(const std::string& text) {
  const std::vector<std::string> parts = trimmed_parts(text, ':');
  const auto family = std::ranges::find(target_families(), parts.front(), &TargetFamily::name);
  if (family == target_families().end()) return {file_target(text)};

  const ParameterValues given = parse_parameters(*family, std::span(parts).subspan(1));
  const auto varied =
      std::ranges::find_if(given, [](const auto& p) { return p.second.size() > 1; });
  const std::string axis =
      varied != given.end() ? varied->first : std::string(family->parameters.front());
  std::vector<FamilyMember> members = {{parts.front()}};
  for (const auto& [name, values] : given) {
    std::vector<FamilyMember> more;
    for (FamilyMember& member : members) {
      for (const std::uint64_t value : values) {
        member.parameters[name] = value;
        more.push_back(member);
      }
    }
    members = std::move(more);
  }

  std::vector<GridTarget> targets;
  for (const FamilyMember& member : members) {
    GridTarget target{
        member.family, axis, member.parameters.at(axis), family->is_horn,
        [member, family](std::uint64_t seed) { return family->generate(member, seed); }};
    for (const auto& [name, value] : member.parameters) {
      if (name != axis) target.family += fmt::format(":{}={}", name, value);
    }
    target.make(0);  // Refuses parameters that describe no target.
    targets.push_back(std::move(target));
  }
  return targets;
}

}  // namespace querist::cli
