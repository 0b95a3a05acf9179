// A Horn theory H is the envelope of H and some clauses just where each of its characteristic
// models (those that are maximal, or maximal without some attribute) obeys the clauses. If one, x,
// breaks `P -> b1 or ... or bk`, then every x + bi leads under H to one goal that x lacks, an
// attribute or false, and `x -> goal` is a rule that H misses. There may be exponentially many
// characteristic models, so a SAT solver looks for x and the goal. It guesses what each x + bi
// derives, and a guess that leans on itself is ruled out by a loop formula (Lin and Zhao, "ASSAT",
// 2004).

#include "querist/oracles/simulated/envelope_gap.h"

#include <algorithm>
#include <map>

#include "querist/logic/canonical_basis.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/oracles/simulated/counterexamples.h"

namespace querist {
namespace {

// Caps on the search for one clause. They count work, not time, so that answers repeat.
constexpr int kMostConflicts = 200'000;
constexpr int kMostGuesses = 2'000;

/// A theory in which `false` is one more attribute, the last.
struct DefiniteRules {
  DefiniteRules(const HornTheory& theory, std::size_t attributes)
      : falsum(attributes), index(attributes + 1), conditioned(attributes + 1) {
    for (const Rule& rule : theory) {
      Rule wider{widened(rule.premise), widened(rule.conclusion)};
      if (rule.impossible) wider.conclusion.insert(falsum);
      for (const std::size_t a : rule.premise) conditioned[a].push_back(index.rules().size());
      std::vector<int> clause;
      for (const std::size_t a : rule.premise) clause.push_back(-variable_of(a));
      for (const std::size_t a : wider.conclusion) {
        clauses.emplace_back(clause).push_back(variable_of(a));
      }
      index.add(std::move(wider));
    }
    clauses.push_back({-variable_of(falsum)});
  }

  [[nodiscard]] AttributeSet widened(const AttributeSet& set) const {
    AttributeSet wider(falsum + 1);
    for (const std::size_t a : set) wider.insert(a);
    return wider;
  }

  std::size_t falsum;
  ClosureIndex index;
  std::vector<std::vector<std::size_t>> conditioned;  // For each attribute, the rules that need it.
  std::vector<std::vector<int>> clauses;
};

/// The solver's guess at what follows from x and one alternative. It may fall short, but whatever
/// it holds is in x or has a rule that concludes it.
class Derivation {
 public:
  Derivation(const DefiniteRules& rules, std::size_t alternative, SatSolver& solver)
      : rules_(rules), alternative_(alternative) {
    derived_[alternative] = solver.new_variable();
    for (std::vector<std::size_t> open{alternative}; !open.empty();) {
      const std::size_t reached = open.back();
      open.pop_back();
      for (const std::size_t place : rules.conditioned[reached]) {
        if (fired_.contains(place)) continue;
        fired_[place] = solver.new_variable();
        for (const std::size_t a : rule(place).conclusion) {
          reasons_[a].push_back(place);
          if (derived_.contains(a)) continue;
          derived_[a] = solver.new_variable();
          open.push_back(a);
        }
      }
    }
    for (const auto& [place, fired] : fired_) {
      solver.prefer(-fired);
      for (const std::size_t a : rule(place).premise) solver.add({-fired, holds(a)});
    }
    for (const auto& [a, derived] : derived_) {
      solver.prefer(-derived);
      if (a != alternative) require_outside_reason({a}, solver);
    }
  }

  [[nodiscard]] bool can_derive(std::size_t a) const { return derived_.contains(a); }
  [[nodiscard]] int holds(std::size_t a) const {
    return can_derive(a) ? derived_.at(a) : variable_of(a);
  }

  /// The attributes that the solver's guess at `goal`, or at false, wrongly leans on; none if it
  /// does follow from `x` and the alternative.
  [[nodiscard]] std::vector<std::size_t> unfounded(const AttributeSet& x, std::size_t goal,
                                                   const SatSolver& solver) const {
    const AttributeSet founded = *rules_.index.close(x.with(alternative_));
    if (founded.contains(goal) || founded.contains(rules_.falsum)) return {};
    std::vector<std::size_t> loop{solver.is_true(holds(goal)) ? goal : rules_.falsum};
    AttributeSet in_loop(x.universe(), {loop.front()});
    for (std::size_t i = 0; i < loop.size(); ++i) {
      for (const std::size_t place : reasons_.at(loop[i])) {
        if (!solver.is_true(fired_.at(place)) || rule(place).premise.intersects(in_loop)) continue;
        loop.push_back(*(rule(place).premise - founded).begin());
        in_loop.insert(loop.back());
      }
    }
    return loop;
  }

