#include "querist/learner/session/store_following.h"

#include <algorithm>

#include "querist/learner/session/store_tables.h"

namespace querist::store_tables {
namespace {

/// `rule`, which is about the attributes `from`, if `to` has all that it names.
std::optional<Rule> rule_by_name(const Rule& rule, const Schema& from, const Schema& to) {
  if (!is_boolean(to)) return std::nullopt;
  Rule moved{AttributeSet(to.size()), AttributeSet(to.size()), rule.impossible};
  const auto move_all = [&](const AttributeSet& attributes, AttributeSet& into) {
    for (const std::size_t attribute : attributes) {
      const auto place = find_feature(to, from[attribute].name);
      if (!place) return false;
      into.insert(*place);
    }
    return true;
  };
  if (!move_all(rule.premise, moved.premise) || !move_all(rule.conclusion, moved.conclusion))
    return std::nullopt;
  return moved;
}

/// Moves to `carried` the answers of one store that fit `run`, and returns a store of the others.
StoreContents sort_answers(sqlite::Database& database, const StoreHeader& run,
                           const CarrierFor& carrier_for, std::vector<Answer>& carried) {
  const StoreContents declared = read(database, StoreView::Terms::kDeclared);
  StoreContents rest = read(database, StoreView::Terms::kAttributes);
  const Carrier carry = carrier_for(declared.header);
  std::erase_if(rest.answers, [&](const Answer& stored) {
    Answer answer = declared.answers[static_cast<std::size_t>(stored.id - 1)];
    if (answer.is_retracted || (answer.kind == QuestionKind::kEquivalence && !answer.example))
      return false;
    // Of a refuted hypothesis, the counterexample is all that is left.
    if (answer.kind == QuestionKind::kEquivalence) answer.kind = QuestionKind::kMembership;
    answer.hypothesis.reset();
    if (stored.rule) {
      answer.rule = rule_by_name(*stored.rule, rest.header.schema, run.schema);
      if (!answer.rule) return false;
    }
    if (!carry(answer)) return false;
    carried.push_back(std::move(answer));
    return true;
  });
  return rest;
}

void renumber(std::vector<Answer>& answers) {
  std::int64_t id = 0;
  for (Answer& answer : answers) answer.id = ++id;
}

void shelve(sqlite::Database& database, StoreContents& contents) {
  sqlite::Database shelved = sqlite::Database::in_memory("");
  create(shelved, contents.header);
  set(shelved, "oracles", contents.header.oracles);
  renumber(contents.answers);
  rewrite(shelved, contents);
  database.run("INSERT INTO shelf VALUES (CAST(? AS BLOB))", {shelved.bytes()});
}

}  // namespace

std::optional<Following> follow(sqlite::Database& database, const StoreHeader& run,
                                const CarrierFor& carrier_for, bool needs_an_answer) {
  StoreContents now{.header = {.schema = declared_features(run)}};
  std::vector<StoreContents> rests;
  if (database.number("SELECT count(*) FROM sqlite_schema WHERE name = 'shelf'") > 0) {
    database.run("SELECT store FROM shelf ORDER BY rowid", {}, [&](const sqlite::Row& row) {
      sqlite::Database shelved = sqlite::Database::in_memory(row.text(0));
      rests.push_back(sort_answers(shelved, run, carrier_for, now.answers));
    });
  }
  rests.push_back(sort_answers(database, run, carrier_for, now.answers));
  if (needs_an_answer && now.answers.empty()) return std::nullopt;

  Following following{.kept = now.answers.size()};
  database.run_script(
      "DROP TABLE IF EXISTS shelf; CREATE TABLE shelf (store BLOB); DELETE FROM requests");
  for (StoreContents& rest : rests) {
    following.shelved +=
        static_cast<std::size_t>(std::ranges::count(rest.answers, false, &Answer::is_retracted));
    if (!rest.answers.empty()) shelve(database, rest);
  }
  std::ranges::stable_sort(now.answers, {}, &Answer::time_ms);
  renumber(now.answers);
  rewrite(database, now);
  set_attributes(database, run.declared.empty() ? Schema() : run.schema);
  set(database, "oracles", run.oracles);
  set(database, "given_until", {std::to_string(now.answers.size())});
  for (const char* list : {"result", "dialogue", "background", "background_constraints"}) {
    set(database, list, {});
  }
  set_command(database, run);
  return following;
}

}  // namespace querist::store_tables
