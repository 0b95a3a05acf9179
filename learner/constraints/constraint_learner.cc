// Each refusal is put down to a cause, and each cause has a version space of its own. The stages
// take turns until a whole round of them changes nothing:
//
//   cover single values and pairs     a no shows a constraint that was missing
//   look for islands                  a yes shows values that work only together
//   probe and challenge constraints   a yes shows that one was too wide
//   break constraints together        likewise, where each is in the way of testing another
//   cover longer combinations
//
// Whenever a cause is in doubt, a question that halves its suspects goes before all of them.
#include "querist/learner/constraints/constraint_learner.h"

#include <fmt/core.h>

#include <cmath>

#include "querist/learner/constraints/conclusion.h"
#include "querist/learner/constraints/forecast.h"
#include "querist/learner/constraints/intake.h"
#include "querist/learner/constraints/relations/staircase.h"
#include "querist/learner/constraints/stages/amount_questions.h"
#include "querist/learner/constraints/stages/borders.h"
#include "querist/learner/constraints/stages/challenges.h"
#include "querist/learner/constraints/stages/confirmations.h"
#include "querist/learner/constraints/stages/covering.h"
#include "querist/learner/constraints/stages/edges.h"
#include "querist/learner/constraints/stages/first_positive_search.h"
#include "querist/learner/constraints/stages/hull_probes.h"
#include "querist/learner/constraints/stages/islands.h"
#include "querist/learner/constraints/stages/joint_breaks.h"
#include "querist/learner/constraints/stages/leanings.h"
#include "querist/learner/constraints/stages/narrowing.h"
#include "querist/learner/constraints/stages/pool_rows.h"
#include "querist/learner/constraints/stages/rivals.h"
#include "querist/learner/constraints/stages/stretches.h"
#include "querist/learner/constraints/stages/whole_space.h"
#include "querist/learner/constraints/tuning.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

class ConstraintLearner final : public Learner {
 public:
  ConstraintLearner(Context& context, ConstraintOptions options)
      : context_(context), options_(std::move(options)), inquiry_(context, options_.relations) {
    end_.strength_wanted = options_.strength.value_or(0);
    if (options_.exhaustive && whole_space_.size() > limits::kRows) {
      throw InputError(
          fmt::format("there are more than {} cases, too many to ask about each; use --strength in "
                      "place of --exhaustive",
                      limits::kRows));
    }
  }

  void run() override {
    try {
      presume_earlier_result();
      intake_.catch_up();
      end_.positives_given = inquiry_.cases.positives.size();
      end_.kind = inquire();
    } catch (const Contradiction& contradiction) {
      contradiction_ = contradiction.examples;
    } catch (const Interrupted&) {
      is_over_ = true;
      throw;
    }
    is_over_ = true;
  }

  [[nodiscard]] Result result() const override {
    if (!is_over_ || !contradiction_.empty()) return unfinished_result();
    Result result = final_result(inquiry_, end_);
    if (intake_.left_out() > 0) {
      result.notes.push_back(
          fmt::format("Left out: {} with unknown values.", counted(intake_.left_out(), "example")));
    }
    return result;
  }

  [[nodiscard]] std::vector<std::string> outline() const override {
    std::vector<std::string> lines;
    for (const Conjunction& never : inquiry_.working.constraints().forbidden)
      lines.push_back(constraint_text(never, context_.schema));
    return lines;
  }

  [[nodiscard]] std::string progress() const override {
    return fmt::format("{}, {}", counted(inquiry_.causes.all().size(), "constraint"), purpose_);
  }

 private:
  using End = InquiryEnd::Kind;
  using Stages = std::vector<QuestionSource*>;

  End inquire() {
    const bool can_choose = context_.membership != nullptr && context_.pool.empty();
    if (context_.constraint_equivalence != nullptr) {
      if (can_choose && context_.equivalence_cost >= constraint_tuning::kCostlyEquivalence &&
          find_first_positive()) {
        take_turns([this] { return Stages{&pairs_, &challenges_}; });
      }
      if (const auto end = follow_counterexamples(can_choose)) return *end;
    }
    if (can_choose) {
      test();
    } else if (context_.membership != nullptr) {
      PoolRows rows(inquiry_);
      while (ask_batch({&rows})) {
      }
    }
    if (!can_choose || whole_space_.is_answered()) intake_.settle();
    if (whole_space_.is_answered()) return End::kListed;
    return context_.membership != nullptr ? End::kTested : End::kFitted;
  }

