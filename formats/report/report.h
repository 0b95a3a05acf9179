#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "querist/logic/answer.h"
#include "querist/logic/result.h"

namespace querist {

struct Plot {
  std::string file_name;  ///< Letters, digits and dashes, then ".svg"; unique in its report.
  std::string svg;
};

struct Report {
  std::string html;  ///< One page that loads nothing.
  std::vector<Plot> plots;
};

/// What was kept of a run, over the `schema` of its result.
struct RunRecord {
  std::vector<Answer> answers;
  std::vector<Example> given;
  HornTheory background;
  Constraints background_constraints;
  std::string absence;  ///< Where the answers are missing though they were kept: why.

  /// For the top of the page, each with its label: the command, the date and so on.
  std::vector<std::pair<std::string, std::string>> facts;
  std::string program;  ///< Its name, where the oracle was one.
  /// With `program`: the line for a shell that runs an instance of the declared features.
  std::function<std::string(const Instance&)> command_for;
  /// Optional: what so many of the first answers imply.
  std::function<Result(std::size_t)> result_after;
};

/// The result with the answers that bear it out, pictures, a box in which to try a case, and the
/// transcript.
/// Diagrams need Graphviz; without it the page says so.
Report run_report(const Result& result, const RunRecord& record);

}  // namespace querist
