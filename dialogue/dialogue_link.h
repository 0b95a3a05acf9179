#pragma once

#include <functional>
#include <string>

#include "querist/learner/session/session.h"

namespace querist {

struct DialogueOptions {
  /// A run that has nothing left to ask waits until the person accepts its result. Even without
  /// this it does so once, where a person alone is asked for constraints or for labels.
  bool review = false;
  /// What carries on with this run, for the person to know should it be cut off.
  std::string resume_command;
  /// For a learner of concepts over a pool: see with_checked_labels().
  bool checks_labels = false;
  /// Optional: the user's own table as CSV, given the rows of the pool with their labels.
  std::function<std::string(const std::vector<Example>&)> labelled_table;
};

/// Links a session to the Dialogue of the person among its oracles, if there is such a person: they
/// see progress and clashes, and can undo, change an answer, state a rule, or finish later. Rules
/// reach any person in their plain form.
void link_dialogue(SessionSetup& setup, const DialogueOptions& options);

}  // namespace querist
