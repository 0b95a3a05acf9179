#include "querist/cli/learn/starting_knowledge.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/cli/table_options.h"
#include "querist/formats/notation_files.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/scaling.h"

namespace querist::cli {

void StartingKnowledge::declare(Options& options) {
  options.group("Known at the start");
  options
      .text("--examples", "TABLE", examples_,
            "Answers that are known already; with no oracle, learn from these alone")
      .path();
  options.flag("--allow-missing", allows_missing_,
               "A feature with no column in --examples is unknown in every row");
  options.text("--background", "FILE", background_, "Rules that are known to hold").path();
  options.text("--pool", "TABLE", pool_, "Ask only about these rows").path();
}

void StartingKnowledge::read(const OracleSpec& flags, bool learns_rules,
                             const std::optional<std::string>& store_path,
                             SessionSetup& setup) const {
  const auto is_table = [](const std::optional<Oracle>& oracle) {
    return oracle && (is_table_path(oracle->name) || !oracle->description.pool.empty());
  };
  if ((flags.label || flags.positive || !flags.ignore.empty()) && !examples_ && !pool_ &&
      !is_table(setup.membership) && !is_table(setup.equivalence)) {
    throw InputError(
        "--label, --positive and --ignore say how to read a table, and this run has none");
  }
  std::optional<Schema> schema;
  if (setup.membership || setup.equivalence) {
    schema = setup.schema;
  } else if (store_path && looks_like_answer_store(*store_path)) {
    StoreContents stored = read_answer_store(*store_path);
    schema = stored.header.schema;
    setup.given_answers = std::move(stored.answers);
    if (setup.concept_name.empty()) setup.concept_name = stored.header.concept_name;
    if (!examples_) setup.examples = std::move(stored.examples);
    if (!background_) setup.background = std::move(stored.background);
  } else if (!examples_) {
    throw InputError(
        "there is nothing to learn from: name an oracle with --oracle or after --, or give "
        "--examples");
  } else if (flags.features_path) {
    schema = read_features(*flags.features_path);
  }

  if (examples_) {
    Table table = load_table(*examples_, {.label = flags.label,
                                          .positive = flags.positive,
                                          .ignore = flags.ignore,
                                          .schema = schema,
                                          .allow_missing_columns = allows_missing_,
                                          .refuse_unread_labels = true});
    if (learns_rules && !is_boolean(table.schema)) table = scaled(table);
    schema = std::move(table.schema);
    std::erase_if(table.rows, [](const Example& row) { return row.label == Label::kUnknown; });
    setup.examples = std::move(table.rows);
  }
  setup.schema = std::move(*schema);
  if (learns_rules && !is_boolean(setup.schema)) {
    throw InputError(
        "rules are about Boolean attributes, but these answers are about other features");
  }
  if (background_) {
    const HornTheory rules = read_horn(*background_, setup.schema);
    setup.background.insert(setup.background.end(), rules.begin(), rules.end());
  }
  if (pool_) {
    setup.pool = load_table(*pool_, {.schema = setup.schema}).rows;
    if (setup.pool.empty()) throw InputError(fmt::format("{}: the pool has no rows", *pool_));
    for (Example& row : setup.pool) row.label = Label::kUnknown;
  }
}

}  // namespace querist::cli
