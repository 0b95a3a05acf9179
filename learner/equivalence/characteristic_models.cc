#include "querist/learner/equivalence/characteristic_models.h"

#include <algorithm>

namespace querist::tester {
namespace {

constexpr int kMostConflicts = 100'000;

}  // namespace

CharacteristicModels::CharacteristicModels(const TestedHypothesis& tested)
    : tested_(tested),
      theory_(tested.attributes(), *tested.rules()),
      least_(theory_.least()),
      covered_(tested.known().positives()),
      is_covered_(covered_.begin(), covered_.end()),
      random_(mix(tested.context().seed, tested.known().size())),
      order_(in_order(tested.attributes())),
      goals_(in_order(tested.attributes() + 1)) {
  random_.shuffle(goals_);
  // Maximal models break the most rules, so one of them goes first.
  std::erase(goals_, tested.attributes());
  goals_.insert(goals_.begin(), tested.attributes());
}

std::optional<Instance> CharacteristicModels::next() {
  // The goals take turns, so that a search that is cut short has still looked everywhere.
  while (!goals_.empty()) {
    tested_.context().checkpoint();
    turn_ %= goals_.size();
    if (std::optional<AttributeSet> model = find(goals_[turn_])) {
      ++turn_;
      covered_.push_back(*model);
      is_covered_.insert(*model);
      return Instance(std::move(*model));
    }
    goals_.erase(goals_.begin() + static_cast<std::ptrdiff_t>(turn_));
  }
  return std::nullopt;
}

bool CharacteristicModels::has_maximal_positive() const {
  return std::ranges::any_of(tested_.known().positives(), [&](const AttributeSet& positive) {
    const auto model = theory_.close(positive);
    return model == positive && theory_.grown(positive, order_) == positive;
  });
}

std::optional<AttributeSet> CharacteristicModels::find(std::size_t goal) {
  const auto avoided = goal < tested_.attributes() ? std::optional(goal) : std::nullopt;
  if (!least_ || (avoided && least_->contains(*avoided))) return std::nullopt;
  random_.shuffle(order_);
  AttributeSet model = theory_.grown(*least_, order_, avoided);
  if (!is_covered_.contains(model)) return model;
  const std::optional<AttributeSet> start = fresh_start(goal);
  return start ? std::optional(theory_.grown(*start, order_, avoided)) : std::nullopt;
}

std::optional<AttributeSet> CharacteristicModels::fresh_start(std::size_t goal) {
  if (!uncovered_) {
    uncovered_.emplace(tested_.attributes(), tested_.context().checkpoint);
    for (const Rule& rule : theory_.rules()) uncovered_->add_rule(rule);
  }
  for (; covered_in_solver_ < covered_.size(); ++covered_in_solver_) {
    uncovered_->add_row(covered_[covered_in_solver_], covered_[covered_in_solver_]);
  }
  NovelModels::Outcome outcome = uncovered_->find_for(goal, kMostConflicts);
  gave_up_ = gave_up_ || outcome.gave_up;
  return std::move(outcome.model);
}

}  // namespace querist::tester
