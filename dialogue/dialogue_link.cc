#include "querist/dialogue/dialogue_link.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <random>
#include <set>
#include <thread>
#include <utility>

#include "querist/dialogue/action_log.h"
#include "querist/dialogue/concept_sizes.h"
#include "querist/dialogue/confirmations.h"
#include "querist/dialogue/disputes.h"
#include "querist/dialogue/label_checks.h"
#include "querist/dialogue/plain_rules.h"
#include "querist/dialogue/pool_labels.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/form.h"
#include "querist/oracles/interfaces/dialogue.h"
#include "querist/oracles/interfaces/question.h"

namespace querist {
namespace {

using LinkClock = std::chrono::steady_clock;

/// How often a person hears of progress while another oracle is being asked.
constexpr auto kQuietProgressPeriod = std::chrono::seconds(1);
/// How soon a wait for the person notices Ctrl-C or the end of a time budget.
constexpr auto kStopCheckPeriod = std::chrono::milliseconds(50);

constexpr const char* kToBeFinishedLater = "Stopped, to be finished later.";

constexpr std::ptrdiff_t kMostExamplesShown = 1000;
constexpr std::size_t kMostRowsToPickFrom = 2000;
/// What one "look further" asks, besides what it takes to explain a no.
constexpr std::size_t kQuestionsFurther = 10;

std::string name_of_run(const SessionSetup& setup) {
  if (setup.store)
    return std::filesystem::weakly_canonical(std::filesystem::absolute(setup.store->path()));
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}", entropy(), entropy());
}

/// What is about to be asked, as far as the progress beside it depends on that.
struct Occasion {
  const Instance* instance = nullptr;
  bool asks_for_an_example = false;
};

class DialogueLink final : public SessionListener {
 public:
  DialogueLink(const SessionSetup& setup, std::shared_ptr<Dialogue> dialogue,
               std::set<std::string> other_oracles, DialogueOptions options)
      : dialogue_(std::move(dialogue)),
        other_oracles_(std::move(other_oracles)),
        options_(std::move(options)),
        run_(name_of_run(setup)),
        giver_(setup.giver),
        given_facts_{setup.schema, setup.declared, setup.examples,
                     setup.declared.empty() ? setup.background_constraints : Constraints{}},
        sizes_(setup),
        actions_(setup.store) {}

  [[nodiscard]] std::size_t look_until() {
    const std::scoped_lock lock(mutex_);
    return actions_.look_until();
  }

  void show_progress(const Occasion& occasion) {
    if (session_ == nullptr) return;
    Progress shown = progress(Stage::kAsking, session_->result(), occasion);
    if (const auto* found = findings_if<ConceptFindings>(shown.result)) {
      sizes_.note(session_->answers(), found->version_space_size);
    }
    show(std::move(shown));
  }

  void on_start(Session& session) override {
    last_shown_ = {};
    is_revised_ = false;
    open_clashes_.clear();
    if (session_ == nullptr) session_ = &session;
    {
      const std::scoped_lock lock(mutex_);
      actions_.settle(session.answers());
    }
    if (!listener_.joinable()) {
      // A person who is busy with another run refuses this, before their instructions are diverted.
      show(progress(Stage::kAsking, session.result()));
      listener_ = std::jthread([this](const std::stop_token& until) {
        dialogue_->listen([this](const Instruction& instruction) { grant(instruction); }, until);
      });
    }
    // A learner of partial questions first takes in every answer, so that its rules can be shown.
    may_have_disputes_ = true;
    if (form_of(session.result()) != Form::kConstraints) settle_disputes();
  }

  void on_asking(Session& /*session*/) override {
    settle_disputes();
    if (other_oracles_.empty() || LinkClock::now() - last_shown_ < kQuietProgressPeriod) return;
    show_progress({});
  }

  void on_answer(Session& /*session*/, const Answer& answer, bool is_fresh) override {
    if (other_oracles_.contains(answer.source)) return;
    last_shown_ = {};
    if (is_fresh && answer.combination) may_have_disputes_ = true;
  }

  bool on_clash(Session& /*session*/, std::span<const Answer> answers,
                std::span<const Example> given, const HornTheory& given_rules) override {
    return have_decided(
        {{answers.begin(), answers.end()}, {given.begin(), given.end()}, given_rules});
  }

