#include "querist/learner/session/store_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "querist/learner/session/store_cells.h"
#include "querist/logic/random.h"

namespace querist::store_tables {
namespace {

constexpr const char* kTablesOfRuns = R"(
CREATE TABLE settings (name TEXT, position INTEGER, value TEXT, PRIMARY KEY (name, position));
CREATE TABLE requests (question TEXT PRIMARY KEY, request_id TEXT) WITHOUT ROWID;
)";
constexpr const char* kTablesOfValues = R"(
CREATE TABLE features (
  position INTEGER PRIMARY KEY, name TEXT, kind TEXT, min INTEGER, max INTEGER, description TEXT);
CREATE TABLE feature_values (
  feature INTEGER, position INTEGER, name TEXT, PRIMARY KEY (feature, position));
CREATE TABLE examples (position INTEGER PRIMARY KEY, instance TEXT, label TEXT, name TEXT);
CREATE TABLE answers (
  id INTEGER PRIMARY KEY, time_ms INTEGER, hypothesis_size INTEGER, kind TEXT, source TEXT,
  instance TEXT, label TEXT, name TEXT, note TEXT, verdict TEXT, rule TEXT, digest TEXT,
  hypothesis TEXT, guarantee TEXT, giver TEXT, combination TEXT, checksum INTEGER,
  retracted INTEGER);
)";

/// The text columns of `answers`, in order. One that does not apply is empty.
enum Cell : std::uint8_t {
  kKind,
  kSource,
  kInstance,
  kLabel,
  kName,
  kNote,
  kVerdict,
  kRule,
  kDigest,
  kHypothesis,
  kGuarantee,
  kGiver,  // Format version 1 ends before this one.
  kCombination,
  kCells
};
using Cells = std::array<std::string, kCells>;
constexpr int kFirstCell = 3;

/// The verdict of a membership question whose label is only what the user takes a hang for.
constexpr std::string_view kTimedOut = "timed-out";
/// Format version 1 has nothing but the start of the note to tell those by.
constexpr std::string_view kTimeoutNoteOfVersion1 = "gave no answer in";

// SQLite checks the structure of a file, but would not notice a changed label.
std::int64_t checksum_of(const Answer& answer, std::span<const std::string> texts) {
  std::uint64_t sum = mix(static_cast<std::uint64_t>(answer.id), answer.hypothesis_size);
  sum = mix(sum, static_cast<std::uint64_t>(answer.time_ms));
  for (const std::string& text : texts) sum = mix_text(mix(sum, text.size()), text);
  return static_cast<std::int64_t>(sum);
}

Label read_label(std::string_view cell) {
  return cells::read_name(cell, {Label::kNegative, Label::kPositive, Label::kUnknown});
}

void read_example(const Cells& texts, const StoreView& view, Answer& answer) {
  std::optional<Instance> instance = view.instance_in(texts[kInstance]);
  if (!instance) {
    // It says nothing about declared values, but keeps its number.
    instance.emplace(std::vector(view.features().size(), kUnknownValue));
    answer.is_retracted = true;
  }
  answer.example = {std::move(*instance), read_label(texts[kLabel]), texts[kName], texts[kNote]};
}

Answer read_answer(const sqlite::Row& row, const StoreView& view, std::int64_t version) {
  const int count = version == 1 ? kGiver : kCells;
  Answer answer{.id = row.number(0),
                .hypothesis_size = static_cast<std::size_t>(row.number(2)),
                .time_ms = row.number(1),
                .is_retracted = row.number(kFirstCell + count + 1) != 0};
  Cells texts;
  for (int i = 0; i < count; ++i) texts[i] = row.text(kFirstCell + i);
  if (checksum_of(answer, std::span(texts).first(count)) != row.number(kFirstCell + count)) {
    throw cells::BadCell(fmt::format("answer {} does not match its checksum", answer.id));
  }
  answer.kind =
      cells::read_name(texts[kKind], {QuestionKind::kMembership, QuestionKind::kEquivalence,
                                      QuestionKind::kImplication, QuestionKind::kCombination});
  answer.source = texts[kSource];
  answer.giver = texts[kGiver];
  if (answer.kind == QuestionKind::kMembership) {
    answer.timed_out = version == 1 ? texts[kNote].starts_with(kTimeoutNoteOfVersion1)
                                    : texts[kVerdict] == kTimedOut;
    answer.outcome = Outcome::from_text(texts[kVerdict]);
    answer.timed_out = answer.timed_out || answer.outcome.kind == Outcome::Kind::kTimeout;
  } else {
    answer.verdict = cells::read_name(texts[kVerdict], {Verdict::kHolds, Verdict::kRefuted,
                                                        Verdict::kNoneFound, Verdict::kUnknown});
  }
  if (answer.kind == QuestionKind::kCombination) {
    answer.combination = cells::read_conjunction(texts[kCombination], view.features());
    if (!texts[kNote].empty())
      answer.put_as = cells::read_name(texts[kNote], {PutAs::kEach, PutAs::kRule});
  } else if (answer.kind == QuestionKind::kMembership || answer.verdict == Verdict::kRefuted) {
    read_example(texts, view, answer);
  }
  if (answer.kind == QuestionKind::kImplication) view.read_rule(texts[kRule], answer);
  if (answer.kind == QuestionKind::kEquivalence) answer.digest = cells::read_digest(texts[kDigest]);
  if (!texts[kHypothesis].empty()) view.read_hypothesis(texts[kHypothesis], answer);
  if (!texts[kGuarantee].empty()) answer.guarantee = cells::read_guarantee(texts[kGuarantee]);
  return answer;
}

