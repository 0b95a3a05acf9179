#pragma once

#include <string>
#include <vector>

#include "querist/logic/answer.h"
#include "querist/logic/result.h"

namespace querist {

struct Plot {
  std::string file_name;  ///< Letters, digits and dashes, then ".svg"; unique in its report.
  std::string svg;
};

struct Report {
  std::string html;  ///< One page that loads nothing and runs no script.
  std::vector<Plot> plots;
};

/// What was kept of a run, over the `schema` of its result.
struct RunRecord {
  std::vector<Answer> answers;
  std::vector<Example> given;
  HornTheory background;
  Constraints background_constraints;
  std::string absence;  ///< Where the answers are missing though they were kept: why.
};

/// The result with the answers that bear it out, a diagram, the learning curve and the transcript.
/// Diagrams need Graphviz; without it the page says so.
Report run_report(const Result& result, const RunRecord& record);

}  // namespace querist
