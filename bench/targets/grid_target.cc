#include "querist/bench/targets/grid_target.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <span>

#include "querist/bench/targets/target_family.h"
#include "querist/formats/model_file.h"
#include "querist/formats/table_file.h"
#include "querist/logic/basis/basis_of_rows.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/scaling.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

using ParameterValues = std::vector<std::pair<std::string, std::vector<std::uint64_t>>>;

KnownTarget rules_of_table(const std::string& path, const Table& table) {
  constexpr std::size_t kMostRules = 100'000;
  const Table boolean = scaled(table);
  RowBasis basis = basis_of_rows(boolean.schema.size(), true_attributes_of(boolean.rows),
                                 {.max_rules = kMostRules});
  if (basis.truncated) {
    fail_at(path, 0,
            fmt::format("its rows obey more than {} rules, which is too many for a target; "
                        "to learn one of its columns, add :label=COLUMN",
                        kMostRules));
  }
  return target_of(boolean.schema, std::move(basis.rules));
}

/// `part` is an option of `querist learn` for reading a table, without its dashes.
void set_table_option(const std::string& part, TableOptions& options) {
  const auto value_of = [&](std::string_view name) {
    return part.starts_with(name) ? std::optional(part.substr(name.size())) : std::nullopt;
  };
  if (const auto label = value_of("label=")) {
    options.label = label;
  } else if (const auto positive = value_of("positive=")) {
    options.positive = positive;
  } else if (const auto ignored = value_of("ignore=")) {
    options.ignore.push_back(*ignored);
  } else if (const auto nominal = value_of("nominal=")) {
    options.layout.nominal.push_back(*nominal);
  } else if (const auto ordered = value_of("ordered=")) {
    options.layout.ordered.push_back(*ordered);
  } else if (const auto sheet = value_of("sheet=")) {
    options.layout.sheet = sheet;
  } else if (part == "no-header" || part == "pairs") {
    (part == "pairs" ? options.layout.pairs : options.layout.no_header) = true;
  } else {
    throw InputError(fmt::format(
        "a table takes :label=COLUMN, :positive=VALUE, :ignore=COLUMN, :nominal=COLUMN, "
        ":ordered=COLUMN, :sheet=NAME, :no-header and :pairs, and not {}",
        shown(part)));
  }
}

KnownTarget table_target(const std::string& path, std::span<const std::string> parts) {
  TableOptions options;
  std::vector<std::string> flags;
  for (const std::string& part : parts) {
    set_table_option(part, options);
    flags.push_back("--" + part);
  }
  Table table = read_table(path, options).table;
  if (!options.label) return rules_of_table(path, table);
  std::erase_if(table.rows, [](const Example& row) { return row.label == Label::kUnknown; });
  if (table.rows.empty()) fail_at(path, 0, "no row has a label");
  return {.schema = std::move(table.schema),
          .rows = std::move(table.rows),
          .path = std::filesystem::absolute(path).string(),
          .flags = std::move(flags)};
}

KnownTarget target_in_file(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension.empty()) {
    std::vector<std::string_view> names;
    for (const TargetFamily& family : target_families()) names.push_back(family.name);
    throw InputError(fmt::format("\"{}\" is neither a target file nor one of the families {}", path,
                                 fmt::join(names, ", ")));
  }
  const Model model = read_model(path);
  if (auto file = hypothesis_in(model))
    return target_of(std::move(file->schema), std::move(file->hypothesis));
  const ConstraintsFile file = as_constraints_file(model);
  KnownTarget target{.schema = file.schema, .constraints = forbidden_by(file.constraints)};
  if (const ModelFormat* format = model_format(extension); format == nullptr || format->is_target)
    target.path = std::filesystem::absolute(path).string();
  return target;
}

GridTarget file_target(const std::string& text, std::span<const std::string> parts) {
  if (!is_table_file(parts.front())) parts = {&text, 1};  // Any colon is part of the path.
  const auto target = std::make_shared<KnownTarget>(
      is_table_file(parts.front()) ? table_target(parts.front(), parts.subspan(1))
                                   : target_in_file(text));
  return {.family = text, .make = [target](std::uint64_t /*seed*/) { return *target; }};
}

std::uint64_t parameter_value(const std::string& text) {
  const auto value = number_in<std::uint64_t>(text);
  if (value && *value <= limits::kRules) return *value;
  throw InputError(
      fmt::format("{} is not a whole number from 0 to {}", shown(text), limits::kRules));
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
      given.back().second.push_back(parameter_value(value));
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
  if (family == target_families().end()) return {file_target(text, parts)};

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
        member.family, axis, member.parameters.at(axis),
        [member, family](std::uint64_t seed) { return family->generate(member, seed); }};
    for (const auto& [name, value] : member.parameters) {
      if (name != axis) target.family += fmt::format(":{}={}", name, value);
    }
    target.make(0);  // Refuses parameters that describe no target.
    targets.push_back(std::move(target));
  }
  return targets;
}

}  // namespace querist