  void on_finish(Session& session, Result& result) override {
    if (session_ == nullptr) session_ = &session;  // The run was stopped before its start.
    bool is_settled = false;
    try {
      settle_disputes(/*waits=*/result.status != Status::kStopped);
      is_settled = true;
      if (needs_a_review(result) && show_and_wait(progress(Stage::kReview, result))) {
        const std::scoped_lock lock(mutex_);
        actions_.accept(on_show_.history);
      }
    } catch (const Interrupted&) {
      if (is_revised_) return;  // The session starts over.
    }
    if (!is_settled) {
      result.status = Status::kStopped;
      result.notes.insert(result.notes.begin(), kToBeFinishedLater);
    }
    withdraw_confirmations(result, open_clashes_, session.context().certain_rules);
    Progress last = progress(Stage::kEnded, result);
    if (result.status == Status::kInconsistent && !open_clashes_.empty()) {
      last.clash = open_clashes_.back();
    }
    show(std::move(last));
  }

  void on_leave() noexcept override { listener_ = {}; }

 private:
  bool needs_a_review(const Result& result) {
    if (result.status == Status::kStopped) return false;
    if (options_.review) return true;
    const bool is_inferred =
        form_of(result) == Form::kConstraints || !session_->context().pool.empty();
    const std::scoped_lock lock(mutex_);
    return is_inferred && other_oracles_.empty() && result.status != Status::kInconsistent &&
           !actions_.has_accepted(history());
  }

  /// Runs on the listener's thread.
  void grant(const Instruction& instruction) {
    const std::scoped_lock lock(mutex_);
    if (instruction.kind == Instruction::Kind::kStand) {
      answers_stand_ = true;
    } else if (instruction.kind == Instruction::Kind::kStop) {
      session_->stop(kToBeFinishedLater);
    } else if (instruction.kind == Instruction::Kind::kLookFurther) {
      is_revised_ = true;
      actions_.look_further(answered_ + kQuestionsFurther);
      session_->revise({});
    } else {
      // Even an instruction that changes nothing starts the learner over, which brings the question
      // back.
      is_revised_ = true;
      session_->revise(
          actions_.revision_for(instruction, on_show_, given_facts_).value_or(Revision{}));
    }
    instructed_.notify_one();
  }

  bool show(Progress shown) {
    {
      const std::scoped_lock lock(mutex_);
      shown.last_action = actions_.last(shown);
      on_show_ = {.history = shown.history,
                  .clash = shown.clash,
                  .giver = shown.giver,
                  .takes_statements = shown.takes_statements};
      answered_ = session_->context().examples.size() + session_->context().combinations.size();
      answers_stand_ = false;
    }
    return dialogue_->show(shown);
  }

  /// Returns true once the person lets the answers stand, and false where they cannot be reached.
  /// Throws Interrupted where they change one, or where the run is stopped.
  bool show_and_wait(Progress shown) {
    if (!show(std::move(shown))) return false;
    std::unique_lock lock(mutex_);
    while (!answers_stand_) {
      session_->context().checkpoint();
      instructed_.wait_for(lock, kStopCheckPeriod);
    }
    return true;
  }

  /// As show_and_wait(), unless the person has let this clash stand before.
  bool have_decided(const ClashingFacts& clash) {
    std::set<std::int64_t> ids;
    for (const Answer& answer : clash.answers) ids.insert(answer.id);
    if (std::ranges::count(open_clashes_, clash) == 0) open_clashes_.push_back(clash);
    if (ids.empty() || actions_.stands(ids)) return true;
    Progress shown = progress(Stage::kClash, session_->result());
    shown.clash = clash;
    if (!show_and_wait(std::move(shown))) return false;
    const std::scoped_lock lock(mutex_);
    actions_.let_stand(std::move(ids));
    return true;
  }

  /// A learner of rules or concepts finds its own clashes, but would take two people's answers to
  /// one question for votes.
  void settle_disputes(bool waits = true) {
    if (!std::exchange(may_have_disputes_, false)) return;
    const std::vector<Answer> answers = history();
    const bool takes_all = std::ranges::any_of(
        answers, [](const Answer& answer) { return answer.combination.has_value(); });
    if (!takes_all && !is_between_people({answers})) return;
    std::vector<ClashingFacts> disputes = disputes_among(answers, given_facts_);
    std::erase_if(disputes,
                  [&](const auto& each) { return !takes_all && !is_between_people(each); });
    open_clashes_ = disputes;
    for (const ClashingFacts& dispute : disputes) {
      if (waits) have_decided(dispute);
    }
  }

  [[nodiscard]] std::vector<Answer> history() const {
    std::vector<Answer> answers;
    for (const Answer& answer : session_->answers()) {
      if (!answer.is_retracted && !other_oracles_.contains(answer.source)) {
        answers.push_back(answer);
      }
    }
    return answers;
  }

