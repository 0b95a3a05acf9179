#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/learner/session/answer_store.h"

namespace querist::cli {

/// A path for a new store under $XDG_STATE_HOME/querist/, whose folder it creates.
std::string new_store_path(const std::string& learner, const std::string& subfolder = "",
                           const std::string& option = "--answers");

/// Says where the answers are kept, or how many a run resumes from.
std::string opening_sentence(const AnswerStore& store);

/// Lets latest_store_path() find a store that is elsewhere. That is a convenience, and never fails.
void note_named_store(const std::string& path);

/// Of the stores there, in no subfolder, and the one noted last, the one that was last written.
/// Throws InputError where there is none.
std::string latest_store_path();

std::string resume_command(const std::string& store_path);

}  // namespace querist::cli
