#include "querist/learner/testing/characteristic_models.h"

#include <algorithm>
#include <cadical.hpp>

namespace querist::tester {
namespace {

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;
constexpr int kMostConflicts = 100'000;

int attribute_literal(std::size_t attribute) { return static_cast<int>(attribute) + 1; }

}  // namespace

CharacteristicModels::CharacteristicModels(const Trial& trial)
    : trial_(trial),
      theory_(trial.attributes(), *trial.rules()),
      least_(theory_.least()),
      covered_(trial.known().positives()),
      is_covered_(covered_.begin(), covered_.end()),
      random_(mix(trial.context().seed, trial.known().size())),
      order_(in_order(trial.attributes())),
      goals_(in_order(trial.attributes() + 1)),
      variables_(goal_literal(trial.attributes())) {
  random_.shuffle(goals_);
  // Maximal models break the most rules, so one of them goes first.
  std::erase(goals_, trial.attributes());
  goals_.insert(goals_.begin(), trial.attributes());
}

CharacteristicModels::~CharacteristicModels() = default;

std::optional<Instance> CharacteristicModels::next() {
  // The goals take turns, so that a search that is cut short has still looked everywhere.
  while (!goals_.empty()) {
    trial_.context().checkpoint();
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
  return std::ranges::any_of(trial_.known().positives(), [&](const AttributeSet& positive) {
    return std::ranges::none_of(order_, [&](std::size_t attribute) {
      return !positive.contains(attribute) && theory_.with(positive, attribute);
    });
  });
}

std::optional<AttributeSet> CharacteristicModels::find(std::size_t goal) {
  const auto avoided = goal < trial_.attributes() ? std::optional(goal) : std::nullopt;
  if (!least_ || (avoided && least_->contains(*avoided))) return std::nullopt;
  random_.shuffle(order_);
  AttributeSet model = theory_.grown(*least_, order_, avoided);
  if (!is_covered_.contains(model)) return model;
  const std::optional<AttributeSet> start = fresh_start(goal);
  return start ? std::optional(theory_.grown(*start, order_, avoided)) : std::nullopt;
}

std::optional<AttributeSet> CharacteristicModels::fresh_start(std::size_t goal) {
  update_solver();
  solver_->assume(goal_literal(goal));
  solver_->limit("conflicts", kMostConflicts);
  const int outcome = solver_->solve();
  if (outcome != kSatisfiable) {
    gave_up_ = gave_up_ || outcome != kUnsatisfiable;
    return std::nullopt;
  }
  const std::size_t attributes = trial_.attributes();
  AttributeSet model(attributes);
  for (std::size_t attribute = 0; attribute < attributes; ++attribute) {
    if (solver_->val(attribute_literal(attribute)) > 0) model.insert(attribute);
  }
  return model;
}

void CharacteristicModels::update_solver() {
  if (!solver_) {
    solver_ = std::make_unique<CaDiCaL::Solver>();
    solver_->set("quiet", 1);
    for (const Rule& rule : theory_.rules()) add_rule(rule);
    for (std::size_t attribute = 0; attribute < trial_.attributes(); ++attribute) {
      for (const int literal : {-goal_literal(attribute), -attribute_literal(attribute), 0}) {
        solver_->add(literal);
      }
    }
  }
  while (covered_in_solver_ < covered_.size()) add_covered(covered_[covered_in_solver_++]);
}

void CharacteristicModels::add_rule(const Rule& rule) {
  const auto add_clause = [&](std::optional<std::size_t> head) {
    for (const std::size_t attribute : rule.premise) solver_->add(-attribute_literal(attribute));
    if (head) solver_->add(attribute_literal(*head));
    solver_->add(0);
  };
  if (rule.impossible) add_clause(std::nullopt);
  for (const std::size_t attribute : rule.conclusion) add_clause(attribute);
}

// Every goal that `model` meets now needs an attribute that `model` lacks.
void CharacteristicModels::add_covered(const AttributeSet& model) {
  const int escapes = ++variables_;
  const AttributeSet lacking = ~model;
  solver_->add(-escapes);
  for (const std::size_t attribute : lacking) solver_->add(attribute_literal(attribute));
  solver_->add(0);
  const auto require_for = [&](std::size_t goal) {
    for (const int literal : {-goal_literal(goal), escapes, 0}) solver_->add(literal);
  };
  require_for(trial_.attributes());
  for (const std::size_t attribute : lacking) require_for(attribute);
}

int CharacteristicModels::goal_literal(std::size_t goal) const {
  return attribute_literal(trial_.attributes() + goal);
}

}  // namespace querist::tester
