#include "querist/learner/equivalence/testing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "querist/learner/equivalence/assurance.h"
#include "querist/learner/equivalence/characteristic_models.h"
#include "querist/learner/equivalence/exhaustive.h"
#include "querist/learner/equivalence/horn_check.h"
#include "querist/learner/equivalence/positive_guesses.h"
#include "querist/learner/equivalence/rule_probes.h"
#include "querist/logic/form.h"
#include "querist/logic/setting_names.h"

namespace querist {
namespace tester {
namespace {

constexpr std::size_t kUncapped = std::numeric_limits<std::size_t>::max();
constexpr std::uint64_t kSampleStream = 3;
constexpr std::uint64_t kBorderStream = 4;

Judgement refuted_by(Example counterexample) {
  return {.verdict = Verdict::kRefuted, .counterexample = std::move(counterexample)};
}

/// Runs the stages, from the one that most cheaply refutes a hypothesis to the one that vouches
/// for it. Only a hypothesis that passes all others reaches the sample, so rounds stay few.
class Tester : public EquivalenceOracle {
 public:
  Tester(Context& context, TestPlan plan)
      : context_(context), plan_(std::move(plan)), known_(context) {}

  Judgement check(const Hypothesis& hypothesis, const Excusal& excused,
                  const Request& /*request*/) override {
    TestedHypothesis tested(known_, hypothesis, excused, plan_.exhaustive);
    SearchRecord record;
    if (!known_.has_positive()) look_for_positive(tested);
    if (!known_.has_positive() && !plan_.exhaustive) {
      return {.guarantee = no_positive_guarantee(known_.size())};
    }
    if (auto found = tested.known_counterexample()) return refuted_by(std::move(*found));
    if (auto found = search(tested, record)) return refuted_by(std::move(*found));
    return plan_.exhaustive ? try_everything(tested) : try_sample(tested, record);
  }

 private:
  /// Stops at the first positive, as that refutes the hypothesis that nothing works.
  void look_for_positive(const TestedHypothesis& tested) {
    const Hypothesis nothing = Conjunction::nothing();
    TestedHypothesis search(known_, nothing, {}, false);
    if (may_search() && tested.rules() &&
        Pass(first_positive_, search, first_positive_guesses(context_)).run()) {
      return;
    }
    if (const std::optional<Sampler> sampler = choose_sampler(search)) {
      test_on_sample(search, sampling_, *sampler, sample_size(plan_.epsilon, plan_.delta, 1),
                     Random(mix(context_.seed, kSampleStream)));
    }
  }

  std::optional<Example> search(TestedHypothesis& tested, SearchRecord& record) {
    if (!may_search() || !tested.rules()) return std::nullopt;

    CharacteristicModels characteristic(tested);
    Pass models(models_, tested, [&] { return characteristic.next(); });
    Pass quick(new_rules_, tested, rule_probes_.quick(tested));
    // Until a maximal model is positive, rules are missing that would spoil any maximal probe.
    if (!characteristic.has_maximal_positive()) {
      if (auto found = models.step()) return found;
    }
    if (auto found = quick.run_while_fruitful()) return found;
    if (auto found = models.run()) return found;
    Pass probes(probes_, tested, rule_probes_.thorough(tested));
    if (auto found = probes.run()) return found;
    record.models_proved = models.is_complete() && !characteristic.gave_up();
    record.models_capped = !record.models_proved;
    record.probes = probes.answered();

    if (plan_.exhaustive || tested.has_witness()) return std::nullopt;
    const auto draws = static_cast<std::size_t>(std::ceil(1 / plan_.epsilon));
    return Pass(horn_check_, tested, horn_checks(tested, draws)).run();
  }

  /// Where positives are rare, a sample has none, and would pass "nothing works" as well.
  std::optional<Example> try_border(TestedHypothesis& tested) {
    const std::optional<Sampler> border = border_sampler(tested);
    if (!border || !may_search()) return std::nullopt;
    const std::size_t size = std::min(plan_.stage_cap, sample_size(plan_.epsilon, plan_.delta, 1));
    const Random random(mix(context_.seed, kBorderStream));
    return test_on_sample(tested, border_, *border, size, random).counterexample;
  }

