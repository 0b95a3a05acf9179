#pragma once

#include <memory>
#include <span>
#include <vector>

#include "querist/logic/constraints/arithmetic/demand.h"

namespace querist::arithmetic {

/// Z3, without its header. It reasons about sums where a search would walk along a border, but
/// takes milliseconds to start, and may give up on products.
class SmtSolver {
 public:
  SmtSolver();
  SmtSolver(const SmtSolver&) = delete;
  SmtSolver& operator=(const SmtSolver&) = delete;
  ~SmtSolver();

  /// Sets the features of the demands in `point` to values in `box` that fulfil them all.
  Finding solve(std::span<const Demand> demands, const Box& box, std::vector<Value>& point);

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace querist::arithmetic
