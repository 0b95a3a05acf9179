#pragma once

#include <optional>
#include <string>

#include "querist/learner/session/answer_store.h"
#include "querist/logic/result.h"

namespace querist::cli {

/// What the first `count` answers imply to the store's learner, over whose features they must be.
Result result_of_answers(const StoreContents& store, std::size_t count);

/// The result of the last run on the store at `path`. Where that run was killed, or its answers
/// have changed since, it is what the answers alone imply.
Result result_of_store(const std::string& path);

/// The store that `result` names, unless it has since gone on, gone, or been replaced.
std::optional<StoreContents> own_store_of(const Result& result);

}  // namespace querist::cli
