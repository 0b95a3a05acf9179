#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "querist/learner/session/session.h"
#include "querist/oracles/interfaces/dialogue.h"

namespace querist {

/// What a person did other than answer: the changes that an undo can reverse, and the clashes that
/// they let stand. A store keeps both, so that they outlast a resume.
class Deeds {
 public:
  /// `store` may be null.
  explicit Deeds(std::shared_ptr<AnswerStore> store);

  /// What `wish`, made while `shown` was on show, does to the log. It only takes notes, so any
  /// thread may call it.
  std::optional<Revision> revision_for(const Wish& wish, const Progress& shown);
  /// Call it once the session has made those revisions.
  void settle(const std::deque<Answer>& log);
  /// What an undo would reverse.
  [[nodiscard]] Deed last(const Progress& shown) const;

  void let_stand(std::set<std::int64_t> clash);
  [[nodiscard]] bool stands(const std::set<std::int64_t>& clash) const {
    return standing_.contains(clash);
  }

 private:
  struct Change {
    std::int64_t removed = 0;  ///< Each of the two is an answer's id, or 0.
    std::int64_t added = 0;
    std::int64_t log_size = 0;  ///< Just after the change.
  };

  std::optional<Revision> undo(const Progress& shown);
  void save() const;

  std::shared_ptr<AnswerStore> store_;
  std::vector<Change> changes_;
  std::optional<Revision> unsettled_;
  bool is_saved_ = true;
  std::set<std::set<std::int64_t>> standing_;
};

}  // namespace querist