  void test() {
    const bool lists_all =
        options_.exhaustive ||
        (whole_space_.size() <= constraint_tuning::kSmallSpace && !options_.earlier);
    announce_cost(lists_all);
    if (find_first_positive()) take_turns([this] { return testing_stages(); });
    end_.is_cut_short = end_.is_cut_short || staircase_.is_given_up();
    const auto known = static_cast<double>(inquiry_.cases.labels.size());
    const double share_left = inquiry_.causes.has_shared_messages() && !options_.earlier
                                  ? constraint_tuning::kShareLeftToListInDoubt
                                  : constraint_tuning::kShareLeftToList;
    if (lists_all || whole_space_.size() <= known * (1 + share_left)) {
      while (ask_batch({&whole_space_})) {
      }
    }
    if (!whole_space_.is_answered() || lists_all) intake_.doubt_flukes();
  }

  bool find_first_positive() {
    FirstPositiveSearch search(inquiry_);
    while (inquiry_.cases.positives.empty() && ask_batch({&search})) {
    }
    return !inquiry_.cases.positives.empty();
  }

  Stages testing_stages() {
    Stages stages{&pairs_, &probes_, &challenges_, &joint_breaks_, &leanings_, &longer_};
    // Messages make the other stages cheap, and they then find most islands too.
    stages.insert(stages.begin() + (inquiry_.causes.has_a_mute_one() ? 1 : 4), &islands_);
    if (options_.earlier) stages.insert(stages.begin() + 1, &confirmations_);
    if (std::ranges::any_of(context_.schema, &Feature::is_ordered) ||
        !inquiry_.cases.numbers.features.empty())
      add_stages_for_numbers(stages);
    if (options_.earlier) std::erase(stages, &leanings_);
    return stages;
  }

  void add_stages_for_numbers(Stages& stages) {
    if (options_.earlier) stages.insert(stages.begin() + 2, {&rivals_, &borders_});
    // While a border is followed in steps, it is worth more to find steps than to polish them.
    stages.insert(stages.begin() + (staircase_.is_being_climbed() ? 1 : 0), {&rivals_, &borders_});
    stages.insert(stages.end() - 2, {&edges_, &stretches_});
    if (std::ranges::any_of(context_.schema, &Feature::is_ordered))
      stages.insert(stages.end() - 2, &values_);
  }

  /// The later a stage, the more it costs, so a change sends the run back to the first.
  void take_turns(const std::function<Stages()>& stages) {
    const auto changes_something = [&](QuestionSource* stage) {
      const std::uint64_t version = inquiry_.causes.version();
      const bool runs_to_its_end = stage == &pairs_ || stage == &probes_ || stage == &challenges_ ||
                                   stage == &confirmations_ || stage == &rivals_ ||
                                   stage == &borders_;
      try {
        narrowing_.start();
        stage->start();
        while (!staircase_.is_given_up() && ask_batch({&amounts_, &narrowing_, stage}) &&
               (runs_to_its_end || version == inquiry_.causes.version())) {
        }
      } catch (const OutOfReach&) {
        inquiry_.batch.clear();
        end_.is_cut_short = true;
      }
      return version != inquiry_.causes.version();
    };
    do {
      if (!inquiry_.cases.numbers.features.empty()) inquiry_.causes.release_shared_refusals();
      inquiry_.working.catch_up();
    } while (std::ranges::any_of(stages(), changes_something));
  }

  /// Nothing where the oracle gives no verdict that leads on.
  std::optional<End> follow_counterexamples(bool can_choose) {
    for (;;) {
      while (can_choose && ask_batch({&narrowing_})) {
      }
      const Constraints hypothesis =
          forbidden_by(interim_result(inquiry_).learned_constraints->constraints);
      explain("asking for a case on which the constraints are wrong");
      const auto verdict = context_.constraint_equivalence->check_constraints(hypothesis, {});
      end_.guarantee = verdict.guarantee;
      if (verdict.verdict == Verdict::kHolds) return End::kCertified;
      const std::size_t known = inquiry_.cases.labels.size();
      intake_.catch_up();
      if (verdict.verdict != Verdict::kRefuted || inquiry_.cases.labels.size() == known)
        return std::nullopt;
    }
  }

  /// Asks as many questions as can be in flight, from the first sources that have any.
  bool ask_batch(std::initializer_list<QuestionSource*> sources) {
    std::vector<QuestionSource*> askers;
    for (QuestionSource* source : sources) {
      while (askers.size() < std::max<std::size_t>(context_.jobs, 1)) {
        std::optional<Instance> question = source->next();
        if (!question) break;
        inquiry_.batch.push_back(std::move(*question));
        askers.push_back(source);
      }
    }
    if (askers.empty()) return false;
    explain(askers.front()->purpose());
    const std::vector<Classification> answers = context_.membership->classify(inquiry_.batch, {});
    for (std::size_t i = 0; i < askers.size(); ++i) {
      askers[i]->heard(inquiry_.batch[i], answers[i].label);
      inquiry_.cases.labels.try_emplace(inquiry_.batch[i], Label::kUnknown);
    }
    inquiry_.batch.clear();
    intake_.catch_up();
    intake_.suspect_flakes();
    return true;
  }

  void explain(std::string purpose) {
    if (context_.explain && purpose != purpose_) context_.explain(fmt::format("Now {}.", purpose));
    purpose_ = std::move(purpose);
  }

