#pragma once

#include "querist/cli/options.h"

namespace querist::cli {

/// Throws InputError where an option would write over an answer store, or over a file that the
/// same command line names for anything else.
void refuse_harmful_outputs(const Options& options);

}  // namespace querist::cli
