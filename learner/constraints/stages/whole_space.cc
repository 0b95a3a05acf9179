#include "querist/learner/constraints/stages/whole_space.h"

#include <limits>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

WholeSpace::WholeSpace(Inquiry& inquiry) : inquiry_(inquiry) {
  SearchBudget budget(tuning::kMostCountingSteps);
  instances_ = ValidInstances::of(inquiry.background, inquiry.schema, budget);
}

double WholeSpace::size() const {
  const bool is_countable = instances_ && instances_->count().fits_ulong_p();
  return is_countable ? instances_->count().get_d() : std::numeric_limits<double>::infinity();
}

bool WholeSpace::is_answered() const {
  const auto& labels = inquiry_.cases.labels;
  if (static_cast<double>(labels.size()) < size() || inquiry_.has_guessed_values) return false;
  return instances_->count() == std::ranges::count_if(labels, [&](const auto& each) {
           return each.second != Label::kUnknown &&
                  classify(inquiry_.background, each.first) == Label::kPositive;
         });
}

std::optional<Instance> WholeSpace::next() {
  for (; instances_ && number_ < instances_->count(); ++number_) {
    inquiry_.context.checkpoint();
    if (Instance instance = instances_->at(number_); inquiry_.is_new(instance)) return instance;
  }
  return std::nullopt;
}

}  // namespace querist::constraints
