#pragma once

#include <algorithm>
#include <condition_variable>
#include <future>
#include <set>

#include "querist/dialogue/dialogue_link.h"
#include "querist/learner/constraints/constraint_learner.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/constraints/solver.h"
#include "querist/oracles/interfaces/dialogue.h"

namespace querist::testing {

/// A Dialogue whose instructions come from the thread that shows the progress.
class ScriptedDialogue : public Dialogue {
 public:
  void listen(const std::function<void(const Instruction&)>& on_instruction,
              std::stop_token until) override {
    listening_.set_value(on_instruction);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, until, [] { return false; });
  }

 protected:
  void instruction(const Instruction& wanted) { listener_.get()(wanted); }

 private:
  std::promise<std::function<void(const Instruction&)>> listening_;
  std::shared_future<std::function<void(const Instruction&)>> listener_ = listening_.get_future();
};

/// Knows some constraints, and answers as a person does on the page. Good for one run.
class ScriptedExpert final : public CombinationOracle,
                             public MembershipOracle,
                             public ScriptedDialogue,
                             public std::enable_shared_from_this<ScriptedExpert> {
 public:
  ScriptedExpert(Schema features, Constraints rules)
      : features_(std::move(features)), rules_(std::move(rules)), solver_(features_, rules_) {}

  Result run(std::vector<Answer> earlier = {}, std::string name = "") {
    const auto self = shared_from_this();
    SessionSetup setup{
        .schema = features_,
        .learner = constraint_learner(),
        .membership =
            Oracle{.name = "human",
                   .description = {.schema = features_, .is_person = true, .answers_ranges = true},
                   .membership = self,
                   .combination = self,
                   .dialogue = self},
        .max_questions = 1000,
        .given_answers = std::move(earlier),
        .giver = std::move(name)};
    link_dialogue(setup, {});
    return Session(std::move(setup)).run();
  }

  [[nodiscard]] bool agrees_with(const Result& result) const {
    return result.status != Status::kStopped && result.status != Status::kInconsistent &&
           !find_difference(rules_, forbidden_by(learned_constraints(result).constraints),
                            features_);
  }

  Label can_occur(const Conjunction& combination, const Request& request) override {
    const bool slips = slip_at == prompts++;
    if (is_unsure && is_unsure(combination, request.put_as)) return Label::kUnknown;
    return label_of(is_possible(combination, request.put_as) != slips);
  }

  std::vector<Classification> classify(std::span<const Instance> /*instances*/,
                                       const Request& /*request*/) override {
    throw OracleError("an expert is asked no whole case");
  }

  bool show(const Progress& progress) override {
    last = progress;
    if (interjects) {
      if (const std::optional<Instruction> wanted = interjects(progress)) {
        instruction(*wanted);
        return true;
      }
    }
    if (progress.stage == Stage::kReview) instruction({Instruction::Kind::kStand});
    if (progress.stage == Stage::kClash) {
      ++prompts;
      clashes.push_back(progress.clash);
      instruction(decision_on(progress.clash));
    }
    return true;
  }

  std::optional<std::size_t> slip_at;
  std::function<bool(const Conjunction&, PutAs)> is_unsure;
  std::function<std::optional<Instruction>(const Progress&)> interjects;

  std::size_t prompts = 0;  ///< Questions and clashes.
  std::vector<ClashingFacts> clashes;
  Progress last;

 private:
  /// Values that the rules treat alike are tried once.
  [[nodiscard]] std::vector<Value> values_that_differ(const Condition& condition) const {
    std::vector<Value> values;
    std::set<std::vector<Value>> seen;
    for (const Value value : condition.matching.values()) {
      std::vector<Value> traits;
      for (const Conjunction& never : rules_.forbidden) {
        traits.push_back(allowed_values(never, condition.feature, features_).contains(value) ? 1
                                                                                             : 0);
        for (const Relation& relation : never.relations) {
          if (std::ranges::count(relation.features(), condition.feature) > 0)
            traits.push_back(value);
        }
      }
      if (seen.insert(traits).second) values.push_back(value);
    }
    return values;
  }

  bool is_possible(Conjunction combination, PutAs put_as) {
    const auto range = std::ranges::find_if(
        combination.conditions, [](const Condition& each) { return each.matching.count() > 1; });
    if (put_as != PutAs::kEach || range == combination.conditions.end()) {
      return solver_.allows(combination);
    }
    return std::ranges::all_of(values_that_differ(*range), [&](Value value) {
      range->matching = ValueSet::of({value});
      return is_possible(combination, put_as);
    });
  }

  Instruction decision_on(const ClashingFacts& clash) {
    if (clash.rule) {
      return {.kind = Instruction::Kind::kSettle,
              .label = label_of(!solver_.allows(*clash.rule)),
              .never = *clash.rule};
    }
    for (const Answer& answer : clash.answers) {
      const bool truth = is_possible(*answer.combination, answer.put_as);
      if (truth != says_possible(answer))
        return {Instruction::Kind::kChange, answer.id, label_of(truth)};
    }
    return {Instruction::Kind::kStand};
  }

  Schema features_;
  Constraints rules_;
  ConstraintSolver solver_;
};

}  // namespace querist::testing
