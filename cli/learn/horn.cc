#include <algorithm>

#include "querist/cli/learn/learners.h"
#include "querist/learner/horn/horn_learner.h"

namespace querist::cli {
namespace {

class HornChoice final : public LearnerChoice {
 public:
  void declare(Options& options) override {
    options.choice("--variant", variant_, {"default", "textbook", "horn1"},
                   "Whatever asks least; or, to compare with, the algorithm as taught, or as "
                   "published (HORN1) with a memory");
    std::vector<std::string> techniques;
    for (const auto& info : kHornTechniques) techniques.emplace_back(info.name);
    declare_without(options, std::move(techniques), without_, "TECHNIQUE",
                    "Switch off one of the default variant's ways to ask less");
  }

  void apply(SessionSetup& setup) override {
    HornOptions options;
    if (variant_ == "textbook") options.variant = HornVariant::kTextbook;
    if (variant_ == "horn1") options.variant = HornVariant::kHorn1;
    if (options.variant != HornVariant::kDefault && !without_.empty()) {
      throw InputError("--without applies to the default variant only: drop it, or --variant");
    }
    for (const auto& [technique, name] : kHornTechniques) {
      if (std::ranges::count(without_, name) != 0) options.without.insert(technique);
    }
    setup.remembers = options.variant != HornVariant::kTextbook;
    setup.learner = horn_learner(std::move(options));
  }

 private:
  std::string variant_ = "default";
  std::vector<std::string> without_;
};

std::vector<LearnerVariant> horn_variants() {
  std::vector<LearnerVariant> variants = {
      {"default", {}}, {"horn1", {"--variant=horn1"}}, {"textbook", {"--variant=textbook"}}};
  for (const HornTechniqueInfo& technique : kHornTechniques) {
    const std::string name(technique.name);
    variants.push_back({"without-" + name, {"--without=" + name}});
  }
  return variants;
}

const Registration<LearnerInfo> kLearnHorn{
    {.name = "horn",
     .form = Form::kRules,
     .summary = "Learn if-then rules from counterexamples and yes-or-no questions",
     .example = "querist learn horn --oracle examples/dolphins/dolphins.horn",
     .make = make<HornChoice>,
     .variants = horn_variants(),
     .tip_for_a_person =
         "Tip: where a person is the only oracle, `querist learn exploration` usually asks the "
         "fewest questions. It takes the same options, and can reuse these answers."}};

}  // namespace
}  // namespace querist::cli
