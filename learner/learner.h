#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "querist/logic/result.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// A combination, and whether some positive has it.
struct LabelledCombination {
  Conjunction combination;
  Label label = Label::kUnknown;
  PutAs put_as = PutAs::kSome;
};

/// All that a learner sees of the world. It never sees a target, a file or the wire.
///
/// The oracles here remember, store, count and check every answer. A question that was answered
/// before costs nothing, a counterexample is always a real one, and any call may throw
/// Interrupted. Pass them a Request that is empty but for `put_as`.
struct Context {
  /// Asks about one instance.
  [[nodiscard]] Label ask(const Instance& instance) const {
    return membership->classify({&instance, 1}, {}).front().label;
  }

  Schema schema;
  MembershipOracle* membership = nullptr;  ///< Each of the three is null where nobody answers.
  EquivalenceOracle* equivalence = nullptr;
  ImplicationOracle* implication = nullptr;
  /// Null unless an oracle can check constraints.
  ConstraintOracle* constraint_equivalence = nullptr;
  /// Null unless the oracle of membership answers partial questions.
  CombinationOracle* combination = nullptr;
  /// Where equivalence is split: puts one case to whoever takes equivalence.
  MembershipOracle* equivalence_cases = nullptr;

  /// The examples given at the start, then each labelled instance as it becomes known, whoever
  /// asked for it; "cannot tell" too. It only grows, during calls to the oracles.
  std::deque<Example> examples;
  /// The background rules, then each rule as it is confirmed. It grows likewise.
  HornTheory certain_rules;
  /// The background of a learner of constraints, then each constraint as it is confirmed.
  Constraints certain_constraints;
  /// The answers to partial questions, as they become known. Each "no" is among the certain
  /// constraints too, unless it was put as PutAs::kEach.
  std::deque<LabelledCombination> combinations;
  /// If not empty, membership may be asked only about these instances.
  std::vector<Example> pool;

  std::uint64_t seed = 0;
  double equivalence_cost = 1;  ///< What one equivalence query is worth in membership queries.
  /// Equivalence is split into small questions, so each rule of a hypothesis costs one.
  bool equivalence_is_split = false;
  /// Equivalence is tested by membership queries, so each counterexample costs questions.
  bool equivalence_is_derived = false;
  bool honours_excusals = false;  ///< As in the equivalence oracle's Description.
  bool knows_envelope = false;
  bool answers_ranges = false;  ///< As in the Description of the oracle of partial questions.
  /// Those questions are read one by one, so they should be short, and an answer may be a slip.
  bool is_interview = false;
  std::size_t jobs = 1;  ///< Questions of one batch that are in flight at once.

  /// The learner adds 1 for each question that it answers by logic.
  std::uint64_t deduced = 0;
  /// A learner that can tell keeps its estimate of the questions to come here.
  std::optional<std::uint64_t> questions_left;
  /// A learner sets it while its questions only check what it has found; they are counted apart.
  bool is_checking = false;
  /// A learner that would end sets `can_look_further` if it has more to ask. Where that is
  /// wanted, it goes on until `examples` and `combinations` together number `look_until`.
  bool can_look_further = false;
  std::size_t look_until = 0;

  /// Call it on answers and certain rules that clash, or that prove the target not Horn, before
  /// building on that. They are asked again, or shown to a listener. It returns if they stand; if
  /// one changes, it throws Interrupted and a new learner starts over the corrected answers.
  std::function<void(std::span<const Example>, const HornTheory&)> recheck = [](auto, auto&) {};
  /// Throws Interrupted if the run is to stop. Call it now and then in a long computation.
  std::function<void()> checkpoint = [] {};
  /// Empty unless the run is traced: takes one sentence on why a step is taken.
  std::function<void(const std::string&)> explain;
  /// Takes one sentence that the user should see now, such as what a long stage will cost.
  std::function<void(const std::string&)> announce = [](auto&) {};
};

/// A learning algorithm: a deterministic function of its context's answers and seed. Resume, undo
/// and correction all make a new learner and run it over the answers.
class Learner {
 public:
  virtual ~Learner() = default;

  /// Asks until nothing is left to ask. Called once.
  virtual void run() = 0;

  /// The result so far, with Status::kStopped until run() has returned. The session fills in the
  /// schema, the counts and `unanswered`. This and the two below may be called while run() waits
  /// for an answer, and after it has thrown; they ask nothing, and change no later question.
  [[nodiscard]] virtual Result result() const = 0;

  /// The working hypothesis, a line a rule or boundary. A trace shows the lines that changed.
  [[nodiscard]] virtual std::vector<std::string> outline() const = 0;

  /// A few cheap words for the progress line: "12 rules".
  [[nodiscard]] virtual std::string progress() const = 0;
};

/// Makes a learner, which may keep the reference. Throws InputError where the context lacks what
/// the learner needs.
using LearnerFactory = std::function<std::unique_ptr<Learner>(Context&)>;

/// Makes an equivalence oracle that works by asking the context's other oracles.
using EquivalenceFactory = std::function<std::unique_ptr<EquivalenceOracle>(Context&)>;

}  // namespace querist
