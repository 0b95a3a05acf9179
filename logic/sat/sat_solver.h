#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "querist/logic/attribute_set.h"

namespace querist {

/// CaDiCaL, without its header. Literals are as in DIMACS.
class SatSolver {
 public:
  /// Unless it is empty, a search calls it now and then. It may throw to end the search.
  using Checkpoint = std::function<void()>;

  SatSolver(std::size_t variables, const std::vector<std::vector<int>>& clauses);
  SatSolver(const SatSolver&) = delete;
  SatSolver& operator=(const SatSolver&) = delete;
  ~SatSolver();

  int new_variable();
  void add(const std::vector<int>& clause);
  /// Makes every decision on this variable try `literal`. If all variables have a preference, no
  /// other model meets all the preferences that the model found meets, and more.
  void prefer(int literal);

  /// Whether a model has all of `assumptions` and, if given, one of `one_of`.
  bool solve(const Checkpoint& checkpoint, const std::vector<int>& assumptions = {},
             const std::optional<std::vector<int>>& one_of = {});
  /// As solve(), but gives up with no answer after this many conflicts.
  std::optional<bool> solve_within(int conflicts, const Checkpoint& checkpoint,
                                   const std::vector<int>& assumptions = {});
  /// After a search that found no model: whether this assumption had a part in that.
  [[nodiscard]] bool is_to_blame(int assumption) const;
  /// These two are about the model just found.
  [[nodiscard]] bool is_true(int variable) const;
  [[nodiscard]] AttributeSet true_attributes(std::size_t attributes) const;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
  int variables_;
};

/// The variable of an attribute.
inline int variable_of(std::size_t attribute) { return static_cast<int>(attribute) + 1; }

/// The attributes' variables, each times `sign`.
std::vector<int> literals_of(const AttributeSet& attributes, int sign);

}  // namespace querist
