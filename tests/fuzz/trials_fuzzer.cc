#include "fuzzing.h"
#include "querist/bench/grid_file.h"
#include "querist/bench/trials/trial_file.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  parsed(bytes, [](auto text) { return parse_grid(text, "input"); });
  for (const TrialFormat format : {TrialFormat::kCsv, TrialFormat::kJsonLines}) {
    const auto trials =
        parsed(bytes, [&](auto text) { return parse_trials(text, "input", format); });
    if (!trials) continue;
    const auto again = parse_trials(reread(trials_text(*trials, format)), "written", format);
    require(again.size() == trials->size(), "every trial comes back");
  }
}
