#pragma once

#include <span>
#include <string>

#include "querist/logic/answer.h"
#include "querist/logic/declared_view.h"

namespace querist {

/// A row for each answer and a column for each feature. With `--label label` and the same
/// features it reads back as examples; a row without an example, or retracted, has no label.
/// Where the view has attributes, the declared features that are not among them come last.
std::string answers_csv(std::span<const Answer> answers, const DeclaredView& view);

/// One JSON object a line.
std::string answers_json_lines(std::span<const Answer> answers, const DeclaredView& view);

/// A line for each answer, with its id in front, safe to print on a terminal.
std::string answers_text(std::span<const Answer> answers, const DeclaredView& view);

/// The question and its answer, on one printable line without an id or a line end.
std::string answer_text(const Answer& answer, const DeclaredView& view);

}  // namespace querist
