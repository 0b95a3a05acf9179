// The loop that all variants share: offer a hypothesis, learn from the counterexample, and say at
// the end how sure the result is. On a target that is not Horn it follows Blum, Koudijs, Ozaki and
// Touileb ("Learning Horn envelopes via queries from language models"), and excuses each negative
// that is an intersection of positives.

#include "querist/learner/horn/horn_learner.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "querist/learner/horn/ending.h"
#include "querist/learner/horn/offered_theory.h"
#include "querist/learner/horn/strategy.h"
#include "querist/learner/horn/techniques/deduction.h"
#include "querist/learner/horn/techniques/envelope_guess.h"
#include "querist/learner/horn/tuning.h"
#include "querist/learner/horn/witness.h"
#include "querist/logic/notation.h"

namespace querist::horn {
namespace {

/// An unfinished rule over thousands of attributes says next to nothing, and would take minutes to
/// write out as constraints. Returns whether there were such.
bool drop_largest_guesses(HornTheory& rules) {
  const auto size_of_guess = [](const Rule& rule) {
    return (rule.premise.count() + 1) * (rule.impossible ? 1 : rule.conclusion.count());
  };
  std::vector<std::size_t> sizes;
  for (const Rule& rule : rules) sizes.push_back(size_of_guess(rule));
  std::ranges::sort(sizes);
  std::size_t total = 0;
  const auto too_large = std::ranges::find_if(
      sizes, [&](std::size_t size) { return (total += size) > kLargestGuessShown; });
  return too_large != sizes.end() && std::erase_if(rules, [&](const Rule& rule) {
                                       return size_of_guess(rule) >= *too_large;
                                     }) > 0;
}

class HornLearner final : public Learner {
 public:
  HornLearner(Context& context, HornOptions options)
      : context_(context),
        options_(std::move(options)),
        evidence_(context),
        strategy_(make_strategy()) {}

  void run() override {
    try {
      evidence_.catch_up();
      if (context_.equivalence != nullptr) {
        learn_by_queries();
      } else {
        learn_from_examples();
      }
      find_pair_witness(evidence_);
      has_ended_ = true;
    } catch (const Clash& clash) {
      clash_ = clash;
    }
  }

  [[nodiscard]] Result result() const override {
    Result result{.learner = "horn"};
    if (has_ended_) {
      conclude(last_, offered_.rules(), evidence_, result);
      return result;
    }
    HornTheory rules = strategy_->rules();
    const bool is_truncated = drop_largest_guesses(rules);
    rules.insert(rules.begin(), context_.certain_rules.begin(), context_.certain_rules.end());
    std::erase_if(rules, is_void);
    RuleFindings findings = rule_findings(rules, context_.certain_rules);
    findings.truncated = is_truncated;
    findings.witnesses = clearest_witnesses(evidence_);
    result.findings = std::move(findings);
    if (clash_) {
      result.status = Status::kInconsistent;
      result.conflict = clash_->examples;
      result.conflict_rules = clash_->rules;
    }
    return result;
  }

  [[nodiscard]] std::vector<std::string> outline() const override {
    std::vector<std::string> lines;
    for (const Rule& rule : with_certain_rules(context_.certain_rules, strategy_->rules()))
      lines.push_back(to_text(rule, context_.schema));
    return lines;
  }

  [[nodiscard]] std::string progress() const override {
    return counted(offered_.rules().size(), strategy_->is_guessing() ? "guessed rule" : "rule");
  }

 private:
  void learn_by_queries() {
    for (bool is_first = true;; is_first = false) {
      prepare();
      const bool has_changed =
          offered_.update(context_.certain_rules, strategy_->offer(), strategy_->take_changes());
      const bool excuses_more = update_excusal();
      if (has_changed || excuses_more || is_first) {
        Judgement judgement = context_.equivalence->check(offered_.hypothesis(), excusal(),
                                                          {.edit = &offered_.edit()});
        evidence_.catch_up();
        if (judgement.verdict == Verdict::kRefuted)
          learn(*judgement.counterexample, offered_.rules());
        last_ = {judgement.verdict, std::move(judgement.guarantee)};
        if (last_.verdict == Verdict::kRefuted) continue;
      }
      if (last_.verdict == Verdict::kHolds || !strategy_->retreat()) return;
    }
  }

