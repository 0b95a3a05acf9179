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

/// The findings with the answers that support them, a diagram, the learning curve and the
/// transcript. `answers` is the run's log and `given` its starting examples, as far as they were
/// kept. Diagrams need Graphviz; without it the page says so.
Report run_report(const Result& result, const std::vector<Answer>& answers,
                  const std::vector<Example>& given);

}  // namespace querist
