#include "querist/learner/equivalence/known_answers.h"

namespace querist::tester {

void KnownAnswers::refresh() {
  for (; indexed_ < context_.examples.size(); ++indexed_) {
    const Example& example = context_.examples[indexed_];
    const Example*& known = known_[example.instance];
    if (known != nullptr && known->label != Label::kUnknown) continue;
    known = &example;
    if (example.label != Label::kPositive) continue;
    has_positive_ = true;
    if (example.instance.is_complete()) positives_.push_back(example.instance.true_attributes());
  }
}

void KnownAnswers::ask(std::span<const Instance> instances) {
  if (instances.empty()) return;
  context_.membership->classify(instances, {});
  refresh();
}

const Example* KnownAnswers::find(const Instance& instance) const {
  const auto found = known_.find(instance);
  return found == known_.end() ? nullptr : found->second;
}

bool KnownAnswers::is_intersection_of_positives(const AttributeSet& x) const {
  AttributeSet shared = AttributeSet::full(x.universe());
  for (const AttributeSet& positive : positives_) {
    if (!x.is_subset_of(positive)) continue;
    shared &= positive;
    if (shared == x) return true;
  }
  return false;
}

}  // namespace querist::tester
