#include "querist/cli/learn/learn.h"
#include "querist/cli/repeat_options.h"

namespace querist::cli {
namespace {

class RepeatExtension final : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& /*learner*/) override {
    options.group("Answers");
    repeats_.declare(options, "--");
  }

  void apply(SessionSetup& setup, const LearnerChoice& /*learner*/) override {
    repeats_.check("--");
    setup.repeat_confidence = repeats_.confidence;
    setup.assumed_noise = repeats_.assumed_noise;
  }

 private:
  RepeatOptions repeats_;
};

const Registration<LearnExtensionInfo> kRepeatExtension({.make = make<RepeatExtension>});

}  // namespace
}  // namespace querist::cli
