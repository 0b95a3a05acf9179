#pragma once

#include <string>

#include "querist/logic/result.h"

// The formats that Querist writes for other tools, and does not read.
namespace querist::results {

std::string markdown_of(const Result& result);
std::string prolog_of(const Result& result);
std::string dot_of(const Result& result);

/// The status and the guarantee, each line after `mark`, so that no file claims too much.
std::string comment_on(const Result& result, std::string_view mark);

/// S. Throws InputError for the unbiased language, in which no conjunction stands for a result.
Conjunction concept_of(const ConceptFindings& found);

}  // namespace querist::results
