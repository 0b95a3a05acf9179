#include "querist/cli/oracles/oracle_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "querist/cli/command.h"
#include "querist/cli/table_options.h"

namespace querist::cli {
namespace {

constexpr std::uint64_t kMostJobs = 1024;
/// Hands the options of any kind on to the oracle behind it.
constexpr std::string_view kWrapperPrefix = "sample:";

std::vector<const Option*> rows_from(const Options& options, std::size_t first) {
  std::vector<const Option*> rows;
  for (std::size_t i = first; i < options.rows().size(); ++i) rows.push_back(&options.rows()[i]);
  return rows;
}

}  // namespace

void OracleOptions::declare(Options& options) {
  const std::size_t first = options.rows().size();
  options.program(shared_.program);
  options.group("Features and tables");
  options
      .text("--features", "FILE", shared_.features_path,
            "The features, where the oracle does not bring its own")
      .path();
  options.text("--label", "COLUMN", shared_.label,
               "The column that holds a table's labels; without it every row is a yes");
  options.text("--positive", "VALUE", shared_.positive, "The label that counts as a yes");
  options.texts("--ignore", "COLUMN", shared_.ignore, "Leave this column out; may be repeated");
  declare_layout(options, shared_.layout);
  options.text("--concept-name", "TEXT", shared_.concept_name,
               "What a yes is, such as \"a dolphin\"");
  options.group("Any oracle");
  options.count("--seed", shared_.seed, "The same seed gives the same questions (default 0)");
  options.count("--jobs", shared_.jobs, "Questions in flight at once (default 1)", 1, kMostJobs);
  options.seconds("--timeout", shared_.timeout, "The deadline of one question, such as 30s");
  shared_rows_ = rows_from(options, first);

  for (const OracleKindInfo& info : registered<OracleKindInfo>()) {
    const std::size_t first_own = options.rows().size();
    std::unique_ptr<OracleKind> kind = info.make();
    kind->declare(options);
    kinds_.push_back({std::move(kind), rows_from(options, first_own)});
  }
}

OracleSpec OracleOptions::spec(const std::string& name) const {
  OracleSpec spec = shared_;
  spec.name = name;
  if (!name.empty()) spec.program.clear();
  return spec;
}

OracleKind& OracleOptions::kind_of(const OracleSpec& spec) const {
  for (const DeclaredKind& declared : kinds_) {
    if (declared.kind->matches(spec)) return *declared.kind;
  }
  std::vector<std::string> forms;
  for (const OracleKindInfo& info : registered<OracleKindInfo>()) forms.push_back(info.forms);
  throw InputError(fmt::format("\"{}\" is not an oracle. An oracle is {}", spec.name,
                               fmt::join(forms, "; or ")));
}

void OracleOptions::refuse_idle_options(const std::vector<OracleSpec>& specs) const {
  std::vector<const Option*> in_use;
  for (const OracleSpec& spec : specs) {
    const OracleKind& kind = kind_of(spec);
    if (spec.name.starts_with(kWrapperPrefix)) return;
    for (const DeclaredKind& declared : kinds_) {
      if (declared.kind.get() != &kind) continue;
      in_use.insert(in_use.end(), declared.rows.begin(), declared.rows.end());
    }
  }
  for (const DeclaredKind& declared : kinds_) {
    for (const Option* row : declared.rows) {
      if (row->given.empty() || std::ranges::count(in_use, row) > 0) continue;
      throw InputError(
          fmt::format("{} belongs under \"{}\" in the help, and this run has no such oracle",
                      row->name, row->group));
    }
  }
}

std::vector<std::string> OracleOptions::serve_arguments(const OracleSpec& spec) const {
  std::vector<std::string> arguments;
  if (!spec.name.empty()) arguments.push_back(spec.name);
  for (const Option* row : shared_rows_) row->append_given(arguments);
  for (const DeclaredKind& declared : kinds_) {
    if (!declared.kind->is_local()) continue;
    for (const Option* row : declared.rows) row->append_given(arguments);
  }
  for (std::string& each : kind_of(spec).child_arguments()) arguments.push_back(std::move(each));
  if (!spec.program.empty()) arguments.emplace_back("--");
  arguments.insert(arguments.end(), spec.program.begin(), spec.program.end());
  return arguments;
}

}  // namespace querist::cli
