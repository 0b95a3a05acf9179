#include "querist/learner/session/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <set>
#include <thread>
#include <utility>

#include "querist/learner/session/annotation.h"
#include "querist/learner/session/assumptions.h"
#include "querist/learner/session/clash.h"
#include "querist/learner/session/scrutiny.h"
#include "querist/logic/form.h"

namespace querist {
namespace {

std::jthread stop_after(double seconds, Control& control) {
  return std::jthread([seconds, &control](const std::stop_token& run_ended) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, run_ended, std::chrono::duration<double>(seconds),
                                           [] { return false; });
    if (!run_ended.stop_requested()) {
      control.stop(fmt::format("The time budget of {:g} s is spent.", seconds));
    }
  });
}

}  // namespace

/// One learner, with all that lives just as long.
struct Attempt {
  Context context;
  std::optional<Memory> memory;
  Oracle oracle;  // The memory, as the learner sees it.
  Oracle person;  // Likewise, where cases go to the person who takes equivalence.
  std::unique_ptr<EquivalenceOracle> derived_equivalence;
  std::unique_ptr<Learner> learner;
  std::optional<std::string> last_replayed_news;
};

class Session::State {
 public:
  State(Session& owner, SessionSetup given)
      : session(owner),
        setup(std::move(given)),
        log(setup.store ? AnswerLog(*setup.store) : AnswerLog(setup.given_answers)),
        first_fresh_id(log.last_id() + 1),
        recorder(setup, log, control, [this] { before_asking(); }),
        controls(setup, log, recorder, [this](const Answer& answer) {
          const bool is_fresh = true;
          notify(&SessionListener::on_answer, answer, is_fresh);
        }) {
    if (setup.membership && !setup.membership->membership) setup.membership.reset();
    if (setup.equivalence && !setup.equivalence->equivalence &&
        !setup.equivalence->constraint_equivalence && !setup.equivalence->description.is_person) {
      setup.equivalence.reset();
    }
    if (setup.implication && !setup.implication->implication) setup.implication.reset();
    for (const QuestionKind kind :
         {QuestionKind::kMembership, QuestionKind::kEquivalence, QuestionKind::kImplication}) {
      std::optional<Oracle>& oracle = oracle_for(kind);
      if (oracle) oracle = scrutinised(*oracle, setup.schema);
      if (oracle && setup.store &&
          std::ranges::count(setup.store->contents().absent_services, service_name(kind)) > 0) {
        oracle.reset();
      }
    }
  }

  Result run() {
    std::jthread timer;
    if (setup.max_seconds) timer = stop_after(*setup.max_seconds, control);
    for (;;) {
      std::optional<std::string> interruption;
      try {
        start();
        controls.check_start();
        attempt->learner->run();
        attempt->memory->require_log_used_up();
        check_result();
      } catch (const StartOver&) {
        continue;
      } catch (const Unsupported& refusal) {
        do_without(refusal);
        continue;
      } catch (const Interrupted& cause) {
        interruption = cause.what();
      }
      if (apply_revisions()) continue;
      if (!attempt->learner) attempt->learner = setup.learner(attempt->context);
      Result outcome = result();
      controls.qualify(outcome);
      if (interruption) {
        outcome.status = Status::kStopped;
        outcome.nothing_worked = false;
        outcome.notes.insert(outcome.notes.begin(), control.stop_reason().value_or(*interruption));
      }
      notify(&SessionListener::on_finish, outcome);
      if (!apply_revisions()) return outcome;
    }
  }

  [[nodiscard]] Result result() const {
    Result result = attempt->learner->result();
    result.schema = setup.schema;
    result.declared = setup.declared;
    result.concept_name = setup.concept_name;
    result.seed = setup.seed;
    result.queries = counts();
    result.effort = recorder.effort();
    if (setup.store) result.store = setup.store->path();
    annotate(result, attempt->context.examples);
    if (auto* found = findings_if<RuleFindings>(result)) found->given_rules = setup.background;
    add_assumptions(result, setup, log, *attempt->memory);
    if (!controls.has_passed() && !is_certified() &&
        result.guarantee.kind == GuaranteeKind::kProved) {
      result.guarantee = {};
    }
    keep_certain_only_what_is(result, attempt->context, log.shows_noise() || !controls.has_passed(),
                              *attempt->memory);
    return result;
  }

  [[nodiscard]] QueryCounts counts() const {
    QueryCounts counts = recorder.counts();
    counts.checks = checks_;
    counts.remembered = attempt->memory->remembered();
    counts.deduced = attempt->memory->deduced() + attempt->context.deduced;
    return counts;
  }

