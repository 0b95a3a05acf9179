#include "querist/learner/person/deeds.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "querist/learner/session/answer_store.h"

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

}  // namespace

Deeds::Deeds(std::shared_ptr<AnswerStore> store) : store_(std::move(store)) {
  if (!store_) return;
  for (const std::string& line : store_->contents().dialogue) {
    std::istringstream words(line);
    std::string word;
    words >> word;
    const std::vector<std::int64_t> ids(std::istream_iterator<std::int64_t>(words), {});
    if (word == "kept") standing_.emplace(ids.begin(), ids.end());
    if (word == "changed" && ids.size() == 3) changes_.push_back({ids[0], ids[1], ids[2]});
  }
}

void Deeds::save() const {
  if (!store_) return;
  std::vector<std::string> lines;
  for (const auto& clash : standing_)
    lines.push_back(fmt::format("kept {}", fmt::join(clash, " ")));
  for (const auto& [removed, added, log_size] : changes_) {
    lines.push_back(fmt::format("changed {} {} {}", removed, added, log_size));
  }
  store_->set_dialogue(lines);
}

void Deeds::let_stand(std::set<std::int64_t> clash) {
  standing_.insert(std::move(clash));
  save();
}

Deed Deeds::last(const Progress& shown) const {
  const Answer* answer = last_own_answer(shown);
  if (changes_.empty() || (answer != nullptr && answer->id > changes_.back().log_size)) {
    return answer != nullptr ? Deed::kAnswer : Deed::kNothing;
  }
  if (changes_.back().added == 0) return Deed::kTakingBack;
  return changes_.back().removed == 0 ? Deed::kStatement : Deed::kChange;
}

std::optional<Revision> Deeds::undo(const Progress& shown) {
  const Deed deed = last(shown);
  if (deed == Deed::kNothing) return std::nullopt;
  if (deed == Deed::kAnswer) return Revision{last_own_answer(shown)->id};
  const Change change = changes_.back();
  changes_.pop_back();
  is_saved_ = false;
  return Revision{.answer_id = change.added, .restored_id = change.removed};
}

std::optional<Revision> Deeds::revision_for(const Wish& wish, const Progress& shown) {
  if (wish.is_undo) return undo(shown);
  Revision revision{wish.answer_id};
  if (wish.kind == Wish::Kind::kChange) revision.label = wish.label;
  if (wish.kind == Wish::Kind::kState) {
    revision = {.replacement = Answer{.kind = QuestionKind::kCombination,
                                      .verdict = Verdict::kHolds,
                                      .combination = wish.never}};
  } else if (wish.kind == Wish::Kind::kEdit) {
    const auto old = std::ranges::find(shown.history, wish.answer_id, &Answer::id);
    if (old == shown.history.end() || !old->rule || !old->example ||
        wish.counterexample.label != Label::kPositive ||
        !refutes(wish.counterexample, HornTheory{*old->rule})) {
      return std::nullopt;
    }
    revision.replacement = *old;
    revision.replacement->example = wish.counterexample;
  }
  return unsettled_ = revision;
}

void Deeds::settle(const std::deque<Answer>& log) {
  if (const std::optional<Revision> made = std::exchange(unsettled_, std::nullopt)) {
    const auto added = std::find_if(log.rbegin(), log.rend(), [](const Answer& answer) {
      return answer.source == kCorrectionSource || answer.source == kStatementSource;
    });
    const bool has_added = (made->label || made->replacement) && added != log.rend();
    changes_.push_back({made->answer_id, has_added ? added->id : 0, std::ssize(log)});
    is_saved_ = false;
  }
  if (!std::exchange(is_saved_, true)) save();
}

}  // namespace querist
