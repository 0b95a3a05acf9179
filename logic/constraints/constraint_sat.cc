// Lazy SMT (Sebastiani, 2007): to the SAT solver a relation is just a variable, and a model is a
// box of values with some relations to meet or avoid. A search of that box finds an instance, or
// else the box is widened while it stays empty, and a clause rules it out.
#include "querist/logic/constraints/constraint_sat.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "querist/logic/constraints/arithmetic/box_search.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/notation.h"

namespace querist {

using arithmetic::Demand;
using arithmetic::Finding;

ConstraintSat::ConstraintSat(const Schema& schema, SatSolver::Checkpoint checkpoint)
    : encoding_(schema, [this](const std::vector<int>& clause) { sat_.add(clause); }),
      checkpoint_(std::move(checkpoint)) {}

void ConstraintSat::add(const std::vector<int>& clause) {
  sat_.add(clause);
  if (std::ranges::any_of(clause,
                          [&](int each) { return encoding_.relations().contains(-each); })) {
    clauses_with_relations_.push_back(clause);
  }
}

void ConstraintSat::reserve_variables() {
  while (reserved_ < encoding_.variable_count()) reserved_ = sat_.new_variable();
}

void ConstraintSat::prefer(int literal) {
  reserve_variables();
  sat_.prefer(literal);
}

bool ConstraintSat::solve(const std::vector<int>& assumptions, const Instance* wanted) {
  reserve_variables();
  for (const auto& [variable, meaning] : encoding_.relations()) {
    const bool is_met = wanted != nullptr && classify(meaning.first, *wanted) == Label::kPositive;
    sat_.prefer(is_met ? variable : -variable);
  }
  while (sat_.solve(checkpoint_, assumptions)) {
    is_in_point_.clear();
    std::vector<Task> tasks = tasks_in_model(assumptions);
    if (tasks.empty()) return true;
    box_.resize(schema().size());
    point_.resize(schema().size());
    std::vector<bool> is_set(schema().size());
    for (const Task& task : tasks) {
      for (const std::size_t feature : task.features) {
        box_[feature] = encoding_.values_in(feature, [this](int v) { return sat_.is_true(v); });
        point_[feature] = value_of(feature, wanted);
        is_set[feature] = true;
      }
    }
    is_in_point_ = std::move(is_set);
    bool is_fulfilled = true;
    for (Task& task : tasks) {
      if (fulfil(task)) continue;
      is_fulfilled = false;
      sat_.add(clause_against(std::move(task)));
    }
    if (is_fulfilled) return true;
    if (checkpoint_) checkpoint_();
  }
  return false;
}

Value ConstraintSat::value_of(std::size_t feature, const Instance* wanted) const {
  if (!is_in_point_.empty() && is_in_point_[feature]) return point_[feature];
  const Interval left = encoding_.values_in(feature, [this](int v) { return sat_.is_true(v); });
  return wanted != nullptr ? std::clamp((*wanted)[feature], left.min, left.max) : left.min;
}

bool ConstraintSat::holds(int literal) const {
  return sat_.is_true(std::abs(literal)) == (literal > 0);
}

/// A relation that no assumption or clause depends on may be as it likes.
std::vector<ConstraintSat::Task> ConstraintSat::tasks_in_model(
    const std::vector<int>& assumptions) const {
  const auto is_relation = [&](int literal) { return encoding_.relations().contains(literal); };
  std::vector<int> literals;
  std::ranges::copy_if(assumptions, std::back_inserter(literals), is_relation);
  for (const std::vector<int>& clause : clauses_with_relations_) {
    if (std::ranges::any_of(clause, [&](int each) { return !is_relation(-each) && holds(each); })) {
      continue;
    }
    const int needed = *std::ranges::find_if(clause, [&](int each) { return holds(each); });
    if (std::ranges::count(literals, needed) == 0) literals.push_back(needed);
  }
  std::vector<Task> tasks;
  for (const int literal : literals) {
    const auto& [relation, features] = encoding_.relations().at(std::abs(literal));
    Task joint{{{&relation, &features, literal > 0}}, features};
    const auto sharing = std::ranges::stable_partition(tasks, [&](const Task& task) {
      return std::ranges::find_first_of(task.features, joint.features) == task.features.end();
    });
    for (const Task& task : sharing) {
      joint.demands.insert(joint.demands.end(), task.demands.begin(), task.demands.end());
      joint.features.insert(joint.features.end(), task.features.begin(), task.features.end());
    }
    tasks.erase(sharing.begin(), sharing.end());
    std::ranges::sort(joint.features);
    joint.features.erase(std::ranges::unique(joint.features).begin(), joint.features.end());
    tasks.push_back(std::move(joint));
  }
  return tasks;
}

bool ConstraintSat::fulfil(Task& task) {
  constexpr std::uint64_t kShortSearch = 50'000;
  constexpr std::uint64_t kLongSearch = 30'000'000;
  const auto search = [&](std::uint64_t steps) {
    SearchBudget budget(steps, [this] {
      if (checkpoint_) checkpoint_();
      return false;
    });
    return arithmetic::search_box(task.demands, box_, point_, budget);
  };
  Finding finding = search(kShortSearch);
  if (finding == Finding::kGaveUp) {
    finding = smt_.solve(task.demands, box_, point_);
    task.is_hard = finding == Finding::kNone;
  }
  if (finding == Finding::kGaveUp) finding = search(kLongSearch);
  if (finding != Finding::kGaveUp) return finding == Finding::kFound;
  std::vector<std::string> texts;
  for (const Demand& demand : task.demands) {
    texts.push_back(
        to_text(demand.is_met ? *demand.relation : demand.relation->negated(), schema()));
  }
  throw OutOfReach(fmt::format(
      "cannot settle whether any values have `{}`: there are too many to try; narrow the ranges",
      fmt::join(texts, "` and `")));
}

/// False where that is not quick to show.
bool ConstraintSat::is_impossible(const Task& task) {
  constexpr std::uint64_t kSteps = 5000;
  SearchBudget budget(kSteps);
  std::vector<Value> point = point_;
  Finding finding = arithmetic::search_box(task.demands, box_, point, budget);
  if (finding == Finding::kGaveUp && task.is_hard) finding = smt_.solve(task.demands, box_, point);
  return finding == Finding::kNone;
}

std::vector<int> ConstraintSat::clause_against(Task task) {
  for (std::size_t i = task.demands.size(); i-- > 0 && task.demands.size() > 1;) {
    Task fewer = task;
    fewer.demands.erase(fewer.demands.begin() + static_cast<std::ptrdiff_t>(i));
    if (is_impossible(fewer)) task = std::move(fewer);
  }
  std::vector<int> clause;
  std::vector<std::size_t> features;
  for (const Demand& demand : task.demands) {
    const int variable = encoding_.meeting(*demand.relation);
    clause.push_back(demand.is_met ? -variable : variable);
    demand.relation->left.add_features_to(features);
    demand.relation->right.add_features_to(features);
  }
  for (const std::size_t feature : features) {
    for (const bool upwards : {false, true}) {
      if (const auto beyond = widened(task, feature, upwards)) clause.push_back(*beyond);
    }
  }
  return clause;
}

/// Moves one side of box_ from threshold to threshold while the task stays impossible. Returns the
/// literal for the values beyond that side, if there are any.
std::optional<int> ConstraintSat::widened(const Task& task, std::size_t feature, bool upwards) {
  Value& side = upwards ? box_[feature].max : box_[feature].min;
  std::vector<std::pair<Value, int>> stops;
  for (const auto& [threshold, variable] : encoding_.thresholds(feature)) {
    if (upwards && threshold > side) stops.emplace_back(threshold - 1, variable);
    if (!upwards && threshold <= side) stops.emplace_back(threshold, -variable);
  }
  if (stops.empty()) return std::nullopt;
  if (!upwards) std::ranges::reverse(stops);
  const auto stays_impossible = [&](Value further) {
    side = further;
    return is_impossible(task);
  };
  if (stays_impossible(upwards ? schema()[feature].max : schema()[feature].min)) {
    return std::nullopt;
  }
  std::size_t shown = 0;
  for (std::size_t failed = stops.size(); shown + 1 < failed;) {
    const std::size_t middle = (shown + failed) / 2;
    (stays_impossible(stops[middle].first) ? shown : failed) = middle;
  }
  side = stops[shown].first;
  return stops[shown].second;
}

}  // namespace querist
