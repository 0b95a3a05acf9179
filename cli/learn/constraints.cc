#include "querist/cli/learn/changes.h"
#include "querist/cli/learn/learners.h"
#include "querist/formats/exchange.h"
#include "querist/learner/constraints/constraint_learner.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

class ConstraintsChoice final : public LearnerChoice {
 public:
  void declare(Options& options) override {
    options
        .count("--strength", options_.strength,
               "Try every allowed combination of T values (default: every pair, then longer ones "
               "while that finds something)",
               1, kMostStrength)
        .placeholder = "T";
    options.flag("--exhaustive", options_.exhaustive, "Try every case, which proves the result");
    options.flag("--no-relations", has_no_relations_,
                 "Learn forbidden combinations only, and no relation such as lo <= hi");
    declare_without(options, {kOptionalStages.begin(), kOptionalStages.end()}, without_, "STAGE",
                    "Leave out one kind of question, to measure what it is good for");
    changes_.declare(options);
  }

  void apply(SessionSetup& setup) override {
    options_.relations = !has_no_relations_;
    options_.without = {without_.begin(), without_.end()};
    options_.earlier = changes_.read(setup.schema);
    if (options_.earlier)
      setup.cases_to_verify = [this](const Result& result) { return changes_.flipped_by(result); };
    setup.learner = constraint_learner(options_);
  }

  [[nodiscard]] int print(const Result& result,
                          const std::optional<std::string>& json) const override {
    return changes_.is_wanted() ? changes_.print(result, json.has_value())
                                : LearnerChoice::print(result, json);
  }

  void write(const std::string& path, const Result& result) const override {
    if (changes_.is_wanted() && format_extension_of(path) == ".json") {
      write_file(path, changes_.json_of(result));
    } else {
      LearnerChoice::write(path, result);
    }
  }

 private:
  static constexpr std::uint64_t kMostStrength = 12;

  ConstraintOptions options_;
  std::vector<std::string> without_;
  bool has_no_relations_ = false;
  ChangesSince changes_;
};

const Registration<LearnerInfo> kLearnConstraints({
    .name = "constraints",
    .form = Form::kConstraints,
    .summary = "Learn which combinations of values are forbidden, from yes and no alone",
    .example = "querist learn constraints --features examples/gcc/flags.features "
               "-- gcc -fsyntax-only -xc /dev/null {}",
    .make = make<ConstraintsChoice>,
    .variants = {{"default", {}}, {"pairs", {"--strength=2"}}, {"triples", {"--strength=3"}}},
});

}  // namespace
}  // namespace querist::cli
