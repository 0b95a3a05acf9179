#include "querist/learner/session/answer_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <random>

namespace querist {
namespace {

std::int64_t now_in_milliseconds() {
  const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_1970).count();
}

template <typename Index, typename Question>
AnswerLog::Ids ids_in(const Index& index, const Question& question) {
  const auto found = index.find(question);
  return found == index.end() ? AnswerLog::Ids() : found->second;
}

}  // namespace

AnswerLog::AnswerLog(const std::vector<Answer>& answers) {
  std::random_device entropy;
  request_prefix_ = fmt::format("{:08x}{:08x}{:08x}", entropy(), entropy(), entropy());
  for (const Answer& answer : answers) add(answer);
  given_until_ = last_id();
}

AnswerLog::AnswerLog(AnswerStore& store) : AnswerLog(store.contents().answers) {
  store_ = &store;
  given_until_ = store.contents().given_until;
}

AnswerLog::Ids AnswerLog::on(const Instance& instance) const {
  return ids_in(by_instance_, instance);
}

AnswerLog::Ids AnswerLog::on(const Rule& rule) const { return ids_in(by_rule_, rule); }

AnswerLog::Ids AnswerLog::on_question_of(const Answer& blank) const {
  if (blank.combination)
    return ids_in(by_combination_, std::pair(*blank.combination, blank.put_as));
  return blank.rule ? on(*blank.rule) : ids_in(by_digest_, blank.digest);
}

Tally AnswerLog::tally(const Instance& instance) const {
  Tally tally;
  for (const std::int64_t id : on(instance)) {
    const Label label = at(id).example->label;
    ++(label == Label::kUnknown ? tally.unknown
                                : (label == Label::kPositive ? tally.yes : tally.no));
  }
  return tally;
}

bool AnswerLog::is_first_on_its_instance(const Answer& answer) const {
  return answer.kind == QuestionKind::kMembership && !answer.is_retracted &&
         on(answer.example->instance).front() == answer.id;
}

Example AnswerLog::majority_example(const Instance& instance) const {
  const Label label = tally(instance).majority();
  for (const std::int64_t id : on(instance)) {
    if (at(id).example->label == label) return *at(id).example;
  }
  return {instance, label};
}

std::string AnswerLog::request_id(const std::string& question_key, bool is_costly) {
  const auto [entry, is_new] = unanswered_requests_.try_emplace(question_key);
  if (is_new) entry->second = fmt::format("{}-{}", request_prefix_, ++requests_);
  if (is_costly && store_ != nullptr) {
    entry->second = store_->reserve_request(question_key, entry->second);
  }
  return entry->second;
}

void AnswerLog::reserve_ids(const std::vector<std::string>& question_keys) {
  if (store_ == nullptr) return;
  std::map<std::string, std::string> ids;
  for (const std::string& key : question_keys) ids[key] = request_id(key, false);
  store_->reserve_requests(ids);
}

void AnswerLog::append(std::vector<Answer> answers, const std::string& question_key) {
  append_together(std::move(answers), {question_key});
}

void AnswerLog::append_together(std::vector<Answer> answers,
                                const std::vector<std::string>& question_keys) {
  std::int64_t id = last_id();
  for (Answer& answer : answers) {
    answer.id = ++id;
    answer.time_ms = now_in_milliseconds();
  }
  if (store_ != nullptr) store_->append_together(answers, question_keys);
  for (const std::string& key : question_keys) unanswered_requests_.erase(key);
  for (Answer& answer : answers) add(std::move(answer));
}

bool AnswerLog::revise(std::int64_t id, std::optional<Label> label, const std::string& giver) {
  if (id < 1 || id > last_id()) return false;
  const Answer& old = at(id);
  std::optional<Answer> correction;
  if (label && old.kind == QuestionKind::kMembership) {
    correction = {.example = Example{old.example->instance, *label, old.example->name}};
  } else if (label && old.kind == QuestionKind::kCombination) {
    correction = {.kind = old.kind,
                  .verdict = verdict_on_constraint(*label, old.put_as),
                  .combination = old.combination,
                  .put_as = old.put_as};
  }
  if (correction) correction->giver = giver;
  return replace(id, std::move(correction));
}

