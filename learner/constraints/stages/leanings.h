#pragma once

#include "querist/learner/constraints/inquiry.h"

namespace querist {

/// Each feature at its first or its last value.
Instance extreme_instance(const Schema& schema, bool is_last);

/// `otherwise`, but a feature that `constraints` name has the value that most of them cover, or
/// that fewest do.
Instance leaning_instance(const Constraints& constraints, const Instance& otherwise,
                          const Schema& schema, bool to_most_covered);

/// Asks a few instances that covering hardly ever reaches: nearly every feature at its first value,
/// at its last, or at the one that constraints name. They find long constraints such as "needs at
/// least one of these twelve".
class Leanings final : public QuestionSource {
 public:
  explicit Leanings(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override { return "trying extreme cases"; }

 private:
  Inquiry& inquiry_;
  std::size_t tried_ = 0;
};

}  // namespace querist