  Session& session;
  SessionSetup setup;
  Control control;
  AnswerLog log;
  std::int64_t first_fresh_id;
  Recorder recorder;
  Controls controls;
  std::unique_ptr<Attempt> attempt;

 private:
  /// An oracle's verdict on the whole result makes up for any wrong answer.
  [[nodiscard]] bool is_certified() const {
    return attempt->memory->has_certificate() || attempt->memory->certified_constraints();
  }

  void check_result() {
    if (!controls.are_in_force() || is_certified()) return;
    Result found = attempt->learner->result();
    found.schema = setup.schema;
    controls.check_result(found);
  }

  /// Listeners hear nothing until there is a learner to look at.
  template <typename Event, typename... Arguments>
  void notify(Event event, Arguments&... arguments) {
    if (!attempt->learner) return;
    for (const auto& listener : setup.listeners) ((*listener).*event)(session, arguments...);
  }

  /// What a learner says during a replay is about the past, or about a line of questions that it is
  /// about to give up. Only the last of that is still news, and only if it goes on to ask.
  void announce(const std::string& sentence) {
    attempt->last_replayed_news.reset();
    if (attempt->memory && attempt->memory->is_replaying()) {
      attempt->last_replayed_news = sentence;
    } else {
      tell_once(sentence);
    }
  }

  /// A learner that starts over says the same things again.
  void tell_once(const std::string& sentence) {
    if (told_.insert(sentence).second) setup.announce(sentence);
  }

  void before_asking() {
    if (const auto news = std::exchange(attempt->last_replayed_news, std::nullopt)) {
      tell_once(*news);
    }
    notify(&SessionListener::on_asking);
  }

  std::optional<Oracle>& oracle_for(QuestionKind kind) {
    if (kind == QuestionKind::kMembership) return setup.membership;
    return kind == QuestionKind::kEquivalence ? setup.equivalence : setup.implication;
  }

  std::string service_name(QuestionKind kind) {
    return fmt::format("{} {}", name_of(kind), identity_of(*oracle_for(kind)));
  }

  void do_without(const Unsupported& refusal) {
    if (refusal.kind() == QuestionKind::kCombination || !oracle_for(refusal.kind())) {
      throw OracleError(refusal.what());
    }
    if (setup.store) setup.store->add_absent_service(service_name(refusal.kind()));
    if (setup.announce) {
      setup.announce(fmt::format("The oracle {} answers no {} queries; going on without them.",
                                 oracle_for(refusal.kind())->name, name_of(refusal.kind())));
    }
    oracle_for(refusal.kind()).reset();
  }

  bool apply_revisions() {
    const std::vector<Revision> revisions = control.take_revisions();
    for (Revision revision : revisions) {
      log.set_aside(revision.also_retracted);
      if (revision.replacement) {
        revision.replacement->giver = setup.giver;
        log.replace(revision.answer_id, std::move(revision.replacement));
      } else {
        log.revise(revision.answer_id, revision.label, setup.giver);
      }
      log.restore(revision.restored_id);  // Last, or it would go as a repeat of its correction.
      for (const std::int64_t id : revision.also_restored) log.restore(id);
    }
    return !revisions.empty();
  }

  void start() {
    attempt = std::make_unique<Attempt>();
    Context& context = attempt->context;
    context = {.schema = setup.schema,
               .pool = setup.pool,
               .seed = setup.seed,
               .equivalence_cost = setup.equivalence_cost,
               .jobs = setup.membership ? recorder.jobs_for(*setup.membership) : 1,
               .recheck = [this](auto examples, auto& rules) { recheck(examples, rules); },
               .checkpoint = [this] { control.checkpoint(); },
               .explain = setup.explain};
    if (setup.announce) context.announce = [this](auto& sentence) { announce(sentence); };
    context.certain_constraints = setup.background_constraints;
    Memory& memory =
        attempt->memory.emplace(setup, context, log, recorder, controls, first_fresh_id,
                                [this](const Answer& answer, bool is_fresh) {
                                  if (is_fresh && attempt->context.is_checking) ++checks_;
                                  notify(&SessionListener::on_answer, answer, is_fresh);
                                });
    memory.give_what_is_known();
    const Oracle& oracle = attempt->oracle =
        oracle_answering(std::bind_front(&Memory::ask, &memory));
    if (setup.membership || memory.knows_target() || memory.knows_target_constraints()) {
      context.membership = oracle.membership.get();
    }
    if ((setup.equivalence && setup.equivalence->constraint_equivalence) ||
        memory.knows_target_constraints()) {
      context.constraint_equivalence = oracle.constraint_equivalence.get();
    }
    if (setup.implication || (memory.knows_target() && is_boolean(setup.schema))) {
      context.implication = oracle.implication.get();
    }
    if (setup.membership && setup.membership->combination) {
      context.combination = oracle.combination.get();
      context.answers_ranges = setup.membership->description.answers_ranges;
      context.is_interview = setup.membership->description.is_person;
    }
    connect_equivalence(context, memory);
    attempt->learner = setup.learner(context);
    // Only now: a learner that refuses the call leaves the store as it was.
    if (setup.store && !std::exchange(has_started_, true)) {
      setup.store->set_starting_knowledge(setup.examples, setup.background,
                                          setup.background_constraints);
    }
    notify(&SessionListener::on_start);
  }

