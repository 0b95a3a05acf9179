// The default learner. It explains each known negative by a rule, and guesses ahead of the
// negatives where the teacher's answers so far say that refutations are worth having.

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "querist/learner/horn/explainer.h"
#include "querist/learner/horn/strategy.h"
#include "querist/learner/horn/techniques/envelope_guess.h"
#include "querist/learner/horn/techniques/few_rules_test.h"
#include "querist/learner/horn/techniques/negative_intersection.h"
#include "querist/learner/horn/techniques/positive_collection.h"
#include "querist/learner/horn/techniques/random_probes.h"
#include "querist/learner/horn/techniques/single_premises.h"
#include "querist/learner/horn/tuning.h"
#include "querist/logic/notation.h"

namespace querist::horn {
namespace {

class Adaptive final : public Strategy {
 public:
  Adaptive(Evidence& evidence, HornOptions options)
      : evidence_(evidence),
        context_(evidence.context()),
        options_(std::move(options)),
        may_guess_(context_.equivalence != nullptr && !context_.equivalence_is_derived &&
                   !context_.equivalence_is_split),
        random_(context_.seed),
        theory_(evidence),
        teacher_(evidence.positives()),
        questioner_(evidence, uses(HornTechnique::kDeduction)),
        explainer_(theory_, evidence, questioner_, teacher_, options_, random_),
        probes_(theory_, evidence, questioner_, random_),
        few_rules_test_(theory_, evidence, questioner_, teacher_, random_),
        envelope_(evidence, teacher_, questioner_, random_) {}

  void prepare() override {
    theory_.catch_up();
    questioner_.renew_allowance();
    step_ = Step::kExplain;
    const bool may_be_informative = teacher_.gives_informative_positives() || teacher_.is_untried();
    if (may_guess_ && uses(HornTechnique::kFewRulesTest) && may_be_informative)
      few_rules_test_.review();
    if (guesses(HornTechnique::kEnvelope) && may_be_informative && guess_envelope()) return;
    review_singles();
    if (guesses(HornTechnique::kPositiveCollection) && teacher_.gives_informative_positives() &&
        collect_positive())
      return;
    explain_negatives();
    if (may_guess_ && uses(HornTechnique::kRandomProbes) &&
        context_.equivalence_cost >= kLeastCostForProbing) {
      probe();
    }
    if (may_guess_ && explainer_.intersects_negatives()) narrow_conclusions();
  }

  void learn(const Example& counterexample, const HornTheory& refuted) override {
    if (step_ == Step::kPositiveCollection) {
      ++(counterexample.label == Label::kPositive ? positives_drawn_ : negatives_drawn_);
    }
    if (!counterexample.instance.is_complete()) return;
    const AttributeSet& x = counterexample.instance.true_attributes();
    if (counterexample.label == Label::kPositive) {
      teacher_.observe(x, refuted);
      // The envelope's premises grow with the positives, and draw near copies of them.
      if (step_ != Step::kEnvelope || teacher_.samples().size() < kSamplesFromEnvelopes)
        teacher_.add_sample(x);
      return;
    }
    // But for unknown values and excused negatives, no negative refutes an envelope.
    if (step_ == Step::kEnvelope && evidence_.positives().closure(x) != x) {
      envelope_.pause(theory_.rules_found());
    }
    if (step_ == Step::kNarrow && !is_model(theory_.rules(), x)) insisted_.push_back(x);
    fresh_negative_ = x;
  }

  bool retreat() override {
    if (!std::exchange(may_guess_, false)) return false;
    evidence_.explain([] { return "This teacher does not settle guesses, so make no more."; });
    return true;
  }

  ChangedPlaces take_changes() override {
    ChangedPlaces changed = theory_.take_changes();
    const bool offers_theory = &offer() == &theory_.rules();
    if (!std::exchange(offered_theory_, offers_theory) || !offers_theory) changed.reset();
    return changed;
  }

  [[nodiscard]] const HornTheory& rules() const override {
    return step_ == Step::kEnvelope ? envelope_.rules() : theory_.rules();
  }
  [[nodiscard]] const HornTheory& offer() const override {
    return step_ == Step::kPositiveCollection || step_ == Step::kNarrow ? varied_ : rules();
  }
  [[nodiscard]] bool is_guessing() const override {
    return step_ == Step::kEnvelope || step_ == Step::kPositiveCollection;
  }

 private:
  enum class Step : std::uint8_t { kExplain, kEnvelope, kPositiveCollection, kNarrow };

