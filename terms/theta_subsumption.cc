// θ-subsumption as constraint satisfaction (Maloberti and Sebag 2004). Each literal of the general
// clause must take one of its matches in the specific one. The search takes the literal with the
// fewest matches first, and solves literals that share no free variable apart.

#include <algorithm>
#include <limits>
#include <map>

#include "querist/terms/clause.h"
#include "querist/terms/unification.h"

namespace querist {
namespace {

class SubsumptionSearch {
 public:
  SubsumptionSearch(const TermClause& general, const TermClause& specific, SearchBudget& budget)
      : budget_(budget) {
    for (const Literal& literal : general) goals_.push_back(goal_for(literal, specific));
    bound_.assign(names_.size(), kFree);
  }

  std::optional<Substitution> run() {
    std::vector<const Goal*> all;
    for (const Goal& goal : goals_) all.push_back(&goal);
    if (budget_.is_spent() || !solve_apart(std::move(all))) return std::nullopt;
    Substitution theta;
    for (std::size_t i = 0; i < names_.size(); ++i)
      theta.push_back({names_[i], *terms_[bound_[i]]});
    return theta;
  }

 private:
  static constexpr std::size_t kFree = std::numeric_limits<std::size_t>::max();
  using Match = std::vector<std::size_t>;  // A term for each variable of the goal.
  struct Goal {
    std::vector<std::size_t> variables;
    std::vector<Match> matches;
  };

  Goal goal_for(const Literal& literal, const TermClause& specific) {
    Goal goal;
    for (const std::string& name : variables_of({&literal.atom, 1})) {
      const auto [entry, is_new] = variable_ids_.try_emplace(name, names_.size());
      if (is_new) names_.push_back(name);
      goal.variables.push_back(entry->second);
    }
    for (const Literal& target : specific) {
      if (target.is_positive != literal.is_positive) continue;
      if (!budget_.spend(target.atom.size())) break;
      auto found = match(literal.atom, target.atom);
      if (!found) continue;
      Match& values = goal.matches.emplace_back();
      for (Binding& binding : *found) {
        const auto [entry, is_new] = term_ids_.try_emplace(std::move(binding.value), terms_.size());
        if (is_new) terms_.push_back(&entry->first);
        values.push_back(entry->second);
      }
    }
    return goal;
  }

  [[nodiscard]] bool fits(const Goal& goal, const Match& values) const {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t bound = bound_[goal.variables[i]];
      if (bound != kFree && bound != values[i]) return false;
    }
    return true;
  }

  /// Removes from `goals` those that free variables link to its last one, and returns them.
  std::vector<const Goal*> take_component(std::vector<const Goal*>& goals) const {
    std::vector<bool> linked(names_.size());
    std::vector<const Goal*> component;
    for (auto joining = goals.end() - 1; joining != goals.end();) {
      for (auto goal = joining; goal != goals.end(); ++goal) {
        component.push_back(*goal);
        for (const std::size_t v : (*goal)->variables) linked[v] = bound_[v] == kFree;
      }
      goals.erase(joining, goals.end());
      budget_.spend(goals.size());
      joining = std::partition(goals.begin(), goals.end(), [&](const Goal* goal) {
        return std::ranges::none_of(goal->variables, [&](std::size_t v) { return linked[v]; });
      });
    }
    return component;
  }

  bool solve_apart(std::vector<const Goal*> goals) {
    // A goal with no match left ends the search before time goes into another component.
    if (!goals.empty() && fitting_count(**most_constrained(goals)) == 0) return false;
    while (!goals.empty()) {
      if (!solve_linked(take_component(goals))) return false;
    }
    return true;
  }

  bool solve_linked(std::vector<const Goal*> goals) {
    const auto chosen = most_constrained(goals);
    const Goal& goal = **chosen;
    goals.erase(chosen);
    const std::size_t mark = trail_.size();
    for (const Match& values : goal.matches) {
      if (!budget_.spend(1)) return false;
      if (!fits(goal, values)) continue;
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (bound_[goal.variables[i]] == kFree) trail_.push_back(goal.variables[i]);
        bound_[goal.variables[i]] = values[i];
      }
      if (solve_apart(goals)) return true;
      for (; trail_.size() > mark; trail_.pop_back()) bound_[trail_.back()] = kFree;
    }
    return false;
  }

  [[nodiscard]] std::ptrdiff_t fitting_count(const Goal& goal) const {
    budget_.spend(goal.matches.size());
    return std::ranges::count_if(goal.matches, [&](const Match& m) { return fits(goal, m); });
  }

  std::vector<const Goal*>::iterator most_constrained(std::vector<const Goal*>& goals) const {
    std::vector<std::ptrdiff_t> counts;
    for (const Goal* goal : goals) counts.push_back(fitting_count(*goal));
    return goals.begin() + (std::ranges::min_element(counts) - counts.begin());
  }

  SearchBudget& budget_;
  std::map<std::string, std::size_t> variable_ids_;
  std::vector<std::string> names_;
  std::map<Term, std::size_t> term_ids_;
  std::vector<const Term*> terms_;
  std::vector<Goal> goals_;
  std::vector<std::size_t> bound_;
  std::vector<std::size_t> trail_;
};

}  // namespace

std::optional<Substitution> theta_subsumption(const TermClause& general, const TermClause& specific,
                                              SearchBudget& budget) {
  return SubsumptionSearch(general, specific, budget).run();
}

}  // namespace querist