  void presume_earlier_result() {
    if (!options_.earlier) return;
    for (const Constraint& constraint : options_.earlier->constraints) {
      const auto kind = constraint.example ? inquiry_.cases.messages.kind_of(constraint.reason,
                                                                             *constraint.example)
                                           : MessageKinds::kNone;
      inquiry_.causes.presume(constraint, kind);
    }
  }

  [[nodiscard]] CoveringPlan plan_for_pairs() const {
    return {.most_size = std::min<std::size_t>(options_.strength.value_or(2), 2),
            .is_cautious = !options_.earlier,
            .follows_borders = options_.earlier.has_value(),
            .most_values = options_.strength ? constraint_tuning::kMostValuesCoveredOnRequest
                                             : constraint_tuning::kMostValuesCovered,
            .parts = constraint_tuning::kPartsInPairs};
  }

  [[nodiscard]] static CoveringPlan plan_for_values() {
    return {.most_size = 1,
            .most_values = constraint_tuning::kMostValuesTried,
            .parts = constraint_tuning::kParts};
  }

  [[nodiscard]] CoveringPlan plan_for_longer() const {
    CoveringPlan plan = plan_for_pairs();
    plan.least_size = 3;
    plan.is_cautious = false;
    plan.parts = 1;
    plan.most_size = options_.strength.value_or(3);
    if (options_.strength) return plan;
    if (inquiry_.cases.numbers.features.size() > 1)
      plan.most_values = constraint_tuning::kMostNumbersInTriples;
    if (HeldCombinations(cells_to_cover(context_.schema, {}, plan.most_values)).count(3) >
        constraint_tuning::kMostCombinations)
      plan.most_size = 2;
    plan.follows_borders = true;
    plan.patience = [this] { return patience(); };
    return plan;
  }

  [[nodiscard]] double patience() const {
    const auto asked = static_cast<double>(inquiry_.cases.labels.size());
    const double usual =
        constraint_tuning::kLeastPatience + (constraint_tuning::kPatienceShare * asked);
    if (!options_.earlier) return usual;
    const double share = options_.earlier->was_rechecked ? 1 : constraint_tuning::kRecheckShare;
    return std::min(usual,
                    std::floor(share * static_cast<double>(options_.earlier->questions)) - asked);
  }

  void announce_cost(bool lists_all) {
    if (static_cast<double>(context_.examples.size()) >= whole_space_.size()) return;
    if (lists_all) {
      return context_.announce(
          fmt::format("There are {:.0f} cases, and each will be tried.", whole_space_.size()));
    }
    const double pairs = pairs_.questions_expected();
    double longer =
        options_.strength.value_or(3) > 2 ? std::max(longer_.questions_expected() - pairs, 0.0) : 0;
    if (!options_.strength) longer = std::min(longer, std::max(patience(), 0.0));
    context_.announce(forecast(inquiry_, options_, pairs + longer, whole_space_.size()));
  }

  [[nodiscard]] Result unfinished_result() const {
    Result result = interim_result(inquiry_);
    if (contradiction_.empty()) return result;
    result.status = Status::kInconsistent;
    result.guarantee = {};
    result.conflict = contradiction_;
    result.notes.emplace_back(
        contradiction_.size() > 1
            ? "One case has both a yes and a no. Correct one, or add the feature that tells them "
              "apart."
            : "This case works, though the background forbids it. Correct one of the two.");
    return result;
  }

  Context& context_;
  ConstraintOptions options_;
  Inquiry inquiry_;
  Intake intake_{inquiry_};
  Narrowing narrowing_{inquiry_};
  CoveringQuestions pairs_{inquiry_, plan_for_pairs()};
  Confirmations confirmations_{inquiry_};
  Challenges challenges_{inquiry_};
  HullProbes probes_{inquiry_};
  JointBreaks joint_breaks_{inquiry_};
  Islands islands_{inquiry_};
  AmountQuestions amounts_{inquiry_};
  Rivals rivals_{inquiry_};
  Borders borders_{inquiry_};
  Edges edges_{inquiry_, options_.earlier ? constraint_tuning::kRecheckShare : 1};
  CoveringQuestions values_{inquiry_, plan_for_values()};
  Stretches stretches_{inquiry_};
  StaircaseWatch staircase_{inquiry_};
  Leanings leanings_{inquiry_};
  CoveringQuestions longer_{inquiry_, plan_for_longer()};
  WholeSpace whole_space_{inquiry_};
  InquiryEnd end_;
  std::vector<Example> contradiction_;
  std::string purpose_ = "starting";
  bool is_over_ = false;
};

}  // namespace

LearnerFactory constraint_learner(ConstraintOptions options) {
  return [options = std::move(options)](Context& context) {
    return std::make_unique<ConstraintLearner>(context, options);
  };
}

}  // namespace querist
