#include "querist/learner/elimination/candidate_elimination.h"

#include "querist/cli/learn/learners.h"
#include "querist/learner/bias/rote.h"

namespace querist::cli {
namespace {

class EliminationChoice final : public LearnerChoice {
 public:
  void declare(Options& options) override {
    options_ = &options;
    options.choice(
        "--language", language_, {"conjunctions", "internal-disjunction", "unbiased"},
        "What a concept may say of a feature: one value, any set of values, or anything at all");
    options.choice(
        "--variant", variant_, {"default", "textbook"},
        "The textbook lists the narrowest (S) and widest (G) concepts, and halves them evenly");
    options.choice("--prior", prior_, {"conditions", "uniform"},
                   "What is equally likely: each number of conditions, or each hypothesis");
    options.choice("--select", selection_, {"best", "random"},
                   "Ask about the instance that tells most, or about any that is in doubt");
    options.count("--tolerate", settings_.tolerance,
                  "Keep the hypotheses that contradict at most N answers", 0, 1000);
    options.count("--max-search", settings_.search,
                  "Questions to spend in search of a first yes (default: 100, or a whole pool)");
    options.count("--checks", settings_.checks,
                  "Questions that check a finished concept which no oracle has certified; 0 for "
                  "none (default: 30, or 6 for a person)");
    options.count("--max-general", settings_.most_general,
                  "How many of the widest concepts that fit (G) to list (default: 100)", 1,
                  1'000'000);
  }

  [[nodiscard]] bool is_unbiased() const override { return language_ == "unbiased"; }

  [[nodiscard]] std::size_t copies_that_count() const override { return settings_.tolerance + 1; }

  void apply(SessionSetup& setup) override {
    settings_.language = *language_named(language_);
    if (settings_.language == Language::kUnbiased) {
      for (const char* name : {"--prior", "--select", "--tolerate", "--max-search", "--checks"}) {
        if (!options_->was_given(name)) continue;
        throw InputError(std::string(name) +
                         " needs a conjunctive language: with --language unbiased, " +
                         "no answer says anything of another instance");
      }
      setup.learner = unbiased_elimination;
      return;
    }
    constexpr std::size_t kSearchQuestionsForPerson = 10;
    if (!settings_.search && setup.pool.empty() && setup.membership &&
        setup.membership->description.is_person) {
      settings_.search = kSearchQuestionsForPerson;
    }
    if (!settings_.checks && setup.membership && setup.membership->description.is_person) {
      settings_.checks = EliminationSettings::kChecksWhereSplit;
    }
    settings_.is_textbook = variant_ == "textbook";
    const bool is_uniform =
        options_->was_given("--prior") ? prior_ == "uniform" : settings_.is_textbook;
    settings_.prior = is_uniform ? Prior::kUniform : Prior::kConditions;
    settings_.selection = selection_ == "random" ? Selection::kRandom : Selection::kBest;
    setup.learner = [settings = settings_](Context& context) {
      return candidate_elimination(context, settings);
    };
  }

 private:
  const Options* options_ = nullptr;
  std::string language_ = "conjunctions";
  std::string variant_ = "default";
  std::string prior_ = "conditions";
  std::string selection_ = "best";
  EliminationSettings settings_;
};

const Registration<LearnerInfo> kLearnCandidateElimination({
    .name = "candidate-elimination",
    .form = Form::kConcept,
    .summary =
        "Learn one list of conditions that must all hold, keeping every list that still fits",
    .example = "querist learn candidate-elimination --examples examples/enjoysport/enjoysport.csv "
               "--label EnjoySport\n"
               "querist learn candidate-elimination --membership "
               "examples/enjoysport/enjoysport.concept --trace",
    .make = make<EliminationChoice>,
    .variants = {{"default", {}},
                 {"textbook", {"--variant=textbook"}},
                 {"uniform", {"--prior=uniform"}},
                 {"random", {"--select=random"}}},
});

}  // namespace
}  // namespace querist::cli
