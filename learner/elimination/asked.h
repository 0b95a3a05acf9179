#pragma once

#include <functional>
#include <unordered_set>
#include <vector>

#include "querist/logic/instance.h"

namespace querist::elimination {

/// The instances that have an answer, so that none is asked about twice. It points into the
/// examples that it is given, which must stay where they are.
class Asked {
 public:
  void add(const Example& example) {
    const bool is_new = instances_.insert(example.instance).second;
    if (is_new && example.label != Label::kUnknown && example.instance.is_complete()) ++labelled_;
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
  /// How many complete instances have a yes or a no.
  [[nodiscard]] std::size_t labelled() const { return labelled_; }
  /// May be null.
  [[nodiscard]] const Instance* first_positive() const { return first_positive_; }

 private:
  std::unordered_set<std::reference_wrapper<const Instance>, std::hash<Instance>,
                     std::equal_to<Instance>>
      instances_;
  std::vector<const Instance*> unanswered_;
  std::vector<const Instance*> negatives_;
  const Instance* first_positive_ = nullptr;
  std::size_t labelled_ = 0;
};

}  // namespace querist::elimination
