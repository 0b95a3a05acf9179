#include "querist/cli/learn/starting_knowledge.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "querist/cli/oracles/features_option.h"
#include "querist/cli/table_options.h"
#include "querist/formats/exchange.h"
#include "querist/formats/model_file.h"
#include "querist/formats/result_file.h"
#include "querist/learner/scaling/rule_setup.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/scaling.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

/// Reads a table over `options.schema`, which lists the attributes of `declared` if there are any.
Table load_over(const std::string& path, TableOptions options, const Schema& declared,
                std::size_t copies = 1) {
  if (declared.empty()) return load_lean_table(path, options, copies).table;
  // This also refuses a misspelt value, which as attributes would pass for its feature's first one.
  const auto has_declared_columns = [&] {
    const Warnings given_later;
    TableOptions trial = options;
    trial.schema = declared;
    trial.allow_missing_columns = true;
    return read_packed_table(path, trial).has_all_features();
  };
  if (!has_declared_columns()) return load_lean_table(path, options, copies).table;
  const Scaling scaling = Scaling::named(declared, *options.schema);
  options.schema = declared;
  return {scaling.attributes(), scaling.encode(load_lean_table(path, options, copies).table.rows)};
}

/// The first table's features, with the further names and whole numbers that the others have.
Schema features_of_all(const std::vector<std::string>& paths, const TableOptions& options) {
  const Warnings given_later;
  Schema all = read_packed_table(paths.front(), options).schema();
  for (const std::string& path : std::span(paths).subspan(1)) {
    const PackedTable table = read_packed_table(path, options);
    for (const Feature& other : table.schema()) {
      const std::optional<std::size_t> place = find_feature(all, other.name);
      if (!place || all[*place].kind != other.kind || other.kind == FeatureKind::kOrdinal) continue;
      Feature& feature = all[*place];
      for (const std::string& value : other.values) {
        if (std::ranges::count(feature.values, value) == 0) feature.values.push_back(value);
      }
      feature.min = std::min(feature.min, other.min);
      feature.max =
          std::max<Value>(std::max(feature.max, other.max),
                          feature.values.empty() ? feature.max : std::ssize(feature.values) - 1);
    }
  }
  return all;
}

bool is_table_oracle(const std::optional<Oracle>& oracle) {
  return oracle && (is_table_file(oracle->name) || !oracle->description.pool.empty());
}

bool has_rules(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == ".json") return form_of(read_result(path)) == Form::kRules;
  if (model_format(extension) != nullptr) return extension == ".horn";
  return !is_pict_file(path) || !has_pict_constraint(read_text(path));
}

/// What the last run on a store knew at its start, over `schema`.
StoreContents start_of_store(const std::string& path, const Schema& schema) {
  StoreContents stored = read_answer_store(path, schema);
  if (const auto difference = schema_difference(stored.header.schema, path, schema, "this run")) {
    throw InputError("the store is about other features: " + *difference);
  }
  return stored;
}

Table examples_in(const std::string& path, const TableOptions& options, const Schema& declared,
                  std::size_t copies) {
  if (!options.schema || !looks_like_answer_store(path))
    return load_over(path, options, declared, copies);
  return {*options.schema, start_of_store(path, *options.schema).examples};
}

void read_background(const std::string& path, bool learns_rules, SessionSetup& setup) {
  if (looks_like_answer_store(path)) {
    StoreContents stored = start_of_store(path, setup.schema);
    if (!stored.background.empty()) setup.background = std::move(stored.background);
    setup.background_constraints = std::move(stored.background_constraints);
    return;
  }
  if (!is_boolean(setup.schema) || !has_rules(path)) {
    const Schema& features = declared_features(setup);
    add_background(setup, forbidden_by(read_constraints(path, features).constraints));
    return;
  }
  // As they are: over a table's attributes, rules say more than the values that they forbid.
  const HornTheory rules = read_horn(path, setup.schema);
  setup.background.insert(setup.background.end(), rules.begin(), rules.end());
  if (!learns_rules)
    setup.background_constraints = constraints_of(rules, setup.schema, setup.schema);
}

}  // namespace

