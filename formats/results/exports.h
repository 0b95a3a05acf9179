#pragma once

#include <string>
#include <string_view>

#include "querist/logic/result.h"

// The formats that Querist writes for other tools, and does not read.
namespace querist::results {

std::string markdown_of(const Result& result);
/// A Graphviz graph of these nodes and edges, under the result's headline.
std::string dot_of(const Result& result, const std::string& statements);

/// The status and the guarantee, each line after `mark`, so that no file claims too much.
std::string comment_on(const Result& result, std::string_view mark);

/// The dashes keep a sentence that starts with a number from naming a variable.
inline constexpr std::string_view kDimacsComment = "c --";

/// Throws InputError for a result that is only a list of examples, and so no rule for the rest.
void require_hypothesis(const Result& result);

/// S. Throws InputError for the unbiased language, in which no conjunction stands for a result.
Conjunction concept_of(const ConceptFindings& found);

}  // namespace querist::results
