// Attribute exploration (Ganter 1984): for each next premise that obeys the confirmed rules, ask
// whether it implies all that the positives so far leave possible. Subsets come first, so that each
// "yes" is a rule of the canonical basis. Positives may have unknown values, as in Baader, Ganter,
// Sattler and Sertkaya, "Completing description logic knowledge bases using FCA" (2007).
//
// A rule on which the oracle cannot tell is neither assumed nor denied. Its conclusion is left out
// of the questions about every larger premise, and the rest is explored as usual.

#include "querist/learner/exploration/exploration.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "querist/learner/exploration/report.h"
#include "querist/learner/horn/tuning.h"
#include "querist/learner/horn/witness.h"
#include "querist/logic/basis/premise_search.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist::exploration {
namespace {

/// An oracle that cannot tell whether a premise is possible at all seldom knows what it implies.
constexpr std::size_t kMostUnknownsInARow = 2;
constexpr std::size_t kMostIdlePolls = 16;
/// Tried in turn; after them comes the solver.
constexpr std::array kSearchOrders{SearchOrder::kFewestQuestions, SearchOrder::kQuickest};

class Explorer final : public Learner {
 public:
  explicit Explorer(Context& context) : context_(context), state_(context.schema.size()) {}

  void run() override {
    take_what_is_given();
    while (is_consistent()) {
      const std::optional<Rule> rule = next_rule();
      if (!rule) break;
      if (const auto bounds = state_.known.deduce_counterexample(*rule)) {
        ++context_.deduced;
        search_->add_row(bounds->certain, bounds->possible);
      } else if (const auto question = without_open_conclusions(*rule); !question) {
        search_->pass();
      } else if (ask(*question) == Verdict::kUnknown) {
        ask_in_parts(*question);
      }
    }
    if (is_consistent()) look_for_witnesses();
    state_.is_finished = true;
  }

  [[nodiscard]] Result result() const override { return result_of(state_); }

  [[nodiscard]] std::vector<std::string> outline() const override {
    std::vector<std::string> lines;
    const auto list = [&](const HornTheory& rules, const char* remark) {
      for (const Rule& rule : rules) lines.push_back(to_text(rule, context_.schema) + remark);
    };
    list(state_.known.rules().rules(), "");
    list(state_.tested, "  (tested)");
    list(state_.open, "  (open)");
    return lines;
  }

  [[nodiscard]] std::string progress() const override {
    return counted(state_.known.rules().rules().size() + state_.tested.size(), "rule") + ", " +
           counted(state_.known.positives().size(), "example");
  }

 private:
  [[nodiscard]] bool is_consistent() const { return !state_.conflict && state_.twins.empty(); }

  void take_what_is_given() {
    for (const Rule& rule : context_.certain_rules) note(state_.known.add(rule));
    for (const Example& example : context_.examples) {
      if (example.label == Label::kPositive && is_consistent()) note(state_.known.add(example));
    }
  }

  void note(std::optional<Disobedience> conflict) {
    if (!conflict) return;
    context_.recheck({&conflict->positive, 1}, conflict->rules);
    state_.conflict = std::move(conflict);
  }

  /// Goes over to the next kind of search for good once a question is long in coming.
  std::optional<Rule> next_rule() {
    for (;; search_.reset()) {
      if (!search_) start_search();
      idle_polls_ = 0;
      std::optional<Rule> rule = search_->next();
      if (!search_->gave_up()) return rule;
      ++searches_given_up_;
    }
  }

  std::unique_ptr<PremiseSearch> new_search() {
    const std::size_t attributes = context_.schema.size();
    if (searches_given_up_ == kSearchOrders.size()) {
      return PremiseSearch::by_solver(attributes, context_.checkpoint);
    }
    const auto should_stop = [this] {
      context_.checkpoint();
      return ++idle_polls_ > kMostIdlePolls;
    };
    return PremiseSearch::make(attributes, {.should_stop = should_stop},
                               kSearchOrders[searches_given_up_]);
  }

  void start_search() {
    search_ = new_search();
    for (const PositiveBounds& row : state_.known.bounds())
      search_->add_row(row.certain, row.possible);
    for (const Rule& rule : state_.known.rules().rules()) search_->add_rule(rule);
    for (const Rule& rule : state_.tested) search_->add_rule(rule);
    for (const Rule& rule : state_.open) {
      if (rule.impossible) search_->add_rule(rule);
    }
  }

  [[nodiscard]] std::optional<Rule> without_open_conclusions(Rule rule) const {
    if (rule.impossible) return rule;
    for (const Rule& open : state_.open) {
      if (open.premise.is_subset_of(rule.premise)) rule.conclusion -= open.conclusion;
    }
    if (rule.conclusion.empty()) return std::nullopt;
    return rule;
  }

