#include "querist/learner/exploration/explored_facts.h"

namespace querist::exploration {
namespace {

bool fits(const ClosureIndex& rules, const AttributeSet& certain, const AttributeSet& possible) {
  const auto least = rules.close(certain);
  return least && least->is_subset_of(possible);
}

}  // namespace

std::optional<Disobedience> ExploredFacts::add(const Rule& rule) {
  rules_.add(rule);
  for (std::size_t place = 0; place < bounds_.size(); ++place) {
    if (!rule.is_broken_by(bounds_[place].certain)) continue;
    if (auto conflict = fill_in(place)) return conflict;
  }
  return std::nullopt;
}

std::optional<Disobedience> ExploredFacts::add(const Example& positive) {
  const Instance& instance = positive.instance;
  if (!instance.is_complete()) incomplete_.push_back(positives_.size());
  positives_.push_back(positive);
  bounds_.push_back(PositiveBounds::of(instance));
  return fill_in(bounds_.size() - 1);
}

std::optional<Disobedience> ExploredFacts::fill_in(std::size_t place) {
  PositiveBounds& bounds = bounds_[place];
  if (auto least = rules_.close(bounds.certain); least && least->is_subset_of(bounds.possible)) {
    bounds.certain = std::move(*least);
    return std::nullopt;
  }
  Disobedience conflict{positives_[place]};
  ClosureIndex needed(attributes_, rules_.rules());
  for (std::size_t i = 0; i < needed.rules().size(); ++i) {
    needed.set_enabled(i, false);
    if (!fits(needed, conflict.positive.instance.true_attributes(), bounds.possible)) continue;
    needed.set_enabled(i, true);
    conflict.rules.push_back(needed.rules()[i]);
  }
  return conflict;
}

std::optional<PositiveBounds> ExploredFacts::deduce_counterexample(const Rule& rule) const {
  for (const std::size_t place : incomplete_) {
    if (!rule.premise.is_subset_of(bounds_[place].certain)) continue;
    PositiveBounds bounds = bounds_[place];
    for (const std::size_t unknown :
         ((rule.conclusion & bounds.possible) - bounds.certain).members()) {
      if (!fits(rules_, bounds.certain.with(unknown), bounds.possible))
        bounds.possible.erase(unknown);
    }
    if (bounds.refutes(rule)) return bounds;
  }
  return std::nullopt;
}

}  // namespace querist::exploration
