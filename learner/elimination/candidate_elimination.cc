#include "querist/learner/elimination/candidate_elimination.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "querist/learner/elimination/checks.h"
#include "querist/learner/elimination/findings.h"
#include "querist/learner/elimination/guessing.h"
#include "querist/learner/elimination/knowledge.h"
#include "querist/learner/elimination/narration.h"
#include "querist/learner/elimination/question_picker.h"
#include "querist/logic/bounds/language_size.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist::elimination {
namespace {

constexpr std::size_t kSearchQuestions = 100;

constexpr std::size_t kMostUnansweredInARow = 64;
constexpr std::size_t kBranchesOffered = 8;
constexpr std::size_t kGeneralOutlined = 8;
// The result is wanted between questions, where it must be quick, and once at the end.
constexpr std::uint64_t kInterimWork = VersionSpace::kWork / 4;
constexpr std::uint64_t kFinalWork = VersionSpace::kWork * 10;

class CandidateElimination final : public Learner {
 public:
  CandidateElimination(Context& context, const EliminationSettings& settings)
      : context_(context),
        settings_(settings),
        knowledge_(context, settings),
        picker_(settings_, context.pool, knowledge_.asked(), context.seed),
        guessing_(context.equivalence_cost) {
    if (context.equivalence != nullptr && !context.equivalence_is_derived)
      judge_ = context.equivalence;
  }

  void run() override {
    knowledge_.explain_start();
    do {
      eliminate();
    } while (a_check_disagrees());
    if (space().is_empty()) {
      conflict_ = knowledge_.conflict();
      context_.recheck(conflict_.examples, conflict_.rules);
    }
    count_settled_rows();
    is_finished_ = true;
  }

  [[nodiscard]] Result result() const override {
    const std::uint64_t work = is_finished_ ? kFinalWork : kInterimWork;
    ConceptFindings findings =
        findings_of(space(), knowledge_.general(settings_.most_general, work), space().size(work),
                    context_.examples, context_.certain_rules);
    Result result{.learner = "candidate-elimination"};
    if (certified_) {
      conclude_certified(result, findings);
    } else if (space().is_empty()) {
      conclude_collapsed(result, findings);
    } else if (space().has_one_member()) {
      conclude_one_left(result, findings);
    } else {
      conclude_several_left(result, findings);
    }
    if (unproved_concept())
      result.guarantee.statement += " " + checks_.statement(has_every_label());
    if (!is_finished_) result.status = Status::kStopped;
    result.findings = std::move(findings);
    return result;
  }

  [[nodiscard]] std::vector<std::string> outline() const override {
    if (!certified_)
      return boundary_lines(space(), knowledge_.general(kGeneralOutlined, kInterimWork));
    const std::string text = to_text(*certified_, context_.schema);
    return {"S: " + text, "G: " + text, hypotheses_text({1})};
  }

  [[nodiscard]] std::string progress() const override {
    return hypotheses_text(certified_ ? Count{1} : space().size(kInterimWork / 10)) + " left";
  }

 private:
  [[nodiscard]] const TolerantSpace& space() const { return knowledge_.space(); }
  [[nodiscard]] const VersionSpace& leader() const { return space().branches().front().space; }
  [[nodiscard]] bool has_pool() const { return !context_.pool.empty(); }
  void eliminate() {
    while (!space().is_empty() && !certified_) {
      context_.checkpoint();
      next_question_ = picker_.pick(space());
      const bool can_ask = next_question_ && may_ask_membership();
      if (const std::optional<Conjunction> guess = worthwhile_guess(can_ask)) {
        offer(*guess);
      } else if (can_ask) {
        ask(*next_question_);
      } else {
        break;
      }
    }
  }

  /// The concept that is right only if the target is in the language, if there is such a one.
  [[nodiscard]] std::optional<Conjunction> unproved_concept() const {
    if (!certified_) return space().has_one_member() ? leader().specific() : std::nullopt;
    const std::optional<Guarantee>& guarantee = verdicts_.at(*certified_).guarantee;
    const bool assumes_language =
        guarantee &&
        std::ranges::count(guarantee->assumes, assumption_of(Language::kConjunctions)) > 0;
    return assumes_language && !certified_->empty ? certified_ : std::nullopt;
  }

  bool a_check_disagrees() {
    MembershipOracle* const oracle =
        context_.membership != nullptr ? context_.membership : context_.equivalence_cases;
    const std::optional<Conjunction> learned = unproved_concept();
    if (oracle == nullptr || !learned) return false;
    const std::size_t most = settings_.checks.value_or(context_.equivalence_is_split
                                                           ? EliminationSettings::kChecksWhereSplit
                                                           : EliminationSettings::kChecks);
    CheckPicker picker(*learned, context_, knowledge_.asked());
    while (checks_.asked() < most) {
      const std::optional<Instance> check = picker.next();
      if (!check) break;
      const Label predicted = classify(*learned, *check);
      if (context_.explain) context_.explain(reason_for_check(predicted));
      context_.is_checking = true;
      const Label label = oracle->classify({&*check, 1}, {}).front().label;
      context_.is_checking = false;
      knowledge_.catch_up();
      checks_.note(*learned, {*check, label});
      if (label == Label::kUnknown || label == predicted) continue;
      certified_.reset();
      return true;
    }
    return false;
  }