bool AnswerLog::replace(std::int64_t id, std::optional<Answer> replacement) {
  if (id < 0 || id > last_id() || (id > 0 && at(id).is_retracted)) return false;
  std::vector<std::int64_t> ids;
  if (id > 0) ids = ids_on_question_of(at(id));
  std::erase_if(ids, [&](std::int64_t other) { return at(other).giver != at(id).giver; });
  if (replacement) {
    replacement->id = last_id() + 1;
    replacement->source = id > 0 ? kCorrectionSource : kStatementSource;
    replacement->time_ms = now_in_milliseconds();
  }
  retract(ids, replacement);
  if (replacement) add(std::move(*replacement));
  return true;
}

void AnswerLog::retract(const std::vector<std::int64_t>& ids,
                        const std::optional<Answer>& replacement) {
  if (store_ != nullptr) store_->retract(ids, replacement);
  for (const std::int64_t each : ids) {
    answers_[static_cast<std::size_t>(each - 1)].is_retracted = true;
    std::erase(ids_on_question_of(at(each)), each);
  }
}

void AnswerLog::set_aside(const std::vector<std::int64_t>& ids) {
  if (ids.empty()) return;
  retract(ids, std::nullopt);
  shows_noise_ = std::ranges::any_of(
      by_instance_, [this](const auto& each) { return tally(each.first).outvoted() > 0; });
}

void AnswerLog::set_aside_between(std::int64_t first, std::int64_t last) {
  std::vector<std::int64_t> ids;
  for (std::int64_t id = first; id <= last; ++id) {
    if (!at(id).is_retracted) ids.push_back(id);
  }
  set_aside(ids);
}

void AnswerLog::restore(std::int64_t id) {
  if (id < 1 || id > last_id() || !at(id).is_retracted) return;
  if (store_ != nullptr) store_->restore(id);
  answers_[static_cast<std::size_t>(id - 1)].is_retracted = false;
  std::vector<std::int64_t>& ids = ids_on_question_of(at(id));
  ids.insert(std::ranges::upper_bound(ids, id), id);
}

void AnswerLog::mark_all_given() {
  if (store_ != nullptr) store_->set_given_until(last_id());
  given_until_ = last_id();
}

void AnswerLog::add(Answer answer) {
  const Answer& added = answers_.emplace_back(std::move(answer));
  if (added.source == kCorrectionSource || added.source == kStatementSource) ++corrections_;
  if (added.is_retracted) return;
  std::vector<std::int64_t>& ids = ids_on_question_of(added);
  ids.push_back(added.id);
  if (!shows_noise_ && ids.size() > 1 && added.kind == QuestionKind::kMembership) {
    const Label before = at(ids[ids.size() - 2]).example->label;
    const Label now = added.example->label;
    shows_noise_ = before != now && before != Label::kUnknown && now != Label::kUnknown;
  }
}

std::vector<std::int64_t>& AnswerLog::ids_on_question_of(const Answer& answer) {
  if (answer.kind == QuestionKind::kMembership) return by_instance_[answer.example->instance];
  if (answer.kind == QuestionKind::kCombination) {
    return by_combination_[{*answer.combination, answer.put_as}];
  }
  if (answer.rule) return by_rule_[*answer.rule];
  // A rule that a store shows as constraints has no digest of its own.
  const bool is_rule = answer.kind == QuestionKind::kImplication;
  return by_digest_[is_rule ? Digest{0, static_cast<std::uint64_t>(answer.id)} : answer.digest];
}

std::vector<Example> labelled_examples(const StoreContents& contents) {
  const AnswerLog log(contents.answers);
  std::vector<Example> examples = contents.examples;
  for (const Answer& answer : log.answers()) {
    if (answer.is_retracted || !answer.example) continue;
    Example example = *answer.example;
    if (answer.kind == QuestionKind::kMembership) {
      if (log.on(example.instance).front() != answer.id) continue;
      example = log.majority_example(example.instance);
    }
    if (example.label == Label::kUnknown) continue;
    if (example.name.empty()) example.name = fmt::format("answer {}", answer.id);
    examples.push_back(std::move(example));
  }
  return examples;
}

}  // namespace querist
