#pragma once

#include <set>

#include "querist/learner/constraints/inquiry.h"

namespace querist {

/// Looks for positives that differ from all known ones in several features at once, each of which
/// is refused alone. It serves where messages do not tell those refusals apart.
class Islands final : public QuestionSource {
 public:
  explicit Islands(Inquiry& inquiry) : inquiry_(inquiry) {}

  void start() override;
  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override {
    return "looking for values that work only together";
  }

 private:
  void list_pairs();
  std::optional<Instance> breaking(const std::set<Causes::Id>& ids, Conjunction within);
  std::optional<Instance> with_a_pair();
  std::optional<Instance> with_unseen_values();

  Inquiry& inquiry_;
  std::vector<std::pair<Causes::Id, Causes::Id>> pairs_;
  std::vector<Condition> unseen_;
  std::multiset<Conjunction> tried_;
  std::size_t asked_ = 0;
  double questions_left_ = 0;
};

}  // namespace querist