  [[nodiscard]] bool is_searching() const {
    return has_pool() ? !leader().has_positive() : !leader().is_anchored();
  }

  [[nodiscard]] std::size_t search_limit() const {
    return settings_.search.value_or(has_pool() ? context_.pool.size() : kSearchQuestions);
  }

  [[nodiscard]] bool may_ask_membership() const {
    return context_.membership != nullptr && unanswered_in_a_row_ < kMostUnansweredInARow &&
           (!is_searching() || searched_ < search_limit());
  }

  void ask(const Instance& question) {
    if (is_searching() && searched_++ == 0) {
      context_.announce(fmt::format(
          "No {}case has got a yes, and finding one by trial can take very long: trying up to {}. "
          "One such row in {} saves them.",
          leader().has_positive() ? "complete " : "",
          counted(search_limit(), has_pool() ? "row" : "instance"), setting_names().examples));
    }
    if (context_.explain) context_.explain(reason_for(question, space()));
    const bool is_answered = context_.ask(question) != Label::kUnknown;
    // A pool comes to an end by itself.
    unanswered_in_a_row_ = is_answered || has_pool() ? 0 : unanswered_in_a_row_ + 1;
    knowledge_.catch_up();
  }

  // A hypothesis that was not offered before, if an equivalence query is now the better buy.
  [[nodiscard]] std::optional<Conjunction> worthwhile_guess(bool can_ask) const {
    if (judge_ == nullptr || !prefers_guess(can_ask)) return std::nullopt;
    if (!can_ask && leader().is_anchored() && !context_.equivalence_is_split &&
        !settings_.is_textbook) {
      if (Conjunction guess = guessing_.lone_guess(leader()); !verdicts_.contains(guess))
        return guess;
    }
    const std::size_t rivals = can_ask ? 1 : std::min(space().branches().size(), kBranchesOffered);
    for (const auto& branch : std::span(space().branches()).first(rivals)) {
      Conjunction guess = branch.space.specific().value_or(Conjunction::nothing());
      if (!verdicts_.contains(guess)) return guess;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool prefers_guess(bool can_ask) const {
    if (context_.membership == nullptr || !leader().has_positive()) return true;
    if (context_.equivalence_is_split) return false;
    const bool is_cheap = context_.equivalence_cost <= 1;
    // The last hypothesis is right only if the language is, so a check is worth one question.
    if (space().has_one_member()) return is_cheap;
    if (!can_ask || !leader().is_anchored()) return true;
    if (settings_.is_textbook || settings_.selection == Selection::kRandom) return false;
    return leader().has_one_member() ? is_cheap : guessing_.pays(leader(), settings_.prior);
  }

  void offer(const Conjunction& guess) {
    if (context_.explain) {
      context_.explain(
          guess.empty
              ? "No positive is known, so offer the empty concept: any counterexample is one."
              : "Offer a hypothesis that fits: it is the target, or a counterexample rules it "
                "out.");
    }
    const bool was_anchored = leader().is_anchored();
    const double doubt = Guessing::doubt_in(leader());
    const Judgement& judgement = verdicts_[guess] = judge_->check(guess, {}, {});
    knowledge_.catch_up();
    if (space().is_empty()) return;
    if (judgement.verdict == Verdict::kHolds) certified_ = guess;
    if (was_anchored) guessing_.learn(doubt, Guessing::doubt_in(leader()));
  }

  [[nodiscard]] bool has_every_label() const {
    return instance_count(context_.schema) == knowledge_.asked().labelled();
  }

  void count_settled_rows() {
    if (context_.membership == nullptr || space().is_empty()) return;
    const bool is_decided = certified_ || space().has_one_member();
    for (const Example& row : context_.pool) {
      if (!is_decided && space().classify(row.instance) == Label::kUnknown) {
        ++open_rows_;
      } else if (!knowledge_.asked().contains(row.instance)) {
        ++context_.deduced;
      }
    }
  }

  [[nodiscard]] std::vector<std::string> assumptions() const {
    std::vector<std::string> assumes{assumption_of(settings_.language)};
    if (settings_.tolerance > 0) {
      assumes.push_back(fmt::format("at most {} wrong",
                                    counted(settings_.tolerance, "answer is", "answers are")));
    }
    if (!context_.certain_rules.empty()) assumes.emplace_back("the background rules are right");
    return assumes;
  }

  void conclude_certified(Result& result, ConceptFindings& findings) const {
    result.status = Status::kExact;
    result.guarantee =
        verdicts_.at(*certified_)
            .guarantee.value_or(Guarantee{.kind = GuaranteeKind::kProved,
                                          .statement = "The oracle certified this concept."});
    findings.specific = certified_;
    findings.general = {*certified_};
    findings.general_truncated = findings.size_is_estimate = false;
    findings.version_space_size = "1";
  }

  void conclude_collapsed(Result& result, ConceptFindings& findings) const {
    result.status = Status::kInconsistent;
    result.conflict = conflict_.examples;
    result.conflict_rules = conflict_.rules;
    VersionSpace positives(context_.schema, settings_.language);
    std::vector<Fact> facts;
    for (Instance& positive : findings.positives) facts.push_back({std::move(positive), true});
    positives.add(facts);
    findings.specific = positives.specific();
    findings.positives.clear();
    const bool has_value_sets = settings_.language == Language::kConjunctions &&
                                std::ranges::any_of(context_.schema, [](const Feature& feature) {
                                  return !feature.is_ordered() && feature.value_count() > 2;
                                });
    if (auto note = checks_.disagreement(context_.schema)) result.notes.push_back(std::move(*note));
    result.notes.push_back(fmt::format(
        "Either an answer is wrong, or it is not true that {}. Try {} {}{}.",
        assumption_of(settings_.language), setting_names().tolerance, settings_.tolerance + 1,
        has_value_sets ? fmt::format(" or {}", setting_names().internal_disjunction) : ""));
  }

  void conclude_one_left(Result& result, ConceptFindings& findings) const {
    findings.specific = leader().specific().value_or(Conjunction::nothing());
    result.status = Status::kExact;
    result.guarantee = {GuaranteeKind::kProved, assumptions(), "One hypothesis is left."};
    const auto verdict = verdicts_.find(*findings.specific);
    if (verdict != verdicts_.end() && verdict->second.verdict == Verdict::kRefuted) {
      result.notes.emplace_back("The oracle refuted this concept; that counts as a wrong answer.");
    }
    if (const std::size_t wrong = space().branches().front().contradictions; wrong > 0) {
      result.notes.push_back(fmt::format("It contradicts {}.", counted(wrong, "answer")));
    }
    if (!space().was_cut()) return;
    result.status = Status::kApproximate;
    result.guarantee.kind = GuaranteeKind::kTested;
    result.guarantee.statement =
        "One hypothesis is left of those followed; some that contradict more answers were let go.";
  }

  void conclude_several_left(Result& result, ConceptFindings& findings) const {
    result.status = Status::kUndetermined;
    result.guarantee.assumes = assumptions();
    if (next_question_ && !knowledge_.asked().contains(*next_question_)) {
      findings.next_question = next_question_;
    }
    if (!leader().has_positive()) {
      result.notes.emplace_back(fmt::format(
          "No case has got a yes. Give one as a row of {}, or let {} try more instances.",
          setting_names().examples, setting_names().most_search));
      return;
    }
    if (leader().is_anchored() && settings_.tolerance == 0) {
      result.guarantee.statement =
          "Whatever meets S below is a yes, and whatever meets no line of G is a no.";
    } else {
      result.notes.emplace_back("S is one of several; querist classify weighs them all.");
    }
    if (space().was_cut())
      result.notes.emplace_back("Some hypotheses that contradict many answers were let go.");
    if (is_finished_ && context_.membership != nullptr)
      result.notes.push_back(why_questions_ended());
    result.notes.push_back(open_features_note(space()));
    const auto verdict = verdicts_.find(*findings.specific);
    if (verdict != verdicts_.end() && verdict->second.verdict == Verdict::kNoneFound) {
      result.status = Status::kApproximate;
      result.guarantee = verdict->second.guarantee.value_or(Guarantee{
          .kind = GuaranteeKind::kTested, .statement = "The oracle found no counterexample to S."});
    }
  }

  [[nodiscard]] std::string why_questions_ended() const {
    if (unanswered_in_a_row_ == kMostUnansweredInARow) {
      return fmt::format("The oracle could not tell {} times in a row.", unanswered_in_a_row_);
    }
    if (is_searching())
      return fmt::format("No complete case has got a yes. Give one as a row of {}.",
                         setting_names().examples);
    if (has_pool()) {
      return open_rows_ == 0
                 ? "The hypotheses left agree on every row of the pool."
                 : fmt::format("{} of the pool could not be settled.", counted(open_rows_, "row"));
    }
    return knowledge_.asked().unanswered().empty()
               ? "Every instance on which the hypotheses differ has been asked about."
               : "The oracle could not tell on the questions that would settle the rest.";
  }

  Context& context_;
  EliminationSettings settings_;
  Knowledge knowledge_;
  QuestionPicker picker_;
  Guessing guessing_;
  EquivalenceOracle* judge_ = nullptr;
  std::map<Conjunction, Judgement> verdicts_;
  std::optional<Conjunction> certified_;
  std::optional<Instance> next_question_;
  Conflict conflict_;
  CheckRecord checks_;
  std::size_t searched_ = 0;
  std::size_t open_rows_ = 0;
  std::size_t unanswered_in_a_row_ = 0;
  bool is_finished_ = false;
};

}  // namespace

}  // namespace querist::elimination

namespace querist {

std::unique_ptr<Learner> candidate_elimination(Context& context,
                                               const EliminationSettings& settings) {
  return std::make_unique<elimination::CandidateElimination>(context, settings);
}

}  // namespace querist
