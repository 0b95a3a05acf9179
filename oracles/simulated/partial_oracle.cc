#include "querist/oracles/simulated/partial_oracle.h"

#include <mutex>

#include "querist/logic/constraints/solver.h"

namespace querist {
namespace {

class PartialOracle final : public CombinationOracle {
 public:
  PartialOracle(const Schema& schema, const Constraints& target) : solver_(schema, target) {}

  Label can_occur(const Conjunction& combination, const Request& /*request*/) override {
    const std::scoped_lock lock(mutex_);
    return label_of(solver_.allows(combination));
  }

 private:
  std::mutex mutex_;
  ConstraintSolver solver_;
};

}  // namespace

std::shared_ptr<CombinationOracle> partial_oracle(const Schema& schema, const Constraints& target) {
  return std::make_shared<PartialOracle>(schema, target);
}

}  // namespace querist