  void connect_equivalence(Context& context, Memory& memory) {
    const bool by_person = setup.equivalence && setup.equivalence->description.is_person;
    const bool is_answered = setup.equivalence && setup.equivalence->equivalence;
    if (!is_answered && !by_person && memory.knows_target()) {
      context.equivalence = attempt->oracle.equivalence.get();
      return;
    }
    if (is_answered && !by_person) {
      context.equivalence = attempt->oracle.equivalence.get();
      context.honours_excusals = setup.equivalence->description.honours_excusals;
      context.knows_envelope = setup.equivalence->description.knows_envelope;
      return;
    }
    if (by_person && setup.equivalence->membership) {
      attempt->person = oracle_answering([this, &memory](const Question& question) {
        return Reply{memory.classify_by(*setup.equivalence, question.instances())};
      });
      context.equivalence_cases = attempt->person.membership.get();
    }
    const EquivalenceFactory& derive =
        by_person ? setup.equivalence_by_splitting : setup.equivalence_by_testing;
    if (!derive || (!by_person && !setup.membership)) return;
    context.equivalence_is_split = by_person;
    context.equivalence_is_derived = !by_person;
    attempt->derived_equivalence = derive(context);
    context.equivalence = attempt->derived_equivalence.get();
  }

  void recheck(std::span<const Example> examples, const HornTheory& rules) {
    const auto is_person = [](const std::optional<Oracle>& oracle) {
      return oracle && oracle->description.is_person;
    };
    if (is_person(setup.membership) || is_person(setup.equivalence) ||
        is_person(setup.implication)) {
      const ClashSources clash = trace_clash(examples, rules, log);
      const bool was_shown = std::ranges::any_of(setup.listeners, [&](const auto& listener) {
        return listener->on_clash(session, clash.answers, clash.given_examples, clash.given_rules);
      });
      control.checkpoint();
      if (was_shown) return;
    }
    ask_again(examples, setup, log, *attempt->memory);
  }

  std::set<std::string> told_;
  bool has_started_ = false;
  std::uint64_t checks_ = 0;
};

Session::Session(SessionSetup setup) : state_(std::make_unique<State>(*this, std::move(setup))) {}

Session::~Session() = default;

Result Session::run() {
  const auto leave = [](State* state) {
    for (const auto& listener : state->setup.listeners) listener->on_leave();
  };
  const std::unique_ptr<State, decltype(leave)> leaving(state_.get(), leave);
  return state_->run();
}

void Session::stop(const std::string& reason) { state_->control.stop(reason); }

void Session::revise(const Revision& revision) { state_->control.revise(revision); }

void Session::keep_answers_in(AnswerStore& store) const {
  store.append({answers().begin(), answers().end()}, "");
  store.set_given_until(state_->log.given_until());
  store.set_starting_knowledge(state_->setup.examples, state_->setup.background,
                               state_->setup.background_constraints);
}

void Session::abandon() {
  // Still reachable, for the sake of leak checkers.
  static auto* const abandoned = new std::vector<std::unique_ptr<State>>();
  state_->setup = {};
  abandoned->push_back(std::move(state_));
}

const Answer& Session::run_aside(const Oracle& oracle, const Instance& instance) {
  state_->recorder.run_aside(oracle, instance);
  return answers().back();
}

Result Session::result() const { return state_->result(); }

const Learner& Session::learner() const { return *state_->attempt->learner; }

const Context& Session::context() const { return state_->attempt->context; }

QueryCounts Session::counts() const { return state_->counts(); }

const std::deque<Answer>& Session::answers() const { return state_->log.answers(); }

}  // namespace querist
