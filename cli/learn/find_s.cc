#include "querist/learner/bias/find_s.h"

#include "querist/cli/learn/learners.h"

namespace querist::cli {
namespace {

class FindSChoice final : public LearnerChoice {
 public:
  void declare(Options& options) override {
    options.choice("--language", language_, {"conjunctions", "internal-disjunction"},
                   "What a concept may say of a feature: one value, or any set of values");
  }
  void apply(SessionSetup& setup) override {
    setup.learner = [language = *language_named(language_)](Context& context) {
      return find_s(context, language);
    };
  }

 private:
  std::string language_ = "conjunctions";
};

const Registration<LearnerInfo> kLearnFindS({
    .name = "find-s",
    .form = Form::kConcept,
    .summary = "Learn the narrowest list of conditions that every yes meets",
    .example =
        "querist learn find-s --examples examples/enjoysport/enjoysport.csv --label EnjoySport",
    .make = make<FindSChoice>,
});

}  // namespace
}  // namespace querist::cli
