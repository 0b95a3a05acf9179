#include "querist/cli/learn/learn.h"

namespace querist::cli {
namespace {

class RepeatExtension final : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& /*learner*/) override {
    constexpr double kDefaultConfidence = 0.99;
    options.group("Answers");
    const auto set = [this](const std::string& typed) {
      confidence_ = typed.empty() ? kDefaultConfidence : parse_number(typed, 0.5, 0.999999999);
    };
    Option& repeat = options.add("--repeat", "[CONFIDENCE]",
                                 "For a noisy oracle: ask again until all labels are right with "
                                 "this probability (default 0.99)",
                                 set);
    repeat.value_is_optional = true;
    options.number("--assume-noise", "P", assumed_noise_,
                   "The share of wrong answers that --repeat allows for (default: estimate it)", 0,
                   0.45);
  }

  void apply(SessionSetup& setup, const LearnerChoice& /*learner*/) override {
    if (assumed_noise_ && !confidence_) {
      throw InputError("--assume-noise sets how often --repeat asks, so give --repeat too");
    }
    setup.repeat_confidence = confidence_;
    setup.assumed_noise = assumed_noise_;
  }

 private:
  std::optional<double> confidence_;
  std::optional<double> assumed_noise_;
};

const Registration<LearnExtensionInfo> kRepeatExtension({.make = make<RepeatExtension>});

}  // namespace
}  // namespace querist::cli