  void add_pool(Progress& shown, const Occasion& occasion) const {
    const Context& context = session_->context();
    if (context.pool.empty()) return;
    std::vector<Example> rows = labelled_rows(context, session_->answers(), shown.result);
    PoolProgress& pool = shown.pool;
    pool.size = rows.size();
    pool.open = std::ranges::count(rows, Label::kUnknown, &Example::label);
    shown.result.queries.deduced = std::ranges::count(rows, kRowIsInferred, &Example::note) +
                                   std::ranges::count(rows, kRowIsLikeAnAnswer, &Example::note);
    if (occasion.instance != nullptr) {
      const auto row = std::ranges::find(rows, *occasion.instance, &Example::instance);
      if (row != rows.end()) pool.asked_row = row->name;
    }
    if (occasion.asks_for_an_example) {
      std::erase_if(rows, [](const Example& row) { return row.label == Label::kNegative; });
      rows.resize(std::min(rows.size(), kMostRowsToPickFrom));
    }
    const bool is_over = shown.stage == Stage::kReview || shown.stage == Stage::kEnded;
    if (is_over && options_.labelled_table) pool.table_csv = options_.labelled_table(rows);
    if (occasion.asks_for_an_example || is_over) pool.rows = std::move(rows);
  }

  Progress progress(Stage stage, Result result, const Occasion& occasion = {}) {
    last_shown_ = LinkClock::now();
    const Context& context = session_->context();
    const std::deque<Example>& examples = context.examples;
    Progress shown{.stage = stage,
                   .result = std::move(result),
                   .history = history(),
                   .examples = {examples.end() - std::min(std::ssize(examples), kMostExamplesShown),
                                examples.end()},
                   .certain_rules = context.certain_rules,
                   .asked = session_->counts().total,
                   .run = run_,
                   .giver = giver_,
                   .questions_left = context.questions_left,
                   .is_check = context.is_checking,
                   .can_look_further = context.can_look_further};
    withdraw_confirmations(shown.result, open_clashes_, context.certain_rules);
    shown.result.resume = options_.resume_command;
    shown.takes_statements = form_of(shown.result) == Form::kConstraints && !options_.checks_labels;
    for (const Answer& answer : session_->answers()) {
      shown.asked -= other_oracles_.contains(answer.source) ? 1 : 0;
    }
    if (form_of(shown.result) == Form::kConcept) {
      shown.earlier_sizes = sizes_.before_each(shown.history, session_->answers());
    }
    add_pool(shown, occasion);
    return shown;
  }

  std::shared_ptr<Dialogue> dialogue_;
  // An answer from any other source is a person's: a correction, or one from another address.
  std::set<std::string> other_oracles_;
  DialogueOptions options_;
  std::string run_;
  std::string giver_;
  GivenFacts given_facts_;
  ConceptSizes sizes_;
  Session* session_ = nullptr;
  LinkClock::time_point last_shown_;
  std::vector<ClashingFacts> open_clashes_;
  bool may_have_disputes_ = false;

  std::mutex mutex_;
  ActionLog actions_;
  Progress on_show_;  // Just what an instruction refers to.
  std::size_t answered_ = 0;
  std::condition_variable instructed_;
  bool answers_stand_ = false;
  std::atomic<bool> is_revised_ = false;
  std::jthread listener_;
};

Occasion occasion_of(const Question& question) {
  const Rule* rule = question.rule();
  return {question.instances().data(),
          rule != nullptr && rule->impossible && rule->premise.empty()};
}

}  // namespace

void link_dialogue(SessionSetup& setup, const DialogueOptions& options) {
  std::vector<Oracle*> oracles;
  for (std::optional<Oracle>* role : {&setup.equivalence, &setup.implication, &setup.membership}) {
    if (*role) oracles.push_back(&**role);
  }
  std::set<std::string> linked;
  for (const Oracle* person : oracles) {
    if (!person->dialogue || !linked.insert(person->name).second) continue;
    std::set<std::string> others;
    for (const Oracle* oracle : oracles) others.insert(oracle->name);
    others.erase(person->name);
    const auto link = std::make_shared<DialogueLink>(setup, person->dialogue, others, options);
    // Shown just before each question, so that the two always belong together.
    const auto ask_with_progress = [link](const Oracle& inner, const Question& question) {
      link->show_progress(occasion_of(question));
      return ask(inner, question);
    };
    for (Oracle* oracle : oracles) {
      if (!others.contains(oracle->name)) *oracle = intercepted(*oracle, ask_with_progress);
    }
    setup.listeners.push_back(link);
    if (options.checks_labels && others.empty()) setup.learner = with_checked_labels(setup.learner);
    setup.learner = [link, make = setup.learner](Context& context) {
      context.look_until = link->look_until();
      return make(context);
    };
  }
  if (setup.implication && setup.implication->description.is_person && is_boolean(setup.schema)) {
    setup.learner = with_plain_rules(setup.learner, setup.background);
  }
}

}  // namespace querist
