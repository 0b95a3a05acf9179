#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

namespace querist {

/// CaDiCaL, without its header. Literals are as in DIMACS.
class SatSolver {
 public:
  SatSolver(std::size_t variables, const std::vector<std::vector<int>>& clauses);
  SatSolver(const SatSolver&) = delete;
  SatSolver& operator=(const SatSolver&) = delete;
  ~SatSolver();

  int new_variable();
  void add(const std::vector<int>& clause);
  /// Makes every decision on this variable try `literal`. If all variables have a preference, no
  /// other model meets all the preferences that the model found meets, and more.
  void prefer(int literal);

  /// Whether a model has all of `assumptions` and, if given, one of `one_of`. Throws Interrupted
  /// once a stop is requested.
  bool solve(const std::stop_token& cancellation, const std::vector<int>& assumptions = {},
             const std::optional<std::vector<int>>& one_of = {});
  /// As solve(), but gives up with no answer after this many conflicts.
  std::optional<bool> solve_within(int conflicts, const std::stop_token& cancellation);
  /// In the model just found.
  [[nodiscard]] bool is_true(int variable) const;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
  int variables_;
};

/// The variable of an attribute.
inline int variable_of(std::size_t attribute) { return static_cast<int>(attribute) + 1; }

}  // namespace querist