  Judgement try_sample(TestedHypothesis& tested, SearchRecord& record) {
    const std::optional<Sampler> sampler = choose_sampler(tested);
    if (!sampler) return {};
    if (const double share = accepted_share(tested, *sampler); share < plan_.epsilon) {
      record.rare_share = share;
      if (auto found = try_border(tested)) return refuted_by(std::move(*found));
    }
    const std::size_t size = sample_size(plan_.epsilon, plan_.delta, ++round_);
    // The bound needs draws that had no part in shaping the hypothesis.
    const std::uint64_t stream = mix(mix(context_.seed, kSampleStream), round_);
    const Random random(mix(stream, digest_of(tested.hypothesis())[0]));
    SampleOutcome sample = test_on_sample(tested, sampling_, *sampler, size, random);
    if (sample.counterexample) return refuted_by(std::move(*sample.counterexample));
    // Rules that allow next to nothing, and never let some attribute vary, may describe just one
    // of several groups of positives. No sample tells them from the truth.
    if (record.rare_share == 0.0 && form_of(tested.hypothesis()) == Form::kRules) {
      record.never_seen = never_seen(tested);
    }
    return {.verdict = record.never_seen.empty() ? Verdict::kNoneFound : Verdict::kUnknown,
            .guarantee = sampled_guarantee(tested, plan_, record, *sampler, sample, size)};
  }

  Judgement try_everything(TestedHypothesis& tested) {
    Pass pass(everything_, tested, every_instance(context_));
    if (auto found = pass.run()) return refuted_by(std::move(*found));
    return {.verdict = pass.is_complete() ? Verdict::kHolds : Verdict::kNoneFound,
            .guarantee = exhaustive_guarantee(tested, pass.answered(), pass.is_complete())};
  }

  std::optional<Sampler> choose_sampler(const TestedHypothesis& tested) {
    if (plan_.distribution == Distribution::kRows) return row_sampler(plan_.rows);
    if (plan_.distribution == Distribution::kBorder) {
      if (auto border = border_sampler(tested)) return border;
    }
    if (uniform_for_ != context_.certain_rules.size()) {
      uniform_ = uniform_sampler(context_);
      uniform_for_ = context_.certain_rules.size();
    }
    return uniform_ ? uniform_ : border_sampler(tested);
  }

  [[nodiscard]] bool may_search() const { return context_.pool.empty() && plan_.stage_cap > 0; }

  Context& context_;
  TestPlan plan_;
  KnownAnswers known_;
  RuleProbes rule_probes_;
  // Mostly one of the first two guesses works, and then there is nothing to warn of.
  TestStage first_positive_{"looking for a first yes", plan_.stage_cap, 2};
  TestStage models_{"asking the characteristic models", plan_.stage_cap};
  TestStage new_rules_{"trying new rules", plan_.stage_cap};
  TestStage probes_{"probing each rule", plan_.stage_cap};
  TestStage horn_check_{"checking that if-then rules are enough", plan_.stage_cap};
  TestStage border_{"sampling the border", kUncapped};
  TestStage sampling_{"sampling", kUncapped};
  TestStage everything_{"asking every instance", kUncapped};
  std::size_t round_ = 0;
  std::optional<Sampler> uniform_;
  std::optional<std::size_t> uniform_for_;  // How many certain rules it obeys.
};

}  // namespace
}  // namespace tester

std::unique_ptr<EquivalenceOracle> make_tester(Context& context, TestPlan plan) {
  if (!context.pool.empty()) {
    if (plan.exhaustive || plan.distribution != Distribution::kUniform) {
      throw InputError(
          fmt::format("with a pool only its rows can be asked about, and the sample is drawn from "
                      "them: leave out {} and {}",
                      setting_names().exhaustive, setting_names().distribution));
    }
    plan.distribution = Distribution::kRows;
    for (const Example& row : context.pool) plan.rows.push_back(row.instance);
  }
  if (plan.distribution == Distribution::kRows) {
    std::erase_if(plan.rows, [&](const Instance& row) {
      return classify(context.certain_rules, row) == Label::kNegative;
    });
    if (plan.rows.empty()) throw InputError("there is no row to sample that obeys the known rules");
  }
  if (plan.exhaustive && !tester::has_at_most(context, TestPlan::kMostExhaustive)) {
    throw InputError(
        fmt::format("{} is limited to {} instances, and these features have more: leave it out, or "
                    "use fewer features",
                    setting_names().exhaustive, TestPlan::kMostExhaustive));
  }
  context.equivalence_is_derived = true;
  context.honours_excusals = true;
  context.knows_envelope = true;
  return std::make_unique<tester::Tester>(context, std::move(plan));
}

}  // namespace querist
