#pragma once

#include <string>
#include <vector>

#include "querist/learner/session/answer_store.h"

// Version 0.1 guessed encodings, and misread some cells. Its stored runs resume all the same.
namespace querist::cli {

/// Gives `arguments`, which resume the store at `path`, the encoding that 0.1 guessed and the
/// features that it made of a person's table. Says on stderr what it changed.
void keep_former_reading(std::vector<std::string>& arguments, const StoreHeader& stored,
                         const std::string& path);

/// The oracles of its command that are tables.
std::vector<std::string> tables_asked(const StoreHeader& header);

/// Whether `run` names a table as an oracle which 0.1 named too, but gets other rows from it.
bool has_reread_table(const StoreHeader& stored, const StoreHeader& run);

}  // namespace querist::cli
