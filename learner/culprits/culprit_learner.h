#pragma once

#include <memory>
#include <optional>

#include "querist/learner/culprits/culprit_search.h"
#include "querist/learner/learner.h"

namespace querist {

/// A case in which every Boolean feature is on, and how to compare its failures.
struct FailingCase {
  /// The features in groups, each of which is dropped as a whole at first.
  std::vector<ItemSet> groups;
  /// Each gets the notes of refusals: the first one, and a later one.
  std::function<bool(const std::string&, const std::string&)> is_same_failure;
  /// The features that a note names.
  std::function<ItemSet(const std::string&)> named_in;
};

struct Diagnosis {
  Label label = Label::kUnknown;  ///< Of the whole case.
  std::string note;
  std::optional<ItemSet> fails;  ///< The fewest features with which it fails in the same way.
  ItemSet culprits;              ///< Those, but for what any case needs to get that far.
  std::optional<ItemSet> works;  ///< As much of the case as was found to work.
  std::vector<std::string> further_notes;  ///< Of other failures on the way to that.
};

/// Finds why one case fails, and stops there. Each learner starts `found` anew.
LearnerFactory culprit_learner(FailingCase failing, std::shared_ptr<Diagnosis> found);

}  // namespace querist
