#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "querist/learner/session/controls.h"
#include "querist/learner/session/recorder.h"
#include "querist/learner/session/repetition.h"

namespace querist {

/// The oracles as one learner sees them: whatever the log can answer is not asked, and each answer
/// is added to the learner's context as the learner comes to it.
///
/// A resumed learner asks what it asked before, and so replays the log. Where a new question comes
/// up while answers are still unused, the log is another learner's or has been revised: then all
/// of it is marked as given, and StartOver makes way for a learner that has it from the start.
class Memory {
 public:
  /// `first_fresh_id` is the first answer of this run. `on_answer` also learns if it was just
  /// asked.
  Memory(const SessionSetup& setup, Context& context, AnswerLog& log, Recorder& recorder,
         Controls& controls, std::int64_t first_fresh_id,
         std::function<void(const Answer&, bool)> on_answer);

  /// Puts the starting knowledge and the given answers into the context.
  void give_what_is_known();

  Reply ask(const Question& question);
  /// For membership, where `oracle` is to be asked what has to be asked.
  std::vector<Classification> classify_by(const Oracle& oracle,
                                          std::span<const Instance> instances);

  /// Whether stored answers are still to be replayed.
  [[nodiscard]] bool is_replaying() const { return unused_ > 0; }
  /// Throws StartOver if the learner has passed stored answers by.
  void require_log_used_up();
  /// Whether a given verdict names the target, so that no question needs an oracle.
  [[nodiscard]] bool knows_target() const { return target_.has_value(); }
  /// Likewise, but only for membership and for hypotheses that are constraints.
  [[nodiscard]] bool knows_target_constraints() const { return target_constraints_.has_value(); }

  /// Asks about `instance` until one label leads by `extra_lead` more than is usual.
  Label ask_again(const Instance& instance, std::size_t extra_lead);

  [[nodiscard]] std::uint64_t remembered() const { return remembered_; }
  [[nodiscard]] std::uint64_t deduced() const { return deduced_; }
  [[nodiscard]] const Repetition& repetition() const { return repetition_; }
  /// Whether an oracle has said that a hypothesis holds.
  [[nodiscard]] bool has_certificate() const { return has_certificate_; }
  /// Likewise of constraints that this learner put forward.
  [[nodiscard]] bool certified_constraints() const { return certified_constraints_; }

 private:
  void settle(const Oracle& oracle, std::vector<Instance> instances, std::size_t extra_lead);
  Classification classify_forgetfully(const Oracle& oracle, const Instance& instance);
  bool mark_used(std::int64_t id);
  void mark_used(const Instance& instance, std::int64_t first_new_id);
  void show(const Example& example);
  void use_answers_on(const Instance& instance, std::int64_t first_new_id);
  Judgement use_judgement(std::int64_t id, bool is_fresh);
  void give_certain_constraints(const Answer& answer);
  Judgement judge(const Question& question);
  std::optional<Judgement> refuted_by_an_example(const Question& question);
  std::optional<Judgement> judged_by_the_target(const Question& question);
  Judgement deduce(std::optional<Example> counterexample);

  const SessionSetup& setup_;
  Context& context_;
  AnswerLog& log_;
  Recorder& recorder_;
  Controls& controls_;
  std::int64_t first_fresh_id_;
  std::function<void(const Answer&, bool)> on_answer_;

  Repetition repetition_;
  std::vector<bool> is_used_;  // By id; answers past its end came after this learner's start.
  std::size_t unused_ = 0;
  std::unordered_map<Instance, std::size_t> shown_;  // Places in context_.examples.
  std::vector<std::size_t> unspent_examples_;        // Given, and not yet a counterexample.
  std::optional<Hypothesis> target_;                 // What a given verdict certifies.
  std::optional<Constraints> target_constraints_;    // The same, or another learner's.
  std::map<Digest, std::size_t> repeats_;
  std::uint64_t remembered_ = 0;
  std::uint64_t deduced_ = 0;
  bool has_certificate_ = false;
  bool certified_constraints_ = false;
};

}  // namespace querist