  /// If one of `loop` holds, then one is in x, or is concluded from outside the loop.
  void require_outside_reason(const std::vector<std::size_t>& loop, SatSolver& solver) const {
    AttributeSet in_loop(rules_.falsum + 1);
    for (const std::size_t a : loop) in_loop.insert(a);
    std::vector<int> clause{0};
    for (const std::size_t a : loop) {
      clause.push_back(variable_of(a));
      for (const std::size_t place : reasons_.at(a)) {
        if (!rule(place).premise.intersects(in_loop)) clause.push_back(fired_.at(place));
      }
    }
    for (const std::size_t a : loop) {
      clause.front() = -holds(a);
      solver.add(clause);
    }
  }

 private:
  [[nodiscard]] const Rule& rule(std::size_t place) const { return rules_.index.rules()[place]; }

  const DefiniteRules& rules_;
  std::size_t alternative_;
  std::map<std::size_t, int> derived_;  // Variables, for the attributes that it may add to x,
  std::map<std::size_t, int> fired_;    // and for the rules that it may set off.
  std::map<std::size_t, std::vector<std::size_t>> reasons_;
};

class GapSearch {
 public:
  GapSearch(const DefiniteRules& rules, const Clause& clause)
      : falsum_(rules.falsum), solver_(rules.falsum + 1, rules.clauses) {
    for (std::size_t a = 0; a < falsum_; ++a) solver_.prefer(-variable_of(a));
    for (const std::size_t a : clause.premise) solver_.add({variable_of(a)});
    for (const std::size_t a : clause.alternatives) {
      solver_.add({-variable_of(a)});
      derivations_.emplace_back(rules, a, solver_);
    }
    std::vector<int> some_goal;
    for (std::size_t a = 0; a <= falsum_; ++a) {
      if (!is_within_reach(a)) continue;
      const int chosen = goals_[a] = solver_.new_variable();
      solver_.prefer(-chosen);
      solver_.add({-chosen, -variable_of(a)});
      for (const Derivation& d : derivations_) solver_.add({-chosen, d.holds(a), d.holds(falsum_)});
      some_goal.push_back(chosen);
    }
    solver_.add(some_goal);
  }

  EnvelopeGap run(const SatSolver::Checkpoint& checkpoint) {
    for (int guesses = 0; guesses < kMostGuesses; ++guesses) {
      const std::optional<bool> found = solver_.solve_within(kMostConflicts, checkpoint);
      if (!found) break;
      if (!*found) return {};
      if (auto rule = verified_guess()) return {std::move(rule)};
    }
    return {.gave_up = true};
  }

 private:
  [[nodiscard]] bool is_within_reach(std::size_t goal) const {
    const auto derives = [&](const Derivation& d) { return d.can_derive(goal); };
    return std::ranges::any_of(derivations_, derives) &&
           std::ranges::all_of(derivations_, [&](const Derivation& d) {
             return derives(d) || d.can_derive(falsum_);
           });
  }

  /// The rule that the solver's model stands for; or none, and the model is ruled out.
  std::optional<Rule> verified_guess() {
    AttributeSet x(falsum_ + 1);
    AttributeSet premise(falsum_);
    for (std::size_t a = 0; a < falsum_; ++a) {
      if (!solver_.is_true(variable_of(a))) continue;
      x.insert(a);
      premise.insert(a);
    }
    const std::size_t goal =
        std::ranges::find_if(goals_, [&](auto& g) { return solver_.is_true(g.second); })->first;
    std::vector<std::vector<std::size_t>> loops;
    for (const Derivation& d : derivations_) loops.push_back(d.unfounded(x, goal, solver_));
    if (std::ranges::all_of(loops, [](const auto& loop) { return loop.empty(); })) {
      return goal == falsum_ ? Rule::forbidding(premise)
                             : Rule{premise, AttributeSet(falsum_, {goal})};
    }
    for (std::size_t i = 0; i < loops.size(); ++i) {
      derivations_[i].require_outside_reason(loops[i], solver_);
    }
    return std::nullopt;
  }

  std::size_t falsum_;
  SatSolver solver_;
  std::vector<Derivation> derivations_;
  std::map<std::size_t, int> goals_;
};

}  // namespace

EnvelopeGap find_envelope_gap(const HornTheory& theory, std::span<const Clause> clauses,
                              Random& random, const SatSolver::Checkpoint& checkpoint) {
  if (clauses.empty()) return {};
  // Short rules have few loops.
  const DefiniteRules rules(shortened(canonical_basis(theory)), clauses[0].premise.universe());
  bool gave_up = false;
  for (Deck deck(clauses.size()); !deck.empty();) {
    EnvelopeGap gap = GapSearch(rules, clauses[deck.draw(random)]).run(checkpoint);
    if (gap.rule) return gap;
    gave_up = gave_up || gap.gave_up;
  }
  return {.gave_up = gave_up};
}

}  // namespace querist
