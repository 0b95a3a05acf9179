#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "querist/learner/learner.h"

namespace querist {

class AnswerStore;
class Session;

/// A change of mind about an earlier answer. The other answers stay.
struct Revision {
  std::int64_t answer_id = 0;
  /// A new label for a membership answer. Without one, the answer is retracted.
  std::optional<Label> label;
  /// Takes the answer's place, or with no `answer_id` joins the others. It counts as no question.
  std::optional<Answer> replacement;
  std::int64_t restored_id = 0;  ///< A retracted answer that is to stand again.
  /// Further answers that go, or come back, in the same step.
  std::vector<std::int64_t> also_retracted;
  std::vector<std::int64_t> also_restored;
};

/// Watches a session. Every call comes from the thread of Session::run().
class SessionListener {
 public:
  virtual ~SessionListener() = default;

  /// A question, or a batch, is about to go to an oracle.
  virtual void on_asking(Session& /*session*/) {}
  /// The learner is about to get this answer, fresh from an oracle or remembered.
  virtual void on_answer(Session& /*session*/, const Answer& /*answer*/, bool /*is_fresh*/) {}
  /// The learner starts, or starts over after an answer has changed.
  virtual void on_start(Session& /*session*/) {}
  /// These answers clash with each other, or with given examples and rules. A listener that lets
  /// a person decide waits for them, calls revise() or stop() if they want, and returns true.
  /// Where none does, the session asks the questions again.
  virtual bool on_clash(Session& /*session*/, std::span<const Answer> /*answers*/,
                        std::span<const Example> /*given*/, const HornTheory& /*given_rules*/) {
    return false;
  }
  /// The run has ended. A listener may add to the result; a revise() from here starts it over.
  virtual void on_finish(Session& /*session*/, Result& /*result*/) {}
  /// Session::run() is about to return or throw. The session must not be called after this.
  virtual void on_leave() noexcept {}
};

/// Controls have shown that the stored answers no longer hold. The message gives a case.
class ChangedOracle : public InputError {
 public:
  ChangedOracle(std::int64_t answer_id, const std::string& message)
      : InputError(message), answer_id_(answer_id) {}
  /// The stored answer on that case.
  [[nodiscard]] std::int64_t answer_id() const { return answer_id_; }

 private:
  std::int64_t answer_id_;
};

/// What to expect of the answers of earlier runs, where the oracle needs controls.
enum class StoredAnswers : std::uint8_t {
  kLikelyRight,  ///< A few are run again.
  kSuspect,      ///< Something is known to have changed, so many are.
  kOutdated,     ///< All are set aside.
};

struct SessionSetup {
  Schema schema;
  /// Where `schema` lists the attributes of a Scaling: the features as they were declared.
  Schema declared;
  std::string concept_name;
  LearnerFactory learner;

  /// Who answers each kind of question. One oracle may stand in all three places.
  std::optional<Oracle> membership;
  std::optional<Oracle> equivalence;
  std::optional<Oracle> implication;
  /// Stands in where no oracle answers equivalence. Its own calls are neither counted nor stored.
  EquivalenceFactory equivalence_by_testing;
  /// Likewise where a person does, who never gets a whole hypothesis.
  EquivalenceFactory equivalence_by_splitting;

  std::vector<Example> examples;
  HornTheory background;
  Constraints background_constraints;  ///< For a learner of constraints.
  std::vector<Example> pool;
  std::uint64_t seed = 0;
  double equivalence_cost = 1;
  std::size_t jobs = 1;
  /// Without it, a membership question that the learner repeats goes to the oracle again, as in
  /// the textbook algorithm. A resumed run still replays its store.
  bool remembers = true;

  std::optional<std::uint64_t> max_questions;
  std::optional<double> max_seconds;
  /// Repeats each membership question until all the answers are right with this probability.
  std::optional<double> repeat_confidence;
  /// The share of wrong answers that repeats allow for. Without it, they estimate the share.
  std::optional<double> assumed_noise;

  /// Keeps every answer, and brings those of earlier runs. May be null.
  std::shared_ptr<AnswerStore> store;
  /// Where there is no store: a log from elsewhere, all of which the learner gets at its start.
  std::vector<Answer> given_answers;
  std::string giver;  ///< The name that goes with a person's answers.
  /// Where the oracle needs controls: a run in which no case works has learned nothing.
  bool needs_a_positive = true;
  StoredAnswers stored_answers = StoredAnswers::kLikelyRight;
  /// Where the oracle needs controls: further cases on which a finished result is to be tried.
  std::function<std::vector<Instance>(const Result&)> cases_to_verify = [](const Result&) {
    return std::vector<Instance>();
  };
  std::vector<std::shared_ptr<SessionListener>> listeners;
  std::function<void(const std::string&)> explain;   ///< See Context.
  std::function<void(const std::string&)> announce;  ///< See Context.
};

/// One run of a learner: it puts the decorators between the learner and the oracles, and starts
/// the learner over whenever an answer changes.
class Session {
 public:
  explicit Session(SessionSetup setup);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Returns with Status::kStopped when a budget runs out or after stop(). Throws OracleError if
  /// an oracle fails, ChangedOracle, and Error if the store fails; every answer up to then is in
  /// the store.
  Result run();

  /// Both are thread-safe, and cancel the pending question. `reason` is a sentence for the user.
  void stop(const std::string& reason);
  void revise(const Revision& revision);

  /// After a run that had no store: copies its answers into a new one, from which it can resume.
  void keep_answers_in(AnswerStore& store) const;

  /// For a program that is about to end: lets go of the oracles, the listeners and the store, but
  /// does not free the answers. Only the destructor may be called afterwards.
  void abandon();

  /// These are for listeners. The first puts a case to an oracle of their own: that counts as a
  /// control, and its answer is stored as retracted. It may throw Interrupted.
  const Answer& run_aside(const Oracle& oracle, const Instance& instance);
  [[nodiscard]] Result result() const;
  [[nodiscard]] const Learner& learner() const;
  [[nodiscard]] const Context& context() const;
  [[nodiscard]] QueryCounts counts() const;
  /// The whole log in order, earlier runs and retracted answers included.
  [[nodiscard]] const std::deque<Answer>& answers() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace querist
