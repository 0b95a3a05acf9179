#pragma once

#include <functional>
#include <unordered_set>
#include <vector>

#include "querist/logic/instance.h"

namespace querist {

/// The instances that have an answer, so that none is asked about twice. It points into the
/// examples that it is given, which must stay where they are.
class Asked {
 public:
  void add(const Example& example) {
    instances_.insert(example.instance);
    if (example.label == Label::kUnknown) unanswered_.push_back(&example.instance);
    if (example.label == Label::kNegative) negatives_.push_back(&example.instance);
    if (example.label == Label::kPositive && first_positive_ == nullptr) {
      first_positive_ = &example.instance;
    }
  }

  [[nodiscard]] bool contains(const Instance& instance) const {
    return instances_.contains(instance);
  }
  /// Those on which the oracle could not tell.
  [[nodiscard]] const std::vector<const Instance*>& unanswered() const { return unanswered_; }
  [[nodiscard]] const std::vector<const Instance*>& negatives() const { return negatives_; }
  /// May be null.
  [[nodiscard]] const Instance* first_positive() const { return first_positive_; }

 private:
  std::unordered_set<std::reference_wrapper<const Instance>, std::hash<Instance>,
                     std::equal_to<Instance>>
      instances_;
  std::vector<const Instance*> unanswered_;
  std::vector<const Instance*> negatives_;
  const Instance* first_positive_ = nullptr;
};

}  // namespace querist
