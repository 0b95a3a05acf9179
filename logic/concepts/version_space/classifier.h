#pragma once

#include <optional>
#include <unordered_map>

#include "querist/logic/concepts/version_space/tolerant_space.h"
#include "querist/logic/constraints/assessment.h"
#include "querist/logic/hypothesis.h"
#include "querist/logic/result.h"

namespace querist {

struct Vote {
  /// Unknown where hypotheses disagree, or the label hangs on an unknown value. Never an estimate.
  Label label = Label::kUnknown;
  /// Of the hypotheses, those that say yes whatever the unknown values are. None where the learner
  /// has no hypotheses to count.
  std::optional<double> share;
  std::optional<Count> yes;  ///< Their number, where there is a version space of conjunctions.
  bool is_estimate = false;
};

/// Labels instances as the learner of a result would. Not thread-safe.
class Classifier {
 public:
  /// Throws InputError where the result is inconsistent. The more `instances` are to come, the
  /// sooner the count of each one's votes gives way to an estimate.
  explicit Classifier(const Result& result, std::size_t instances = 1);
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;

  [[nodiscard]] Vote vote(const Instance& instance) const;
  /// Just the vote's label, which takes no counting.
  [[nodiscard]] Label label(const Instance& instance) const;
  /// The number of voters, where there is a version space of conjunctions.
  [[nodiscard]] const std::optional<Count>& voters() const { return voters_; }

 private:
  void rebuild_space(const Schema& schema, const ConceptFindings& findings);

  std::uint64_t work_;
  std::optional<Hypothesis> sole_hypothesis_;
  Schema schema_;
  mutable std::optional<Assessor> assessor_;  // Where that hypothesis is constraints.
  std::optional<TolerantSpace> space_;
  std::optional<Count> voters_;
  std::unordered_map<Instance, Label> memory_;
  std::optional<double> unseen_share_;
};

}  // namespace querist
