#include "querist/learner/bias/find_s.h"

#include "querist/cli/learn/learn.h"

namespace querist::cli {
namespace {

class FindSChoice final : public LearnerChoice {
 public:
  void declare(Options& options) override {
    options.choice("--language", language_, {"conjunctions", "internal-disjunction"},
                   "What a concept may say of a feature: one value, or any set of values");
  }
  [[nodiscard]] bool learns_rules() const override { return false; }
  void apply(SessionSetup& setup) override {
    setup.learner = [language = *language_named(language_)](Context& context) {
      return find_s(context, language);
    };
  }

 private:
  std::string language_ = "conjunctions";
};

const Registration<CommandInfo> kLearnFindS({
    .path = "learn find-s",
    .summary = "Learn the most specific conjunction that covers the positives",
    .example =
        "querist learn find-s --examples examples/enjoysport/enjoysport.csv --label EnjoySport",
    .make = learn_with<FindSChoice>,
});

}  // namespace
}  // namespace querist::cli
