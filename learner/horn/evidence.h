#pragma once

#include <exception>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "querist/learner/horn/positives.h"
#include "querist/learner/learner.h"
#include "querist/logic/horn/closure_index.h"

namespace querist::horn {

/// Answers and certain rules that no target at all can fit, and that stood when they were
/// rechecked.
struct Clash : std::exception {
  Clash(std::vector<Example> clashing_examples, HornTheory clashing_rules)
      : examples(std::move(clashing_examples)), rules(std::move(clashing_rules)) {}

  std::vector<Example> examples;
  HornTheory rules;
};

/// All that is known about the target: the context's examples and certain rules, indexed, and
/// checked against each other as they come.
class Evidence {
 public:
  struct Negative {
    [[nodiscard]] const AttributeSet& attributes() const {
      return example->instance.true_attributes();
    }

    const Example* example;
    /// Whether it is an intersection of positives, which no Horn rule can reject.
    bool is_excused = false;
    std::size_t rejected_by = 0;  ///< Otherwise: for rule_against().
  };

  explicit Evidence(Context& context);

  /// Takes in what the context has gained. Throws Clash.
  void catch_up();

  /// The answer to a membership query: "cannot tell" where nobody may be asked about `x`.
  Label ask(const AttributeSet& x);
  [[nodiscard]] std::optional<Label> known_label(const AttributeSet& x) const;

  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] std::size_t attributes() const { return context_.schema.size(); }
  [[nodiscard]] const Positives& positives() const { return positives_; }
  /// Those without unknown values, in the order of their arrival.
  [[nodiscard]] const std::vector<Negative>& negatives() const { return negatives_; }
  /// A rule that a negative which is not excused breaks, and no positive does.
  [[nodiscard]] const Rule& rule_against(const Negative& negative) const {
    return rejecting_.rules()[negative.rejected_by];
  }
  [[nodiscard]] const ClosureIndex& certain() const { return certain_; }

  /// Each has been rechecked. None, for as long as the target may be Horn.
  [[nodiscard]] const std::vector<Witness>& witnesses() const { return witnesses_; }
  /// The witnesses' negatives.
  [[nodiscard]] const std::vector<Instance>& excused() const { return excused_; }

  /// Whether rules are put to the implication oracle one by one. Once the target is known not to be
  /// Horn that pays: a "no" proves no rule, and the envelope may be too large to finish.
  [[nodiscard]] bool certifies_rules() const {
    return !witnesses_.empty() && context_.implication != nullptr && !context_.equivalence_is_split;
  }

  /// `{A, C}`
  [[nodiscard]] std::string text(const AttributeSet& x) const;
  /// Passes `sentence()` to the trace, if there is one.
  template <typename Sentence>
  void explain(Sentence sentence) const {
    if (context_.explain) context_.explain(sentence());
  }

 private:
  [[nodiscard]] bool may_ask(const AttributeSet& x) const;
  void add(const Example& example);
  void add_positive(const Example& example);
  void add_certain(const Rule& rule);
  void account_for(std::size_t negative);
  void excuse(Negative& negative);
  [[noreturn]] void clash_with_rules(const Example& positive) const;
  [[noreturn]] void clash(std::vector<Example> examples, HornTheory rules) const;

  Context& context_;
  std::size_t examples_seen_ = 0;
  std::unordered_map<AttributeSet, const Example*> labelled_;
  std::unordered_set<AttributeSet> pool_;
  Positives positives_;
  std::vector<Negative> negatives_;
  // Short rules that every positive obeys, and for each some negatives that break it. None of those
  // can be an intersection of positives while it stands, so a new positive looks only at the rules.
  ClosureIndex rejecting_;
  std::vector<std::vector<std::size_t>> rejected_;
  std::vector<std::size_t> free_places_;
  ClosureIndex certain_;
  std::vector<Witness> witnesses_;
  std::vector<Instance> excused_;
};

}  // namespace querist::horn
