// Davis and Putnam's elimination (1960): the clauses on a variable give way to all their
// resolvents. The variable with the fewest goes first. That is quick for the helper variables of an
// encoding, and may explode for others, so the work has a cap.

#include "querist/formats/dimacs/projection.h"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace querist {
namespace {

class Elimination {
 public:
  using Clause = std::vector<int>;  // Ascending.

  void add(Clause clause) {
    std::ranges::sort(clause);
    clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
    work_ += clause.size();
    const auto has = [&](int literal) { return std::ranges::binary_search(clause, literal); };
    if (std::ranges::any_of(clause, [&](int literal) { return has(-literal); })) return;
    if (is_subsumed(clause)) return;
    for (const int literal : clause) holding_[literal].insert(next_id_);
    if (!clause.empty()) starting_[clause.front()].insert(next_id_);
    clauses_.emplace(next_id_++, std::move(clause));
  }

  std::size_t resolvents_on(int variable) {
    return holding_[variable].size() * holding_[-variable].size();
  }

  /// Returns whether the work stayed under the cap.
  bool eliminate(int variable) {
    constexpr std::size_t kMostWork = 30'000'000;
    const std::vector<Clause> negatives = take_rests(-variable);
    for (const Clause& positive : take_rests(variable)) {
      for (Clause resolvent : negatives) {
        resolvent.insert(resolvent.end(), positive.begin(), positive.end());
        add(std::move(resolvent));
        if (work_ > kMostWork) return false;
      }
    }
    return true;
  }

  [[nodiscard]] const std::map<std::size_t, Clause>& clauses() const { return clauses_; }

 private:
  bool is_subsumed(const Clause& clause) {
    return std::ranges::any_of(clause, [&](int literal) {
      work_ += starting_[literal].size();
      return std::ranges::any_of(starting_[literal], [&](std::size_t id) {
        return std::ranges::includes(clause, clauses_.at(id));
      });
    });
  }

  /// Takes out the clauses that have `literal`, and returns them without it.
  std::vector<Clause> take_rests(int literal) {
    std::vector<Clause> rests;
    for (const std::size_t id : std::set(holding_[literal])) {
      Clause& clause = rests.emplace_back(std::move(clauses_.extract(id).mapped()));
      starting_[clause.front()].erase(id);
      for (const int each : clause) holding_[each].erase(id);
      std::erase(clause, literal);
    }
    return rests;
  }

  std::map<std::size_t, Clause> clauses_;
  std::map<int, std::set<std::size_t>> holding_;   // By literal.
  std::map<int, std::set<std::size_t>> starting_;  // By first literal.
  std::size_t next_id_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

std::optional<Cnf> projected(const Cnf& cnf, const std::set<int>& kept) {
  Elimination elimination;
  for (const std::vector<int>& clause : cnf.clauses) elimination.add(clause);
  Cnf result;
  std::map<int, int> renumbered;
  std::set<std::pair<std::size_t, int>> waiting;  // By their resolvents, when last counted.
  for (int variable = 1; variable <= std::ssize(cnf.schema); ++variable) {
    if (kept.contains(variable)) {
      result.schema.push_back(cnf.schema[static_cast<std::size_t>(variable) - 1]);
      renumbered[variable] = static_cast<int>(result.schema.size());
    } else {
      waiting.emplace(elimination.resolvents_on(variable), variable);
    }
  }
  while (!waiting.empty()) {
    const auto [counted, variable] = waiting.extract(waiting.begin()).value();
    if (const std::size_t now = elimination.resolvents_on(variable); now > counted) {
      waiting.emplace(now, variable);
    } else if (!elimination.eliminate(variable)) {
      return std::nullopt;
    }
  }
  for (const auto& [id, clause] : elimination.clauses()) {
    for (int& literal : result.clauses.emplace_back(clause))
      literal = renumbered[std::abs(literal)] * (literal < 0 ? -1 : 1);
  }
  return result;
}

}  // namespace querist