  [[nodiscard]] std::string reason_to_ask(const Rule& rule) const {
    const auto having = std::ranges::count_if(state_.known.bounds(), [&](const auto& row) {
      return rule.premise.is_subset_of(row.certain);
    });
    if (having == 0)
      return "No positive is known to have the next premise, so it may be impossible.";
    return "The next rule has no counterexample among the " +
           counted(static_cast<std::uint64_t>(having), "known positive") + " with its premise.";
  }

  Verdict ask(const Rule& rule) {
    if (context_.explain) context_.explain(reason_to_ask(rule));
    const Judgement judgement = context_.implication->confirm(rule, {});
    if (judgement.verdict == Verdict::kRefuted) {
      take_counterexample(*judgement.counterexample);
    } else if (judgement.verdict == Verdict::kHolds) {
      note(state_.known.add(rule));
      search_->add_rule(rule);
    } else if (judgement.verdict == Verdict::kNoneFound) {
      state_.tested.push_back(rule);
      search_->add_rule(rule);
    }
    return judgement.verdict;
  }

  void take_counterexample(const Example& positive) {
    note(state_.known.add(positive));
    const PositiveBounds& row = state_.known.bounds().back();
    const auto is_refuted = [&](const Rule& rule) { return row.refutes(rule); };
    if (std::erase_if(state_.tested, is_refuted) + std::erase_if(state_.open, is_refuted) > 0) {
      search_.reset();  // It has passed over premises on the strength of those rules.
    } else {
      search_->add_row(row.certain, row.possible);
    }
  }

  /// After "cannot tell": finds the conclusions that it was about, unless a counterexample to one
  /// of them changes the question.
  void ask_in_parts(const Rule& rule) {
    const AttributeSet none(context_.schema.size());
    const auto rest =
        without_open_conclusions(rule.impossible ? Rule{rule.premise, ~rule.premise} : rule);
    std::size_t unknowns_in_a_row = 0;
    for (const std::size_t attribute : rest ? rest->conclusion : none) {
      const Rule part{rule.premise, none.with(attribute)};
      if (state_.known.rules().entails(part)) continue;
      const Verdict verdict = part == rule ? Verdict::kUnknown : ask(part);
      if (verdict == Verdict::kRefuted || !is_consistent()) return;
      if (verdict == Verdict::kUnknown) state_.open.push_back(part);
      unknowns_in_a_row = verdict == Verdict::kUnknown ? unknowns_in_a_row + 1 : 0;
      if (rule.impossible && unknowns_in_a_row == kMostUnknownsInARow) break;
    }
    if (!rule.impossible) return;
    state_.open.push_back(rule);
    search_->add_rule(rule);
  }

  /// A given negative that is an intersection of positives shows that the target is not Horn.
  void look_for_witnesses() {
    horn::Positives positives(context_.schema.size());
    for (const Example& positive : state_.known.positives()) {
      if (positive.instance.is_complete()) positives.add(positive);
    }
    std::vector<Witness> witnesses;
    for (const Example& negative : context_.examples) {
      if (negative.label != Label::kNegative || !negative.instance.is_complete()) continue;
      const AttributeSet& x = negative.instance.true_attributes();
      if (positives.closure(x) != x) continue;
      const auto twin =
          std::ranges::find(state_.known.positives(), negative.instance, &Example::instance);
      if (twin != state_.known.positives().end()) {
        const std::vector<Example> twins{*twin, negative};
        context_.recheck(twins, {});
        state_.twins = twins;
        return;
      }
      if (witnesses.size() == horn::kWitnessesCompared) continue;
      witnesses.push_back(horn::witness_for(negative, positives));
    }
    for (Witness& witness : horn::one_for_each_cause(std::move(witnesses), positives)) {
      std::vector<Example> answers = witness.positives;
      answers.push_back(witness.negative);
      context_.recheck(answers, {});
      state_.witnesses.push_back(std::move(witness));
    }
  }

  Context& context_;
  Exploration state_;
  std::unique_ptr<PremiseSearch> search_;
  std::size_t searches_given_up_ = 0;
  std::size_t idle_polls_ = 0;  // Since the last premise. They count work, so a run repeats.
};

}  // namespace
}  // namespace querist::exploration

namespace querist {

std::unique_ptr<Learner> exploration_learner(Context& context) {
  if (context.implication == nullptr) {
    throw InputError(fmt::format(
        "exploration needs an oracle that can say whether a rule always holds: a person, a target "
        "file, or a table without labels. With a program or labels, use {}; for "
        "the rules of examples alone, {}",
        setting_names().horn_learner, setting_names().basis));
  }
  return std::make_unique<exploration::Explorer>(context);
}

}  // namespace querist
