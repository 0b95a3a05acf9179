#pragma once

#include <map>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// Looks for an instance that works, where none is known.
class FirstPositiveSearch final : public Generator {
 public:
  explicit FirstPositiveSearch(Inquiry& inquiry);

  std::optional<Instance> next() override;
  [[nodiscard]] std::string purpose() const override { return "looking for a case that works"; }

 private:
  void take_in_refusals();
  std::optional<Instance> outside_the_hulls(const Instance& wanted);
  std::optional<Instance> with_one_change();
  Instance drawn();

  Inquiry& inquiry_;
  std::map<MessageKinds::Kind, Conjunction> hulls_;
  std::vector<std::pair<std::size_t, Value>> changes_;  // Used from its end.
  std::size_t refusals_taken_ = 0;
  std::size_t asked_ = 0;
  std::size_t most_ = 0;
  bool is_default_untried_ = true;
};

}  // namespace querist::constraints
