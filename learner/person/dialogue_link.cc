#include "querist/learner/person/dialogue_link.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "querist/oracles/interfaces/dialogue.h"

namespace querist {
namespace {

using LinkClock = std::chrono::steady_clock;

/// How often a person hears of progress while another oracle is being asked.
constexpr auto kQuietProgressPeriod = std::chrono::seconds(1);
/// How soon a wait for the person notices Ctrl-C or the end of a time budget.
constexpr auto kStopCheckPeriod = std::chrono::milliseconds(50);

class DialogueLink final : public SessionListener {
 public:
  DialogueLink(std::shared_ptr<Dialogue> dialogue, std::set<std::string> other_oracles,
               DialogueOptions options)
      : dialogue_(std::move(dialogue)),
        other_oracles_(std::move(other_oracles)),
        options_(std::move(options)) {}

  void show_progress() {
    if (session_ != nullptr) dialogue_->show(progress(Stage::kAsking, session_->result()));
  }

  void on_start(Session& session) override {
    last_shown_ = {};
    is_revised_ = false;
    forget_revised_sizes(session);
    if (listener_.joinable()) return;
    session_ = &session;
    listener_ = std::jthread([this](const std::stop_token& until) {
      dialogue_->listen([this](const Wish& wish) { grant(wish); }, until);
    });
  }

  void on_asking(Session& /*session*/) override {
    if (other_oracles_.empty() || LinkClock::now() - last_shown_ < kQuietProgressPeriod) return;
    show_progress();
  }

  void on_answer(Session& session, const Answer& answer, bool /*is_fresh*/) override {
    if (other_oracles_.contains(answer.source)) return;
    last_shown_ = {};
    if (!learns_concept_ || (!sizes_.empty() && answer.id <= sizes_.rbegin()->first)) return;
    const Result before = session.learner().result();
    const auto* found = std::get_if<ConceptFindings>(&before.findings);
    learns_concept_ = found != nullptr;
    if (learns_concept_) sizes_[answer.id] = found->version_space_size;
  }

  bool on_clash(Session& session, std::span<const Answer> answers, std::span<const Example> given,
                const HornTheory& given_rules) override {
    std::set<std::int64_t> ids;
    for (const Answer& answer : answers) ids.insert(answer.id);
    if (ids.empty() || clashes_that_stand_.contains(ids)) return true;
    Progress shown = progress(Stage::kClash, session.result());
    shown.clash = {{answers.begin(), answers.end()}, {given.begin(), given.end()}, given_rules};
    if (!show_and_wait(shown)) return false;
    clashes_that_stand_.insert(std::move(ids));
    return true;
  }

  void on_finish(Session& session, Result& result) override {
    if (session_ == nullptr) session_ = &session;  // The run was stopped before its start.
    try {
      if (options_.review && result.status != Status::kStopped) {
        show_and_wait(progress(Stage::kReview, result));
      }
    } catch (const Interrupted&) {
      if (is_revised_) return;  // The session starts over.
    }
    dialogue_->show(progress(Stage::kEnded, result));
  }

  void on_leave() noexcept override { listener_ = {}; }

 private:
  /// Runs on the listener's thread.
  void grant(const Wish& wish) {
    const std::scoped_lock lock(mutex_);
    if (wish.kind == Wish::Kind::kStand) {
      answers_stand_ = true;
    } else if (wish.kind == Wish::Kind::kStop) {
      session_->stop("Stopped, to be finished later.");
    } else {
      is_revised_ = true;
      const bool has_label = wish.kind == Wish::Kind::kChange;
      session_->revise({wish.answer_id, has_label ? std::optional(wish.label) : std::nullopt});
    }
    wished_.notify_one();
  }

  /// Returns true once the person lets the answers stand, and false where they cannot be reached.
  /// Throws Interrupted where they change one, or where the run is stopped.
  bool show_and_wait(const Progress& shown) {
    std::unique_lock lock(mutex_);
    answers_stand_ = false;
    lock.unlock();
    if (!dialogue_->show(shown)) return false;
    lock.lock();
    while (!answers_stand_) {
      session_->context().checkpoint();
      wished_.wait_for(lock, kStopCheckPeriod);
    }
    return true;
  }

  /// The sizes after an answer that has since been taken back were of another version space.
  void forget_revised_sizes(const Session& session) {
    for (const Answer& answer : session.answers()) {
      if (answer.is_retracted && sizes_.contains(answer.id)) {
        sizes_.erase(sizes_.find(answer.id), sizes_.end());
      }
    }
  }

  Progress progress(Stage stage, Result result) {
    last_shown_ = LinkClock::now();
    const Session& session = *session_;
    Progress shown{.stage = stage, .result = std::move(result), .asked = session.counts().total};
    shown.result.resume = options_.resume_command;
    for (const Answer& answer : session.answers()) {
      if (other_oracles_.contains(answer.source)) {
        --shown.asked;
      } else if (!answer.is_retracted) {
        shown.history.push_back(answer);
      }
    }
    const std::deque<Example>& examples = session.context().examples;
    shown.examples.assign(examples.end() - std::min(std::ssize(examples), kMostExamplesShown),
                          examples.end());
    shown.certain_rules = session.context().certain_rules;
    for (const auto& [id, size] : sizes_) shown.earlier_sizes.push_back(size);
    return shown;
  }

  static constexpr std::ptrdiff_t kMostExamplesShown = 1000;

  std::shared_ptr<Dialogue> dialogue_;
  // An answer from any other source is the person's: a correction, or one from another address.
  std::set<std::string> other_oracles_;
  DialogueOptions options_;
  Session* session_ = nullptr;
  LinkClock::time_point last_shown_;
  bool learns_concept_ = true;
  std::map<std::int64_t, std::string> sizes_;  // Before the answer with this id.
  std::set<std::set<std::int64_t>> clashes_that_stand_;

  std::mutex mutex_;
  std::condition_variable wished_;
  bool answers_stand_ = false;
  std::atomic<bool> is_revised_ = false;
  std::jthread listener_;
};

/// Shows the progress just before each question, so that the two always belong together.
class WithProgress final : public MembershipOracle, public ImplicationOracle {
 public:
  WithProgress(Oracle person, std::shared_ptr<DialogueLink> link)
      : person_(std::move(person)), link_(std::move(link)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    link_->show_progress();
    return person_.membership->classify(instances, request);
  }

  Finding confirm(const Rule& rule, const Request& request) override {
    link_->show_progress();
    return person_.implication->confirm(rule, request);
  }

 private:
  Oracle person_;
  std::shared_ptr<DialogueLink> link_;
};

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
    const auto link = std::make_shared<DialogueLink>(person->dialogue, others, options);
    const auto shown = std::make_shared<WithProgress>(*person, link);
    for (Oracle* oracle : oracles) {
      if (others.contains(oracle->name)) continue;
      if (oracle->membership) oracle->membership = shown;
      if (oracle->implication) oracle->implication = shown;
    }
    setup.listeners.push_back(link);
  }
}

}  // namespace querist