  [[nodiscard]] bool uses(HornTechnique technique) const { return options_.uses(technique); }
  [[nodiscard]] bool guesses(HornTechnique technique) const {
    return may_guess_ && uses(technique) && !teacher_.expects_few_rules() &&
           evidence_.attributes() * teacher_.fullest() <=
               kLargestGuess * (1 + (theory_.rules_found() / kRulesPerTest));
  }

  bool guess_envelope() {
    if (!envelope_.renew(theory_.rules_found())) return false;
    evidence_.explain([&] {
      if (evidence_.positives().size() == 0) {
        return std::string("Start with the boldest guess, that nothing is positive.");
      }
      return fmt::format("Guess every rule that holds for the {}: only a positive can refute that.",
                         counted(evidence_.positives().size(), "known positive"));
    });
    step_ = Step::kEnvelope;
    return true;
  }

  void review_singles() {
    const bool are_wanted = guesses(HornTechnique::kSinglePremises) && teacher_.refutations_pay() &&
                            (!has_withdrawn_singles_ || teacher_.gives_informative_positives());
    if (are_wanted == has_singles_) return;
    has_singles_ = are_wanted;
    if (are_wanted) {
      guess_single_premises(theory_, evidence_);
    } else {
      evidence_.explain(
          [] { return "Those guesses do not pay: from now on, wait for negatives."; });
      theory_.withdraw_guesses();
      has_withdrawn_singles_ = true;
    }
  }

  bool collect_positive() {
    const bool draws_negatives = negatives_drawn_ > positives_drawn_ + kNegativesForgiven;
    if (draws_negatives || evidence_.certifies_rules() ||
        !needs_more_samples(teacher_, questioner_.asked(), context_.equivalence_cost)) {
      return false;
    }
    varied_ = theory_.rules();
    add_improbable_rules(varied_, evidence_.positives(), evidence_.attributes(), random_);
    evidence_.explain([&] {
      return fmt::format(
          "One more positive would say something about every rule, so offer {} "
          "that are probably wrong as well.",
          counted(varied_.size() - theory_.rules().size(), "rule"));
    });
    step_ = Step::kPositiveCollection;
    return true;
  }

  void narrow_conclusions() {
    if (!evidence_.witnesses().empty()) return;
    varied_ = with_likeliest_conclusions(theory_.rules(), evidence_, insisted_);
    step_ = Step::kNarrow;
  }

  void explain_negatives() {
    if (uses(HornTechnique::kReuse)) {
      while (const auto negative = theory_.unexplained_negative()) {
        context_.checkpoint();
        explainer_.explain(*negative);
      }
    } else if (const auto x = std::exchange(fresh_negative_, {}); x && theory_.close(*x) == x) {
      explainer_.explain(*x);
    }
  }

  void probe() {
    probes_.start_round();
    for (;; explain_negatives()) {
      if (const auto negative = probes_.find_negative()) {
        const std::size_t before = questioner_.asked();
        const AttributeSet premise = explainer_.explain_loose(*negative);
        // A wrong "no" to a probe with extras has no short reason, and saves no equivalence query.
        const bool is_doubtful =
            premise.count() > std::max(negative->count() / 2, kLongestUsualPremise);
        if (!teacher_.gives_informative_positives() || is_doubtful)
          probes_.charge(questioner_.asked() - before);
      } else if (!probes_.find_positive(teacher_.gives_informative_positives())) {
        break;
      }
    }
    theory_.catch_up();
  }

  Evidence& evidence_;
  Context& context_;
  HornOptions options_;
  bool may_guess_;
  Random random_;
  WorkingTheory theory_;
  TeacherProfile teacher_;
  Questioner questioner_;
  Explainer explainer_;
  RandomProbes probes_;
  FewRulesTest few_rules_test_;
  EnvelopeGuess envelope_;
  Step step_ = Step::kExplain;
  HornTheory varied_;                   // The offer, where it has more or less than the rules.
  std::vector<AttributeSet> insisted_;  // Negatives that only a narrowed offer accepted.
  std::size_t positives_drawn_ = 0;
  std::size_t negatives_drawn_ = 0;
  std::optional<AttributeSet> fresh_negative_;
  bool offered_theory_ = false;  // At the last take_changes().
  bool has_singles_ = false;
  bool has_withdrawn_singles_ = false;
};

}  // namespace

std::unique_ptr<Strategy> adaptive_strategy(Evidence& evidence, const HornOptions& options) {
  return std::make_unique<Adaptive>(evidence, options);
}

}  // namespace querist::horn
