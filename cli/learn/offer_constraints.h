#pragma once

#include <string>
#include <vector>

#include "querist/cli/options.h"
#include "querist/logic/result.h"

namespace querist::cli {

/// Whether the answers agree with each other, but the learner's language cannot say what they show.
bool outgrew_its_language(const Result& result);

/// Adds the note with the `learn constraints` command that carries on from `store`, which may be
/// empty. It has those of this run's `options` that say what the oracle is and what is known.
void offer_constraints(const Options& options, const std::string& store, Result& result);

}  // namespace querist::cli
