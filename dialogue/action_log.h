#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "querist/dialogue/disputes.h"
#include "querist/learner/session/session.h"
#include "querist/oracles/interfaces/dialogue.h"

namespace querist {

/// What a person did other than answer: the changes that an undo can reverse, the clashes that
/// they let stand, and what they said at a review. A store keeps these, so they outlast a resume.
class ActionLog {
 public:
  /// `store` may be null.
  explicit ActionLog(std::shared_ptr<AnswerStore> store);

  /// What `instruction`, made while `shown` was on show, does to the log. It only takes notes, so
  /// any thread may call it.
  std::optional<Revision> revision_for(const Instruction& instruction, const Progress& shown,
                                       const GivenFacts& given_facts);
  /// Call it once the session has made those revisions.
  void settle(const std::deque<Answer>& log);
  /// What an undo would reverse.
  [[nodiscard]] Action last(const Progress& shown) const;

  void let_stand(std::set<std::int64_t> clash);
  [[nodiscard]] bool stands(const std::set<std::int64_t>& clash) const {
    return standing_.contains(clash);
  }

  /// The result of just these answers was accepted, so it needs no second review.
  void accept(const std::vector<Answer>& history);
  [[nodiscard]] bool has_accepted(const std::vector<Answer>& history) const;
  /// See Context::look_until. Like revision_for(), it only takes a note.
  void look_further(std::size_t until);
  [[nodiscard]] std::size_t look_until() const { return look_until_; }

 private:
  struct Change {
    std::int64_t removed = 0;  ///< Each of the two is an answer's id, or 0.
    std::int64_t added = 0;
    std::int64_t log_size = 0;            ///< Just after the change.
    std::vector<std::int64_t> overruled;  ///< By a decision on a rule.
  };

  std::optional<Revision> undo(const Progress& shown);
  void save() const;

  std::shared_ptr<AnswerStore> store_;
  std::vector<Change> changes_;
  std::optional<Revision> unsettled_;
  std::size_t look_until_ = 0;
  std::vector<std::int64_t> accepted_;  // How many answers stood, and the id of the last.
  bool is_saved_ = true;
  std::set<std::set<std::int64_t>> standing_;
};

}  // namespace querist
