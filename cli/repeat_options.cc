#include "querist/cli/repeat_options.h"

#include <fmt/core.h>

#include "querist/logic/error.h"

namespace querist::cli {

void RepeatOptions::declare(Options& options, const std::string& prefix) {
  constexpr double kDefaultConfidence = 0.99;
  const auto set = [this](const std::string& typed) {
    confidence = typed.empty() ? kDefaultConfidence : parse_number(typed, 0.5, 0.999999999);
  };
  Option& repeat = options.add(prefix + "repeat", "[CONFIDENCE]",
                               "For a noisy oracle: ask again until all labels are right with "
                               "this probability (default 0.99)",
                               set);
  repeat.value_is_optional = true;
  options.number(
      prefix + "assume-noise", "P", assumed_noise,
      fmt::format("The share of wrong answers that {}repeat allows for (default: estimate it)",
                  prefix),
      0, 0.45);
}

void RepeatOptions::check(const std::string& prefix) const {
  if (assumed_noise && !confidence) {
    throw InputError(fmt::format(
        "{0}assume-noise sets how often {0}repeat asks, so give {0}repeat too", prefix));
  }
}

}  // namespace querist::cli
