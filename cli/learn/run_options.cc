#include "querist/cli/learn/run_options.h"

namespace querist::cli {

void RunOptions::declare(Options& options) {
  options.group("Budgets");
  options.count("--max-questions", max_questions, "Stop after asking this many questions");
  options.seconds("--max-time", max_seconds, "Stop after this long, such as 10m");
  options.group("Output");
  options.flag("--json", json, "Print the result as JSON");
  options
      .text("--output", "FILE", output,
            "Also write the result to a file, in the format of its extension")
      .path();
  options.flag("--trace", trace, "Explain every step on stderr");
}

bool RunOptions::is_for_one_run(const Option& option) {
  return option.group == "Budgets" || option.name == "--json" || option.name == "--trace" ||
         option.name == "--review";
}

}  // namespace querist::cli