std::vector<std::string> setting(sqlite::Database& database, std::string_view name) {
  std::vector<std::string> values;
  database.run("SELECT value FROM settings WHERE name = ? ORDER BY position", {name},
               [&](const sqlite::Row& row) { values.push_back(row.text(0)); });
  return values;
}

/// Grows with every new answer and every retraction.
std::string changes_so_far(sqlite::Database& database) {
  return std::to_string(database.number("SELECT count(*) + total(retracted) FROM answers"));
}

Schema read_schema(sqlite::Database& database) {
  Schema schema;
  database.run("SELECT * FROM features ORDER BY position", {}, [&](const sqlite::Row& row) {
    const auto kind = cells::read_name(row.text(2), {FeatureKind::kBoolean, FeatureKind::kNominal,
                                                     FeatureKind::kOrdinal, FeatureKind::kInteger});
    Feature feature{row.text(1), kind, {}, row.number(3), row.number(4), row.text(5)};
    database.run("SELECT name FROM feature_values WHERE feature = ? ORDER BY position",
                 {row.number(0)},
                 [&](const sqlite::Row& value) { feature.values.push_back(value.text(0)); });
    const auto last =
        kind == FeatureKind::kBoolean ? 1 : static_cast<Value>(feature.values.size()) - 1;
    if (kind != FeatureKind::kInteger && (feature.min != 0 || feature.max != last)) {
      throw cells::BadCell("a feature does not match its values");
    }
    schema.push_back(std::move(feature));
  });
  if (const auto problem = schema_problem(schema)) throw cells::BadCell(*problem);
  return schema;
}

void create_tables_of_values(sqlite::Database& database, const StoreHeader& header) {
  database.run_script(fmt::format("PRAGMA user_version = {}; {}", kFormatVersion, kTablesOfValues));
  const bool is_scaled = !header.declared.empty();
  if (is_scaled) set_attributes(database, header.schema);
  std::int64_t position = 0;
  for (const Feature& feature : is_scaled ? header.declared : header.schema) {
    database.run("INSERT INTO features VALUES (?, ?, ?, ?, ?, ?)",
                 {position, feature.name, name_of(feature.kind), feature.min, feature.max,
                  feature.description});
    std::int64_t value = 0;
    for (const std::string& name : feature.values) {
      database.run("INSERT INTO feature_values VALUES (?, ?, ?)", {position, value++, name});
    }
    ++position;
  }
}

}  // namespace

void create(sqlite::Database& database, const StoreHeader& header) {
  database.run_script(fmt::format("PRAGMA application_id = {}; {}", kApplicationId, kTablesOfRuns));
  create_tables_of_values(database, header);
  set(database, "concept_name", {header.concept_name});
  set_command(database, header);
}

void rewrite(sqlite::Database& database, const StoreContents& contents) {
  database.run_script(
      "DROP TABLE features; DROP TABLE feature_values; DROP TABLE examples; DROP TABLE answers");
  create_tables_of_values(database, contents.header);
  const StoreView view(contents.header);
  for (const Answer& answer : contents.answers) insert(database, answer, view);
  set_examples(database, contents.examples, view);
}

void set_attributes(sqlite::Database& database, const Schema& attributes) {
  std::vector<std::string> names;
  for (const Feature& attribute : attributes) names.push_back(attribute.name);
  set(database, "attributes", names);
}

