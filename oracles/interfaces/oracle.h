#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "querist/logic/answer.h"
#include "querist/logic/constraints/constraints.h"
#include "querist/logic/error.h"
#include "querist/logic/guarantee.h"

// One small interface for each kind of question. Unless its Description allows more than one
// call at a time, an oracle is called by one thread at a time.
namespace querist {

/// The oracle failed, or broke the contract.
class OracleError : public Error {
 public:
  using Error::Error;
};

/// A remote oracle turned out not to answer this kind of question.
class Unsupported : public OracleError {
 public:
  Unsupported(QuestionKind kind, const std::string& message) : OracleError(message), kind_(kind) {}
  [[nodiscard]] QuestionKind kind() const { return kind_; }

 private:
  QuestionKind kind_;
};

/// A question was given up without an answer: it was cancelled, a budget ran out, or a person quit.
/// Learners and decorators let it pass.
class Interrupted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void throw_if_cancelled(const std::stop_token& cancellation) {
  if (cancellation.stop_requested()) throw Interrupted("The question was cancelled.");
}

class TheoryEdit;

/// What goes with a question of any kind. Decorators pass it on.
struct Request {
  /// The same for a retry, so that the oracle can repeat its answer without working on it again.
  std::string id;
  /// An oracle that waits for long throws Interrupted once a stop is requested here.
  std::stop_token cancellation;
  /// 0 when first asked, then 1, 2, ... for deliberate repeats. Simulated noise depends on it.
  std::uint32_t repetition = 0;
  /// If not null, a client adds 1 for each time that it has to send the call again.
  std::atomic<std::uint64_t>* retries = nullptr;
  /// If not null, how a hypothesis of rules differs from the one before. It only saves time.
  const TheoryEdit* edit = nullptr;
  /// For a combination. PutAs::kEach is only for an oracle whose Description says so.
  PutAs put_as = PutAs::kSome;
};

struct Classification {
  bool operator==(const Classification&) const = default;

  Label label = Label::kUnknown;
  std::string note;        ///< Optional: the reason.
  bool timed_out = false;  ///< The label is only what the user said that a hang means.
  Outcome outcome;         ///< Optional: what the label was read from.
};

/// The answer to an equivalence or an implication query.
struct Judgement {
  bool operator==(const Judgement&) const = default;

  Verdict verdict = Verdict::kUnknown;
  std::optional<Example> counterexample;  ///< Set just where refuted; has the oracle's label.
  /// From an oracle that tests: what its "holds" or "none found" is worth.
  std::optional<Guarantee> guarantee;
};

class MembershipOracle {
 public:
  virtual ~MembershipOracle() = default;
  /// Does each instance belong to the concept? One answer for each, in order.
  virtual std::vector<Classification> classify(std::span<const Instance> instances,
                                               const Request& request) = 0;
};

/// The negatives that a Horn hypothesis may accept, because the target is not Horn.
struct Excusal {
  /// Each is an intersection of positives, and must not come back as a counterexample.
  std::span<const Instance> instances;
  /// Excuses every such negative: the question is whether the hypothesis is the Horn envelope.
  bool all = false;
};

class EquivalenceOracle {
 public:
  virtual ~EquivalenceOracle() = default;
  /// Is this hypothesis the concept, but for what is excused? If not, where do they differ?
  virtual Judgement check(const Hypothesis& hypothesis, const Excusal& excused,
                          const Request& request) = 0;
};

/// Equivalence, for a hypothesis that is a list of constraints.
class ConstraintOracle {
 public:
  virtual ~ConstraintOracle() = default;
  /// Do these constraints allow just the positives? If not, where do they differ?
  virtual Judgement check_constraints(const Constraints& hypothesis, const Request& request) = 0;
};

class ImplicationOracle {
 public:
  virtual ~ImplicationOracle() = default;
  /// Does every positive obey this rule? The counterexample may have unknown values, but it must
  /// break the rule whatever they are.
  virtual Judgement confirm(const Rule& rule, const Request& request) = 0;
};

/// Partial questions, which name just some of the features.
class CombinationOracle {
 public:
  virtual ~CombinationOracle() = default;
  /// Does `combination`, which is in normal form, cover some positive? So a "no" holds whatever the
  /// other features are, and a "yes" promises only one way to fill them in.
  virtual Label can_occur(const Conjunction& combination, const Request& request) = 0;
};

/// Progress for a person, and their changes of mind: see dialogue.h.
class Dialogue;

struct Description {
  Schema schema;
  std::string concept_name;  ///< What a positive is: "a dolphin", "a valid build".
  std::string oracle_id;     ///< Optional; the same across restarts and addresses.
  bool is_person = false;    ///< No deadlines, and one small question at a time.
  bool is_fast = false;      ///< Answers cost next to nothing, so a call may carry a whole batch.
  bool is_reliable = false;  ///< Never errs, so asking again is a waste.
  bool honours_excusals = false;  ///< Its equivalence oracle heeds Excusal::instances.
  bool knows_envelope = false;    ///< It heeds Excusal::all too.
  std::size_t concurrency = 1;    ///< How many calls it takes at once.
  HornTheory background;          ///< Known without asking: scaled values exclude each other.
  std::vector<Example> pool;  ///< If not empty, the only instances that it can label, unlabelled.
  /// Where `schema` lists the attributes of a Scaling: the features as they were declared, and the
  /// id that this oracle has over those.
  Schema declared;
  std::string declared_id;
  /// Each answer is a run of something real, which may break down, waver or change. A session then
  /// runs some cases again, to tell that from a rule.
  bool needs_controls = false;
  bool answers_ranges = false;  ///< Its CombinationOracle heeds PutAs::kEach, and relations.
};

/// An oracle with whichever kinds of question it answers; the others are null.
struct Oracle {
  std::string name;  ///< For messages and the store: a file, an address, a command.
  Description description;
  std::shared_ptr<MembershipOracle> membership;
  std::shared_ptr<EquivalenceOracle> equivalence;
  std::shared_ptr<ImplicationOracle> implication;
  std::shared_ptr<ConstraintOracle> constraint_equivalence;
  std::shared_ptr<CombinationOracle> combination;
  std::shared_ptr<Dialogue> dialogue;
  /// Optional: a line for a shell that puts this question by hand.
  std::function<std::string(const Instance&)> command_for;
  /// Optional, where some features are not Boolean: the same oracle over the attributes of a
  /// Scaling, so that it can be asked about rules. It may throw InputError.
  std::function<Oracle()> over_attributes;
};

}  // namespace querist
