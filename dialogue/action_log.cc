#include "querist/dialogue/action_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "querist/learner/session/answer_store.h"
#include "querist/logic/constraints/disagreement.h"

namespace querist {
namespace {

/// Nobody undoes another person's answer.
const Answer* last_own_answer(const Progress& shown) {
  const auto found =
      std::find_if(shown.history.rbegin(), shown.history.rend(), [&](const Answer& answer) {
        return answer.giver.empty() || shown.giver.empty() || answer.giver == shown.giver;
      });
  return found == shown.history.rend() ? nullptr : &*found;
}

std::vector<std::int64_t> mark_of(const std::vector<Answer>& history) {
  return {std::ssize(history), history.empty() ? 0 : history.back().id};
}

Answer verdict_on(const Conjunction& never, bool holds) {
  return {.kind = QuestionKind::kCombination,
          .verdict = holds ? Verdict::kHolds : Verdict::kRefuted,
          .combination = never,
          .put_as = has_single_values(never) ? PutAs::kRule : PutAs::kSome};
}

/// None where the same person has stated it already.
std::optional<Revision> statement_of(const Conjunction& never, const Progress& shown) {
  const bool is_repeat = std::ranges::any_of(shown.history, [&](const Answer& answer) {
    return answer.source == kStatementSource && answer.verdict == Verdict::kHolds &&
           answer.combination == never && answer.giver == shown.giver;
  });
  if (is_repeat) return std::nullopt;
  return Revision{.replacement = verdict_on(never, true)};
}

Revision settlement_of(const Instruction& instruction, const Progress& shown,
                       const GivenFacts& given_facts) {
  const bool holds = instruction.label == Label::kPositive;
  Revision revision;
  if (shown.takes_statements) revision.replacement = verdict_on(instruction.never, holds);
  for (const Answer& answer :
       shown.clash.rule == instruction.never
           ? shown.clash.answers
           : answers_resting_on(instruction.never, shown.history, given_facts)) {
    if (says_possible(answer) == holds) revision.also_retracted.push_back(answer.id);
  }
  return revision;
}

Revision label_for(const Example& row, const Progress& shown) {
  const auto old = std::ranges::find_if(shown.history, [&](const Answer& answer) {
    return answer.example && answer.example->instance == row.instance;
  });
  return {.answer_id = old == shown.history.end() ? 0 : old->id,
          .replacement = Answer{.example = Example{row.instance, row.label, row.name}}};
}

std::optional<Revision> edit_of(const Instruction& instruction, const Progress& shown) {
  const auto old = std::ranges::find(shown.history, instruction.answer_id, &Answer::id);
  if (old == shown.history.end() || !old->rule || !old->example ||
      instruction.counterexample.label != Label::kPositive ||
      !refutes(instruction.counterexample, HornTheory{*old->rule})) {
    return std::nullopt;
  }
  Revision revision{.answer_id = instruction.answer_id, .replacement = *old};
  revision.replacement->example = instruction.counterexample;
  return revision;
}

}  // namespace

ActionLog::ActionLog(std::shared_ptr<AnswerStore> store) : store_(std::move(store)) {
  if (!store_) return;
  for (const std::string& line : store_->contents().dialogue) {
    std::istringstream words(line);
    std::string word;
    words >> word;
    const std::vector<std::int64_t> ids(std::istream_iterator<std::int64_t>(words), {});
    if (word == "kept") standing_.emplace(ids.begin(), ids.end());
    if (word == "changed" && ids.size() >= 3) {
      changes_.push_back({ids[0], ids[1], ids[2], {ids.begin() + 3, ids.end()}});
    }
    if (word == "further" && ids.size() == 1) look_until_ = static_cast<std::size_t>(ids[0]);
    if (word == "accepted") accepted_ = ids;
  }
}

void ActionLog::save() const {
  if (!store_) return;
  std::vector<std::string> lines;
  for (const auto& clash : standing_)
    lines.push_back(fmt::format("kept {}", fmt::join(clash, " ")));
  for (const auto& [removed, added, log_size, overruled] : changes_) {
    lines.push_back(fmt::format("changed {} {} {}", removed, added, log_size));
    for (const std::int64_t id : overruled) lines.back() += fmt::format(" {}", id);
  }
  if (look_until_ > 0) lines.push_back(fmt::format("further {}", look_until_));
  if (!accepted_.empty()) lines.push_back(fmt::format("accepted {}", fmt::join(accepted_, " ")));
  store_->set_dialogue(lines);
}

void ActionLog::let_stand(std::set<std::int64_t> clash) {
  standing_.insert(std::move(clash));
  save();
}

void ActionLog::accept(const std::vector<Answer>& history) {
  accepted_ = mark_of(history);
  save();
}

bool ActionLog::has_accepted(const std::vector<Answer>& history) const {
  return accepted_ == mark_of(history);
}

void ActionLog::look_further(std::size_t until) {
  look_until_ = until;
  accepted_.clear();
  is_saved_ = false;
}

Action ActionLog::last(const Progress& shown) const {
  const Answer* answer = last_own_answer(shown);
  if (changes_.empty() || (answer != nullptr && answer->id > changes_.back().log_size)) {
    return answer != nullptr ? Action::kAnswer : Action::kNothing;
  }
  const Change& change = changes_.back();
  if (!change.overruled.empty()) return Action::kSettlement;
  if (change.added == 0) return Action::kTakingBack;
  return change.removed == 0 && (answer == nullptr || !answer->example) ? Action::kStatement
                                                                        : Action::kChange;
}

std::optional<Revision> ActionLog::undo(const Progress& shown) {
  const Action action = last(shown);
  if (action == Action::kNothing) return std::nullopt;
  if (action == Action::kAnswer) return Revision{last_own_answer(shown)->id};
  const Change change = changes_.back();
  changes_.pop_back();
  is_saved_ = false;
  return Revision{
      .answer_id = change.added, .restored_id = change.removed, .also_restored = change.overruled};
}

std::optional<Revision> ActionLog::revision_for(const Instruction& instruction,
                                                const Progress& shown,
                                                const GivenFacts& given_facts) {
  if (instruction.is_undo) return undo(shown);
  switch (instruction.kind) {
    case Instruction::Kind::kChange:
      return unsettled_ = Revision{instruction.answer_id, instruction.label};
    case Instruction::Kind::kState: return unsettled_ = statement_of(instruction.never, shown);
    case Instruction::Kind::kEdit: return unsettled_ = edit_of(instruction, shown);
    case Instruction::Kind::kSettle:
      return unsettled_ = settlement_of(instruction, shown, given_facts);
    case Instruction::Kind::kLabel:
      return unsettled_ = label_for(instruction.counterexample, shown);
    default: return unsettled_ = Revision{instruction.answer_id};
  }
}

void ActionLog::settle(const std::deque<Answer>& log) {
  if (const std::optional<Revision> made = std::exchange(unsettled_, std::nullopt)) {
    const auto added = std::find_if(log.rbegin(), log.rend(), [](const Answer& answer) {
      return answer.source == kCorrectionSource || answer.source == kStatementSource;
    });
    const bool has_added = (made->label || made->replacement) && added != log.rend();
    changes_.push_back(
        {made->answer_id, has_added ? added->id : 0, std::ssize(log), made->also_retracted});
    is_saved_ = false;
  }
  if (!std::exchange(is_saved_, true)) save();
}

}  // namespace querist
