#pragma once

#include <optional>
#include <span>
#include <unordered_set>

#include "querist/learner/equivalence/known_answers.h"

namespace querist::tester {

/// One hypothesis under test: says which answers refute it.
class TestedHypothesis {
 public:
  /// With `strict`, it excuses no more than `excused` says. Otherwise one excused negative shows
  /// that the learner has its witness, and every intersection of known positives is excused.
  TestedHypothesis(KnownAnswers& known, const Hypothesis& hypothesis, const Excusal& excused,
                   bool strict);

  /// The best counterexample among all examples: a positive if there is one, and then the smallest.
  [[nodiscard]] std::optional<Example> known_counterexample() const;
  /// Asks about distinct instances that have no answer yet, and returns the best counterexample.
  std::optional<Example> ask(std::span<const Instance> batch);

  /// Whether the hypothesis has this example wrong, be that excused or not.
  [[nodiscard]] bool errs_on(const Example& example) const { return refutes(example, hypothesis_); }
  /// Whether `instance` obeys the certain rules, and so may be asked about.
  [[nodiscard]] bool may_ask(const Instance& instance) const;
  [[nodiscard]] bool has_witness() const { return excuses_all_ || !excused_.empty(); }

  [[nodiscard]] const Hypothesis& hypothesis() const { return hypothesis_; }
  /// The hypothesis with the certain rules; none unless the schema is Boolean.
  [[nodiscard]] const std::optional<HornTheory>& rules() const { return rules_; }
  [[nodiscard]] const KnownAnswers& known() const { return known_; }
  [[nodiscard]] const Context& context() const { return known_.context(); }
  [[nodiscard]] std::size_t attributes() const { return context().schema.size(); }

 private:
  void consider(const Example& example, std::optional<Example>& best) const;

  KnownAnswers& known_;
  const Hypothesis& hypothesis_;
  std::optional<HornTheory> rules_;
  std::unordered_set<Instance> excused_;
  bool excuses_all_;
};

}  // namespace querist::tester
