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
    if (!example.instance.is_complete()) continue;
    positives_.push_back(example.instance.true_attributes());
    columns_.add(positives_.back(), positives_.back());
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

}  // namespace querist::tester
