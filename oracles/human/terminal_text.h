#pragma once

#include <string>
#include <vector>

#include "querist/oracles/human/desk.h"

// What the terminal prints. Each text ends with a line break, and names in it are made printable.
namespace querist {

/// The question of `view`, which must have one.
std::string question_text(const DeskView& view, const Wording& wording);
/// The rules so far, or S, G and the size of the version space.
std::string findings_text(const Progress& progress, const Wording& wording);
/// A line for each answer, with the id that `change` takes.
std::string history_text(const std::vector<Answer>& answers, const Progress& progress,
                         const Wording& wording);
/// The ending, with the labels that were only inferred.
std::string review_text(const Progress& progress, const Wording& wording);
std::string clash_text(const Progress& progress, const Wording& wording);

/// "Wind (how hard it blows)", with no line break.
std::string described(const std::string& name, const std::string& description);

}  // namespace querist
