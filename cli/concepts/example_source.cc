#include "querist/cli/concepts/example_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/model_file.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/spelling.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

bool is_row_called(const Example& row, const std::string& typed) {
  return row.name == typed || row.name == "row " + typed;
}

Table table_of_store(const std::string& path, const TableOptions& options) {
  if (options.label || options.positive || options.schema || !options.ignore.empty() ||
      options.layout != TableLayout()) {
    throw InputError(
        fmt::format("{} is an answer store, which has its own features and labels; "
                    "leave out --features, --label and the other options for tables",
                    path));
  }
  const StoreContents contents = read_answer_store(path);
  Table table{contents.header.schema, labelled_examples(contents)};
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (table.rows[i].name.empty()) table.rows[i].name = fmt::format("row {}", i + 1);
  }
  return table;
}

void keep_named_rows(Table& table, const std::vector<std::string>& lists) {
  std::vector<std::string> names;
  for (const Example& row : table.rows) names.push_back(row.name);
  std::vector<std::string> wanted;
  for (const std::string& list : lists) {
    const bool is_one_name = std::ranges::find(names, list) != names.end();
    for (const std::string& part : is_one_name ? std::vector{list} : trimmed_parts(list, ','))
      wanted.push_back(part);
  }
  for (const std::string& name : wanted) {
    if (std::ranges::none_of(table.rows, [&](const auto& r) { return is_row_called(r, name); })) {
      throw InputError(fmt::format("--rows: no row is called \"{}\"{}", printable(name),
                                   did_you_mean(name, names)));
    }
  }
  std::erase_if(table.rows, [&](const Example& row) {
    return std::ranges::none_of(wanted, [&](const auto& name) { return is_row_called(row, name); });
  });
}

}  // namespace

Option& ExampleSource::declare(Options& options) {
  Option& source =
      options.text("SOURCE", "", path_, "A table, an answer store, or a file of features");
  flags_.declare(options);
  options.texts("--rows", "NAME,...", row_lists_, "Use only the rows with these names or numbers");
  return source.required();
}

Table ExampleSource::every_row() const {
  TableOptions options = flags_.options();
  options.refuse_unread_labels = labels_ == Labels::kExpected;
  if (path_.empty()) {
    if (!options.schema) throw InputError("give a table, an answer store or a file of features");
    return {*options.schema};
  }
  if (looks_like_answer_store(path_)) return table_of_store(path_, options);
  if (model_format(extension_of(path_)) != nullptr) return {read_features(path_)};
  return load_table(path_, options);
}

Table ExampleSource::load() const {
  Table table = every_row();
  if (!row_lists_.empty()) keep_named_rows(table, row_lists_);
  const std::size_t unlabelled =
      std::erase_if(table.rows, [](const Example& row) { return row.label == Label::kUnknown; });
  if (unlabelled > 0)
    fmt::print(stderr, "Left out {} with no label.\n", counted(unlabelled, "row"));
  return table;
}

void declare_conjunctive_language(Options& options, Language& language) {
  const auto set = [&language](const std::string& typed) {
    language = language_named(typed).value_or(Language::kUnbiased);
    if (language != Language::kUnbiased) return;
    throw InputError(fmt::format("\"{}\" is not one of conjunctions, internal-disjunction", typed));
  };
  options
      .add("--language", "conjunctions|internal-disjunction",
           "Whether a condition allows one value (the default) or any set of values", set)
      .choices = {"conjunctions", "internal-disjunction"};
}

Conjunction concept_argument(const std::string& typed, const std::string& source,
                             const Table& table) {
  const auto row =
      std::ranges::find_if(table.rows, [&](const Example& r) { return is_row_called(r, typed); });
  if (row == table.rows.end() || find_feature(table.schema, typed)) {
    return parse_conjunction(typed, source, table.schema);
  }
  return generalised(Conjunction::nothing(), row->instance, table.schema, Language::kConjunctions);
}

}  // namespace querist::cli