void StartingKnowledge::declare(Options& options) {
  options.group("Known at the start");
  options
      .texts(
          "--examples", "TABLE", examples_,
          "Answers that are known already; with no oracle, learn from these alone. May be repeated")
      .path();
  options.flag("--allow-missing", allows_missing_,
               "A feature with no column in --examples is unknown in every row");
  options
      .text("--background", "FILE", background_,
            "What is known to hold: constraints, rules, a concept or a result")
      .path();
  options.text("--pool", "TABLE", pool_, "Ask only about these rows").path();
}

Schema StartingKnowledge::read_store(const std::string& path, bool learns_rules,
                                     SessionSetup& setup) const {
  StoreContents stored = learns_rules ? read_answer_store(path) : read_declared_answers(path);
  setup.declared = stored.header.declared;
  setup.given_answers = std::move(stored.answers);
  if (setup.concept_name.empty()) setup.concept_name = stored.header.concept_name;
  if (examples_.empty()) setup.examples = std::move(stored.examples);
  if (!background_) {
    setup.background = std::move(stored.background);
    setup.background_constraints = std::move(stored.background_constraints);
  }
  return stored.header.schema;
}

void StartingKnowledge::read(const OracleSpec& flags, bool learns_rules,
                             const std::optional<std::string>& store_path,
                             SessionSetup& setup) const {
  // A table's features have just the values in its rows, and another table may well have others.
  const bool has_table = is_table_oracle(setup.membership) || is_table_oracle(setup.equivalence);
  if ((flags.label || flags.positive || !flags.ignore.empty() || flags.layout != TableLayout()) &&
      examples_.empty() && !pool_ && !has_table) {
    throw InputError(
        "--label, --positive, --ignore, --no-header and their like say how to read a table, and "
        "this run has none");
  }
  std::optional<Schema> schema;
  if (setup.membership || setup.equivalence) {
    schema = setup.schema;
  } else if (store_path && looks_like_answer_store(*store_path)) {
    schema = read_store(*store_path, learns_rules, setup);
  } else if (examples_.empty()) {
    throw InputError(
        "there is nothing to learn from: name an oracle with --oracle or after --, or give "
        "--examples");
  } else if (flags.features_path) {
    schema = features_in(*flags.features_path);
  }

  const Schema declared = has_table ? Schema() : setup.declared;
  TableOptions reading{.label = flags.label,
                       .positive = flags.positive,
                       .ignore = flags.ignore,
                       .schema = schema,
                       .allow_missing_columns = allows_missing_,
                       .refuse_unread_labels = true,
                       .layout = flags.layout};
  if (flags.features_path && !examples_.empty())
    reading.other_names = other_names_in(*flags.features_path);
  if (!schema && examples_.size() > 1) reading.schema = features_of_all(examples_, reading);
  for (const std::string& path : examples_) {
    Table table = examples_in(path, reading, declared, copies_);
    schema = std::move(table.schema);
    std::erase_if(table.rows, [](const Example& row) { return row.label == Label::kUnknown; });
    std::ranges::move(table.rows, std::back_inserter(setup.examples));
  }
  setup.schema = std::move(*schema);
  if (learns_rules && !is_boolean(setup.schema)) scale_for_rules(setup);
  if (background_) read_background(*background_, learns_rules, setup);
  if (pool_) {
    TableOptions options{.schema = setup.schema};
    if (examples_.empty() && !has_table) {
      options.ignore = flags.ignore;
      options.layout = flags.layout;
    }
    setup.pool = load_over(*pool_, options, has_table ? Schema() : setup.declared).rows;
    if (setup.pool.empty()) throw InputError(fmt::format("{}: the pool has no rows", *pool_));
    for (Example& row : setup.pool) row.label = Label::kUnknown;
  }
}

}  // namespace querist::cli
