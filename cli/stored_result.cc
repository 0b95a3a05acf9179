#include "querist/cli/stored_result.h"

#include <utility>

#include "querist/cli/learn/learners.h"
#include "querist/cli/stored_command.h"
#include "querist/formats/result_file.h"
#include "querist/learner/session/session.h"
#include "querist/system/file.h"

namespace querist::cli {

Result result_of_answers(const StoreContents& store, std::size_t count) {
  SessionSetup setup{.schema = store.header.schema,
                     .declared = store.header.declared,
                     .concept_name = store.header.concept_name,
                     .examples = store.examples,
                     .background = store.background,
                     .background_constraints = store.background_constraints,
                     .given_answers = {store.answers.begin(),
                                       store.answers.begin() + static_cast<std::ptrdiff_t>(count)}};
  apply_stored_learner(command_in(store.header), setup);
  return Session(std::move(setup)).run();
}

Result result_of_store(const std::string& path) {
  StoreContents store = read_answer_store(path);
  if (!store.warning.empty()) warn_at(path, 0, store.warning);
  if (!store.result.empty()) return parse_result(store.result, path);
  if (stored_learner(store.header.command).form != Form::kRules)
    store = read_declared_answers(path);
  Result result = result_of_answers(store, store.answers.size());
  result.notes.emplace_back(
      "The run did not end with these answers, so this is what they alone imply; `querist resume` "
      "carries on.");
  return result;
}

std::optional<StoreContents> own_store_of(const Result& result) {
  if (!looks_like_answer_store(result.store)) return std::nullopt;
  StoreContents store = read_answer_store(result.store, result.schema);
  if (store.result.empty()) return std::nullopt;
  const Result last = parse_result(store.result, result.store);
  const bool is_same_run = last.findings == result.findings && last.schema == result.schema &&
                           last.seed == result.seed && last.queries.total == result.queries.total;
  return is_same_run ? std::optional(std::move(store)) : std::nullopt;
}

}  // namespace querist::cli
