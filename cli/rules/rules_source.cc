#include "querist/cli/rules/rules_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/cli/stored_result.h"
#include "querist/cli/table_options.h"
#include "querist/formats/dimacs.h"
#include "querist/formats/exchange.h"
#include "querist/formats/model_file.h"
#include "querist/formats/result_file.h"
#include "querist/formats/whole_list.h"
#include "querist/logic/constraints/ordered_numbers.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {

namespace {

bool has_clauses(const std::string& path) {
  return is_dimacs_path(path) ||
         (is_table_file(path) && !is_table_path(path) && looks_like_dimacs(read_bytes(path)));
}

ConstraintsFile written_rules(const std::string& path) {
  if (!is_table_file(path) || has_clauses(path)) return read_constraints(path);
  Table table = load_table(path, {});
  if (table.schema.size() == 1 && !is_table_path(path)) {
    fail_at(path, 0,
            "this may be a list of features or a table of one column; end its name in .features or "
            ".csv");
  }
  for (std::size_t i = 0; i < table.schema.size(); ++i) {
    const std::string& name = table.schema[i].name;
    const auto says_no = [&](const Example& row) { return row.instance[i] == 0; };
    if (table.schema[i].kind == FeatureKind::kBoolean && std::ranges::any_of(table.rows, says_no) &&
        is_one_of(name, {"label", "valid", "works", "ok"})) {
      fail_at(path, 0,
              fmt::format("as rules, a table lists all that is valid, but the column {0} has noes; "
                          "take those rows out, or learn from them with `querist learn "
                          "constraints --examples TABLE --label {0}`",
                          name));
    }
  }
  return constraints_of_whole_list(std::move(table), path);
}

}  // namespace

void declare_rules(Options& options, std::string& path) {
  options
      .text("RULES", "", path,
            "A result (.json), an answer store, a target (.constraints, .features, .horn, "
            ".concept, .dimacs, .cnf, .pict), or a table of all that is valid")
      .required();
}

std::optional<Result> result_in(const std::string& path) {
  if (looks_like_answer_store(path)) return result_of_store(path);
  return format_extension_of(path) == ".json" ? std::optional(read_result(path)) : std::nullopt;
}

LoadedRules load_rules(const std::string& path) {
  LoadedRules rules{.result = result_in(path)};
  if (looks_like_answer_store(path)) {
    rules.store = path;
  } else if (rules.result && own_store_of(*rules.result)) {
    rules.store = rules.result->store;
  }
  rules.file = rules.result ? as_constraints_file(*rules.result) : written_rules(path);
  if (!rules.result) rules.file.schema = with_numbers_ordered(rules.file.schema);
  return rules;
}

LoadedRules load_sound_rules(const std::string& path) {
  LoadedRules rules = load_rules(path);
  if (rules.result && rules.result->status == Status::kInconsistent) {
    fail_at(
        path, 0,
        "no rules of its learner's kind fit the answers of this run, so there are none to go by");
  }
  return rules;
}

LoadedRules load_rules_to_sample(const std::string& path) {
  if (!has_clauses(path)) return load_sound_rules(path);
  return {as_constraints_file(read_sampled_dimacs(path))};
}

void mention_caveat(const LoadedRules& rules) {
  if (!rules.result || rules.result->status == Status::kExact) return;
  fmt::print(stderr, "These rules are not proved: the run that learned them ended as \"{}\".\n",
             name_of(rules.result->status));
}

}  // namespace querist::cli
