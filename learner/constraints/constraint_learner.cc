// Each refusal is put down to a cause, and each cause has a version space of its own. The stages
// take turns until a whole round of them changes nothing:
//
//   cover single values and pairs     a no shows a constraint that was missing
//   challenge each constraint         a yes shows a condition that it lacked
//   try lopsided cases                a no shows a long constraint
//   look for coincidences             a yes shows that the wrong pair of values was blamed
//   look for exceptions               a yes shows values that work only together
//   cover longer combinations, and where constraints are long, try cases at random
//
// Whenever a cause is in doubt, a question that halves its suspects goes before all of them.
#include "querist/learner/constraints/constraint_learner.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "querist/learner/constraints/conclusion.h"
#include "querist/learner/constraints/forecast.h"
#include "querist/learner/constraints/intake.h"
#include "querist/learner/constraints/partial/learner.h"
#include "querist/learner/constraints/scheduler.h"
#include "querist/learner/constraints/stages/amount_questions.h"
#include "querist/learner/constraints/stages/borders.h"
#include "querist/learner/constraints/stages/challenges.h"
#include "querist/learner/constraints/stages/coincidences.h"
#include "querist/learner/constraints/stages/confirmations.h"
#include "querist/learner/constraints/stages/covering.h"
#include "querist/learner/constraints/stages/edges.h"
#include "querist/learner/constraints/stages/exceptions.h"
#include "querist/learner/constraints/stages/first_positive_search.h"
#include "querist/learner/constraints/stages/lopsided_cases.h"
#include "querist/learner/constraints/stages/narrowing.h"
#include "querist/learner/constraints/stages/pool_rows.h"
#include "querist/learner/constraints/stages/random_cases.h"
#include "querist/learner/constraints/stages/rivals.h"
#include "querist/learner/constraints/stages/stretches.h"
#include "querist/learner/constraints/stages/whole_space.h"
#include "querist/learner/constraints/tuning.h"
#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist::constraints {
namespace {

class ConstraintLearner final : public Learner {
 public:
  ConstraintLearner(Context& context, ConstraintOptions options)
      : context_(context), options_(std::move(options)), inquiry_(context, options_.relations) {
    end_.strength_wanted = options_.strength.value_or(0);
    if (options_.exhaustive && whole_space_.size() > limits::kRows) {
      throw InputError(
          fmt::format("there are more than {} cases, too many to ask about each; use {} in "
                      "place of {}",
                      limits::kRows, setting_names().strength, setting_names().exhaustive));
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
    return fmt::format("{}, {}", counted(inquiry_.causes.all().size(), "constraint"),
                       scheduler_.purpose());
  }

 private:
  using End = InquiryEnd::Kind;

  /// `generator`, unless its stage is left out.
  Generator* stage(std::string_view name, Generator& generator) const {
    return options_.without.contains(name) ? nullptr : &generator;
  }

  void ask_all(Generator& generator) {
    while (scheduler_.ask({&generator})) {
    }
  }

  End inquire() {
    const bool can_choose = context_.membership != nullptr && context_.pool.empty();
    if (context_.constraint_equivalence != nullptr) {
      if (can_choose && context_.equivalence_cost >= tuning::kCostlyEquivalence &&
          find_first_positive()) {
        take_turns([this] { return std::vector<Turn>{{&pairs_, true}, {&challenges_, true}}; });
      }
      if (const auto end = follow_counterexamples(can_choose)) return *end;
    }
    if (can_choose) {
      test();
    } else if (context_.membership != nullptr) {
      PoolRows rows(inquiry_);
      ask_all(rows);
    }
    if (!can_choose || whole_space_.is_answered()) intake_.settle();
    if (whole_space_.is_answered()) return End::kListed;
    return context_.membership != nullptr ? End::kTested : End::kFitted;
  }

  void test() {
    const bool lists_all =
        options_.exhaustive || (whole_space_.size() <= tuning::kSmallSpace && !options_.earlier);
    announce_cost(lists_all);
    if (find_first_positive()) take_turns([this] { return round_of_tests(); });
    end_.is_cut_short = scheduler_.is_cut_short();
    const auto known = static_cast<double>(inquiry_.cases.labels.size());
    const double share_left = inquiry_.causes.has_shared_messages() && !options_.earlier
                                  ? tuning::kShareLeftToListInDoubt
                                  : tuning::kShareLeftToList;
    if (lists_all || whole_space_.size() <= known * (1 + share_left)) ask_all(whole_space_);
    if (!whole_space_.is_answered() || lists_all) intake_.repeat_lone_refusals();
  }

  bool find_first_positive() {
    FirstPositiveSearch search(inquiry_);
    while (inquiry_.cases.positives.empty() && scheduler_.ask({&search})) {
    }
    return !inquiry_.cases.positives.empty();
  }

  void take_turns(const std::function<std::vector<Turn>()>& round) {
    scheduler_.run({stage("amounts", amounts_), &narrowing_}, round);
  }

  /// The later a stage, the more it costs.
  std::vector<Turn> round_of_tests() {
    const bool has_order = std::ranges::any_of(context_.schema, &Feature::is_ordered);
    const bool has_numbers = has_order || !inquiry_.cases.numbers.features.empty();
    const bool is_recheck = options_.earlier.has_value();
    Generator* triples = stage("triples", longer_);
    Generator* random = stage("random", random_);
    const std::vector<Generator*> relief{triples, random};
    std::vector<Turn> turns;
    const auto add_if = [&](bool is_wanted, std::initializer_list<Turn> more) {
      if (is_wanted) turns.insert(turns.end(), more);
    };
    const Turn rivals{stage("rivals", rivals_), true};
    const Turn borders{stage("borders", borders_), true};
    // While a border is followed in steps, it is worth more to find steps than to polish them.
    const bool is_climbing = scheduler_.is_on_a_staircase();
    add_if(has_numbers && !is_climbing, {rivals, borders});
    add_if(true, {{&pairs_, true}});
    add_if(is_recheck, {{&confirmations_, true}});
    add_if(has_numbers && (is_climbing || is_recheck), {rivals, borders});
    add_if(true, {{stage("challenges", challenges_), true, relief},
                  {stage("challenges", joint_challenges_), true, relief}});
    add_if(has_numbers, {{stage("edges", edges_)}, {stage("stretches", stretches_)}});
    add_if(has_order, {{&values_}});
    add_if(!is_recheck, {{stage("lopsided", lopsided_)}});
    add_if(true, {{stage("coincidences", coincidences_), false, relief},
                  {stage("exceptions", exceptions_), false, relief},
                  {triples},
                  {random}});
    return turns;
  }

  /// Nothing where the oracle gives no verdict that leads on.
  std::optional<End> follow_counterexamples(bool can_choose) {
    for (;;) {
      if (can_choose) ask_all(narrowing_);
      const Constraints hypothesis = std::get<Constraints>(hypothesis_of(interim_result(inquiry_)));
      scheduler_.explain("asking for a case on which the constraints are wrong");
      const auto verdict = context_.constraint_equivalence->check_constraints(hypothesis, {});
      end_.guarantee = verdict.guarantee;
      if (verdict.verdict == Verdict::kHolds) return End::kCertified;
      const std::size_t known = inquiry_.cases.labels.size();
      intake_.catch_up();
      if (verdict.verdict != Verdict::kRefuted || inquiry_.cases.labels.size() == known)
        return std::nullopt;
    }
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
            .most_values = options_.strength ? tuning::kMostValuesCoveredOnRequest
                                             : tuning::kMostValuesCovered,
            .parts = tuning::kPartsInPairs};
  }

