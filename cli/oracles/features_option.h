#pragma once

#include <string>

#include "querist/formats/notation_files.h"
#include "querist/learner/session/answer_store.h"

namespace querist::cli {

/// What --features names: a file with features, or an answer store.
inline Schema features_in(const std::string& path) {
  return looks_like_answer_store(path) ? read_declared_answers(path).header.schema
                                       : read_features(path);
}

}  // namespace querist::cli
