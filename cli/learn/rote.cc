#include "querist/learner/bias/rote.h"

#include "querist/cli/learn/learners.h"

namespace querist::cli {
namespace {

class RoteChoice final : public LearnerChoice {
 public:
  [[nodiscard]] bool is_unbiased() const override { return true; }
  void apply(SessionSetup& setup) override { setup.learner = rote_learner; }
};

const Registration<LearnerInfo> kLearnRote({
    .name = "rote",
    .form = Form::kConcept,
    .summary = "Remember the answers, and say nothing of any other instance",
    .example =
        "querist learn rote --examples examples/enjoysport/enjoysport.csv --label EnjoySport",
    .make = make<RoteChoice>,
});

}  // namespace
}  // namespace querist::cli
