#include "querist/cli/rules/rules_source.h"

#include <fmt/core.h>

#include "querist/cli/stored_result.h"
#include "querist/formats/exchange.h"
#include "querist/formats/file.h"
#include "querist/formats/result_file.h"
#include "querist/logic/constraints/ordered_numbers.h"

namespace querist::cli {

void declare_rules(Options& options, std::string& path) {
  options
      .text("RULES", "", path,
            "A result (.json), an answer store, or a target (.constraints, .features, .horn, "
            ".concept, .dimacs, .cnf, .pict)")
      .required();
}

LoadedRules load_rules(const std::string& path) {
  LoadedRules rules;
  if (looks_like_answer_store(path)) {
    rules.result = result_of_store(path);
    rules.store = path;
  } else if (format_extension_of(path) == ".json") {
    rules.result = read_result(path);
    if (own_store_of(*rules.result)) rules.store = rules.result->store;
  }
  rules.file = rules.result ? as_constraints_file(*rules.result) : read_constraints(path);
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

void mention_caveat(const LoadedRules& rules) {
  if (!rules.result || rules.result->status == Status::kExact) return;
  fmt::print(stderr, "These rules are not proved: the run that learned them ended as \"{}\".\n",
             name_of(rules.result->status));
}

}  // namespace querist::cli
