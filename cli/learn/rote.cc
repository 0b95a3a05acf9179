#include "querist/learner/bias/rote.h"

#include "querist/cli/learn/learn.h"

namespace querist::cli {
namespace {

class RoteChoice final : public LearnerChoice {
 public:
  [[nodiscard]] bool learns_rules() const override { return false; }
  [[nodiscard]] bool is_unbiased() const override { return true; }
  void apply(SessionSetup& setup) override { setup.learner = rote_learner; }
};

const Registration<CommandInfo> kLearnRote({
    .path = "learn rote",
    .summary = "Remember the answers, and say nothing of any other instance",
    .example =
        "querist learn rote --examples examples/enjoysport/enjoysport.csv --label EnjoySport",
    .make = learn_with<RoteChoice>,
});

}  // namespace
}  // namespace querist::cli
