#include "querist/oracles/simulated/sat_solver.h"

#include <cadical.hpp>

#include "querist/oracles/interfaces/oracle.h"

namespace querist {

class SatSolver::Engine final : public CaDiCaL::Terminator {
 public:
  bool terminate() override { return cancellation.stop_requested(); }

  std::stop_token cancellation;
  CaDiCaL::Solver solver;
};

SatSolver::SatSolver(std::size_t variables, const std::vector<std::vector<int>>& clauses)
    : engine_(std::make_unique<Engine>()), variables_(static_cast<int>(variables)) {
  CaDiCaL::Solver& solver = engine_->solver;
  // Preprocessing and lucky guesses would give models that pay no heed to prefer().
  solver.configure("plain");
  solver.set("lucky", 0);
  solver.set("quiet", 1);
  solver.connect_terminator(engine_.get());
  solver.reserve(variables_);
  for (const std::vector<int>& clause : clauses) add(clause);
}

SatSolver::~SatSolver() = default;

int SatSolver::new_variable() {
  engine_->solver.reserve(++variables_);
  return variables_;
}

void SatSolver::add(const std::vector<int>& clause) {
  for (const int literal : clause) engine_->solver.add(literal);
  engine_->solver.add(0);
}

void SatSolver::prefer(int literal) { engine_->solver.phase(literal); }

bool SatSolver::solve(const std::stop_token& cancellation, const std::vector<int>& assumptions,
                      const std::optional<std::vector<int>>& one_of) {
  if (one_of && one_of->empty()) return false;
  for (const int literal : assumptions) engine_->solver.assume(literal);
  if (one_of) {
    for (const int literal : *one_of) engine_->solver.constrain(literal);
    engine_->solver.constrain(0);
  }
  return *solve_within(-1, cancellation);
}

std::optional<bool> SatSolver::solve_within(int conflicts, const std::stop_token& cancellation) {
  constexpr int kSatisfiable = 10;
  engine_->cancellation = cancellation;
  engine_->solver.limit("conflicts", conflicts);
  if (const int outcome = engine_->solver.solve(); outcome != 0) return outcome == kSatisfiable;
  if (cancellation.stop_requested()) throw Interrupted("the question was cancelled");
  return std::nullopt;
}

bool SatSolver::is_true(int variable) const { return engine_->solver.val(variable) > 0; }

}  // namespace querist
