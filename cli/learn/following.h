#pragma once

#include <functional>
#include <memory>
#include <string>

#include "querist/learner/session/answer_store.h"

namespace querist::cli {

/// Opens or creates the store for `run`. One that was made with other features, or with another
/// form of a program's command, follows: it keeps each answer that still means something. With
/// `is_machine`, a Boolean feature that a case lacks is false there; a person may just not have
/// been told of it.
std::shared_ptr<AnswerStore> open_following(
    const std::string& path, const StoreHeader& run, bool is_machine,
    const std::function<void(const std::string&)>& announce);

}  // namespace querist::cli
