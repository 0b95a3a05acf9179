#pragma once

#include <set>
#include <string>
#include <vector>

#include "querist/logic/feature.h"

namespace querist::program {

/// Whatever in `command` may name a file: each argument and its parts, as in `--config=FILE`,
/// `-oFILE` and `sh -c 'make -j2'`, and what a place such as `{Cc}` may become.
std::set<std::string> words_in(const std::vector<std::string>& command, const Schema& features);

}  // namespace querist::program