StoreContents read(sqlite::Database& database, StoreView::Terms terms) {
  database.run("PRAGMA quick_check(1)", {}, [](const sqlite::Row& row) {
    if (row.text(0) != "ok") throw cells::BadCell("SQLite's check of its pages fails");
  });
  const auto single = [&](std::string_view name) {
    const auto values = setting(database, name);
    return values.empty() ? std::string() : values.front();
  };
  const StoreView view(read_schema(database), boolean_schema(setting(database, "attributes")),
                       terms);
  StoreContents contents{
      .header = {view.features(), single("concept_name"), setting(database, "oracles"),
                 single("directory"), setting(database, "command")},
      .absent_services = setting(database, "absent_services")};
  contents.header.is_of_first_release = single("command_version").empty();
  if (view.shows_attributes()) {
    contents.header.declared = std::exchange(contents.header.schema, view.attributes());
  }
  const std::int64_t version = database.number("PRAGMA user_version");
  database.run("SELECT * FROM answers ORDER BY id", {}, [&](const sqlite::Row& row) {
    contents.answers.push_back(read_answer(row, view, version));
    if (contents.answers.back().id != std::ssize(contents.answers)) {
      throw cells::BadCell(fmt::format("answer {} is missing", contents.answers.size()));
    }
  });
  contents.given_until = std::clamp<std::int64_t>(
      database.number("SELECT value FROM settings WHERE name = 'given_until'"), 0,
      std::ssize(contents.answers));
  database.run("SELECT * FROM examples ORDER BY position", {}, [&](const sqlite::Row& row) {
    if (auto instance = view.instance_in(row.text(1))) {
      contents.examples.push_back({std::move(*instance), read_label(row.text(2)), row.text(3)});
    }
  });
  for (const std::string& rule : setting(database, "background")) {
    contents.background.push_back(cells::read_rule(rule, view.attributes()));
  }
  if (const std::string cell = single("background_constraints"); !cell.empty()) {
    contents.background_constraints = cells::read_constraints(cell, view.features());
  }
  view.translate_background(contents);
  contents.dialogue = setting(database, "dialogue");
  const auto result = setting(database, "result");
  if (result.size() == 2 && result[0] == changes_so_far(database)) contents.result = result[1];
  return contents;
}

void insert(sqlite::Database& database, const Answer& answer, const StoreView& view) {
  Cells texts{std::string(name_of(answer.kind)), answer.source};
  texts[kGiver] = answer.giver;
  if (answer.example) {
    texts[kInstance] = view.cell_of(answer.example->instance);
    texts[kLabel] = name_of(answer.example->label);
    texts[kName] = answer.example->name;
    texts[kNote] = answer.example->note;
  }
  if (answer.kind != QuestionKind::kMembership) texts[kVerdict] = name_of(answer.verdict);
  if (answer.kind == QuestionKind::kEquivalence) texts[kDigest] = cells::write(answer.digest);
  if (answer.rule) texts[kRule] = cells::write(*answer.rule);
  if (answer.timed_out) texts[kVerdict] = kTimedOut;
  if (answer.outcome != Outcome()) texts[kVerdict] = to_text(answer.outcome);
  if (answer.combination) texts[kCombination] = cells::write(*answer.combination);
  if (answer.put_as != PutAs::kSome) texts[kNote] = name_of(answer.put_as);
  texts[kHypothesis] = view.hypothesis_cell_of(answer);
  if (answer.guarantee) texts[kGuarantee] = cells::write(*answer.guarantee);
  database.run(
      "INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {answer.id, answer.time_ms, static_cast<std::int64_t>(answer.hypothesis_size), texts[kKind],
       texts[kSource], texts[kInstance], texts[kLabel], texts[kName], texts[kNote], texts[kVerdict],
       texts[kRule], texts[kDigest], texts[kHypothesis], texts[kGuarantee], texts[kGiver],
       texts[kCombination], checksum_of(answer, texts), std::int64_t{answer.is_retracted ? 1 : 0}});
}

void set(sqlite::Database& database, std::string_view name,
         const std::vector<std::string>& values) {
  database.run("DELETE FROM settings WHERE name = ?", {name});
  std::int64_t position = 0;
  for (const std::string& value : values) {
    database.run("INSERT INTO settings VALUES (?, ?, ?)", {name, position++, value});
  }
}

void set_command(sqlite::Database& database, const StoreHeader& header) {
  set(database, "directory", {header.directory});
  set(database, "command", header.command);
  set(database, "command_version",
      header.is_of_first_release ? std::vector<std::string>() : std::vector<std::string>{"2"});
}

void set_result(sqlite::Database& database, const std::string& json) {
  set(database, "result", {changes_so_far(database), json});
}

void set_examples(sqlite::Database& database, const std::vector<Example>& examples,
                  const StoreView& view) {
  database.run("DELETE FROM examples");
  for (const Example& example : examples) {
    database.run("INSERT INTO examples VALUES (NULL, ?, ?, ?)",
                 {view.cell_of(example.instance), name_of(example.label), example.name});
  }
}

}  // namespace querist::store_tables