  [[nodiscard]] static CoveringPlan plan_for_values() {
    return {.most_size = 1, .most_values = tuning::kMostValuesTried, .parts = tuning::kParts};
  }

  [[nodiscard]] CoveringPlan plan_for_longer() const {
    CoveringPlan plan = plan_for_pairs();
    plan.least_size = 3;
    plan.is_cautious = false;
    plan.parts = 1;
    plan.most_size = options_.strength.value_or(3);
    if (options_.strength) return plan;
    if (inquiry_.cases.numbers.features.size() > 1)
      plan.most_values = tuning::kMostNumbersInTriples;
    if (HeldCombinations(cells_to_cover(context_.schema, {}, plan.most_values)).count(3) >
        tuning::kMostCombinations)
      plan.most_size = 2;
    plan.follows_borders = true;
    plan.surprises = [this] { return surprises_in_longer(); };
    return plan;
  }

  /// Infinite where there is no budget.
  [[nodiscard]] double questions_left() const {
    if (!options_.earlier) return std::numeric_limits<double>::infinity();
    const double share = options_.earlier->was_rechecked ? 1 : tuning::kRecheckShare;
    return std::max(0.0, std::floor(share * static_cast<double>(options_.earlier->questions)) -
                             static_cast<double>(inquiry_.cases.labels.size()));
  }

  [[nodiscard]] double surprises_in_longer() const {
    return questions_left() == 0 ? 0 : inquiry_.causes.by_messages(tuning::kSurprisesInLonger);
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
    if (!options_.strength) {
      const double usual = tuning::kSurprisesInLonger.back() * tuning::kShortestRun;
      longer = std::min({longer, usual, questions_left()});
    }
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
  Scheduler scheduler_{inquiry_, intake_};
  Narrowing narrowing_{inquiry_};
  CoveringQuestions pairs_{inquiry_, plan_for_pairs()};
  Confirmations confirmations_{inquiry_};
  SingleChallenges challenges_{inquiry_};
  JointChallenges joint_challenges_{inquiry_};
  ExceptionSearch exceptions_{inquiry_};  // NOLINT(bugprone-throw-keyword-missing): by its name.
  Coincidences coincidences_{inquiry_};
  AmountQuestions amounts_{inquiry_};
  Rivals rivals_{inquiry_};
  Borders borders_{inquiry_};
  Edges edges_{inquiry_, options_.earlier ? tuning::kRecheckShare : 1};
  CoveringQuestions values_{inquiry_, plan_for_values()};
  Stretches stretches_{inquiry_};
  LopsidedCases lopsided_{inquiry_};
  CoveringQuestions longer_{inquiry_, plan_for_longer()};
  RandomCases random_{inquiry_};
  WholeSpace whole_space_{inquiry_};
  InquiryEnd end_;
  std::vector<Example> contradiction_;
  bool is_over_ = false;
};

}  // namespace
}  // namespace querist::constraints

namespace querist {

LearnerFactory constraint_learner(ConstraintOptions options) {
  return [options = std::move(options)](Context& context) -> std::unique_ptr<Learner> {
    const bool needs_whole_cases = options.earlier || options.exhaustive || !context.pool.empty();
    if (context.combination != nullptr && !needs_whole_cases) {
      if (options.without.empty()) return partial::learner(context, options);
      throw InputError(fmt::format(
          "the stage {} cannot be left out: it asks about whole cases, and this oracle is asked "
          "about a few values at a time",
          *options.without.begin()));
    }
    return std::make_unique<constraints::ConstraintLearner>(context, options);
  };
}

}  // namespace querist