  void learn_from_examples() {
    for (const Example& row : context_.pool) {
      if (!row.instance.is_complete()) continue;
      if (deduced_label(row.instance.true_attributes(), evidence_)) {
        ++context_.deduced;
      } else {
        evidence_.ask(row.instance.true_attributes());
      }
    }
    RowBasis basis = envelope_of(evidence_, kMostRulesFromExamples, kMostWorkOnExamples);
    last_ = {.is_unchecked = true, .is_truncated = basis.truncated};
    offered_.update({}, basis.rules, std::nullopt);
  }

  void prepare() {
    do {
      context_.checkpoint();
      leave_variant_if_not_horn();
      strategy_->prepare();
    } while (certify_a_rule());
  }

  void learn(const Example& counterexample, const HornTheory& refuted) {
    leave_variant_if_not_horn();
    if (counterexample.label == Label::kPositive || counterexample.instance.is_complete()) {
      strategy_->learn(counterexample, refuted);
    }
  }

  /// Returns whether it asked.
  bool certify_a_rule() {
    if (!evidence_.certifies_rules() || strategy_->is_guessing()) return false;
    for (const Rule& rule : strategy_->rules()) {
      if (is_void(rule) || settled_premises_.contains(rule.premise)) continue;
      if (evidence_.certain().entails(rule)) {
        settled_premises_.insert(rule.premise);
        continue;
      }
      const Judgement judgement = context_.implication->confirm(rule, {});
      evidence_.catch_up();
      if (judgement.verdict == Verdict::kRefuted) {
        learn(*judgement.counterexample, {rule});
      } else {
        settled_premises_.insert(rule.premise);
      }
      return true;
    }
    return false;
  }

  void leave_variant_if_not_horn() {
    if (options_.variant == HornVariant::kDefault || evidence_.witnesses().empty()) return;
    context_.announce(
        "The target is not Horn, which this variant cannot cope with; the default learner takes "
        "over.");
    options_.variant = HornVariant::kDefault;
    strategy_ = make_strategy();
  }

  std::unique_ptr<Strategy> make_strategy() {
    switch (options_.variant) {
      case HornVariant::kTextbook: return textbook_strategy(evidence_);
      case HornVariant::kHorn1: return horn1_strategy(evidence_);
      case HornVariant::kDefault: break;
    }
    return safeguarded(adaptive_strategy(evidence_, options_), evidence_,
                       kRoundsPerAttributeUnguarded * (evidence_.attributes() + 1));
  }

  bool update_excusal() {
    if (!context_.honours_excusals && !context_.knows_envelope) return false;
    return std::exchange(excusals_, evidence_.excused().size()) != evidence_.excused().size();
  }

  [[nodiscard]] Excusal excusal() const {
    return {std::span(evidence_.excused()).first(excusals_),
            context_.knows_envelope && excusals_ > 0};
  }

  Context& context_;
  HornOptions options_;
  Evidence evidence_;
  std::unique_ptr<Strategy> strategy_;
  OfferedTheory offered_;
  std::size_t excusals_ = 0;
  std::unordered_set<AttributeSet> settled_premises_;
  Ending last_;
  bool has_ended_ = false;
  std::optional<Clash> clash_;
};

}  // namespace
}  // namespace querist::horn

namespace querist {

LearnerFactory horn_learner(HornOptions options) {
  return [options = std::move(options)](Context& context) -> std::unique_ptr<Learner> {
    for (const Feature& feature : context.schema) {
      if (feature.kind == FeatureKind::kBoolean) continue;
      throw InputError(fmt::format(
          "the Horn learner needs Boolean features, but {} is {}: make one attribute of each value",
          quoted_name(feature.name), name_of(feature.kind)));
    }
    return std::make_unique<horn::HornLearner>(context, options);
  };
}

}  // namespace querist
