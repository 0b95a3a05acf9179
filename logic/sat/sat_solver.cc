#include "querist/logic/sat/sat_solver.h"

#include <cadical.hpp>
#include <exception>
#include <utility>

namespace querist {

class SatSolver::Engine final : public CaDiCaL::Terminator {
 public:
  // An exception must not pass through CaDiCaL.
  bool terminate() override {
    try {
      if (checkpoint && !interruption) checkpoint();
    } catch (...) {
      interruption = std::current_exception();
    }
    return interruption != nullptr;
  }

  Checkpoint checkpoint;
  std::exception_ptr interruption;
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

bool SatSolver::solve(const Checkpoint& checkpoint, const std::vector<int>& assumptions,
                      const std::optional<std::vector<int>>& one_of) {
  if (one_of) {
    if (one_of->empty()) return false;
    for (const int literal : *one_of) engine_->solver.constrain(literal);
    engine_->solver.constrain(0);
  }
  return *solve_within(-1, checkpoint, assumptions);
}

std::optional<bool> SatSolver::solve_within(int conflicts, const Checkpoint& checkpoint,
                                            const std::vector<int>& assumptions) {
  constexpr int kSatisfiable = 10;
  for (const int literal : assumptions) engine_->solver.assume(literal);
  engine_->checkpoint = checkpoint;
  engine_->solver.limit("conflicts", conflicts);
  const int outcome = engine_->solver.solve();
  if (outcome == 0) {
    // CaDiCaL keeps these after a search that it did not finish, and they would narrow the next.
    engine_->solver.reset_assumptions();
    engine_->solver.reset_constraint();
  }
  if (engine_->interruption) std::rethrow_exception(std::exchange(engine_->interruption, nullptr));
  return outcome != 0 ? std::optional(outcome == kSatisfiable) : std::nullopt;
}

bool SatSolver::is_to_blame(int assumption) const { return engine_->solver.failed(assumption); }

bool SatSolver::is_true(int variable) const { return engine_->solver.val(variable) > 0; }

AttributeSet SatSolver::true_attributes(std::size_t attributes) const {
  AttributeSet model(attributes);
  for (std::size_t attribute = 0; attribute < attributes; ++attribute) {
    if (is_true(variable_of(attribute))) model.insert(attribute);
  }
  return model;
}

std::vector<int> literals_of(const AttributeSet& attributes, int sign) {
  std::vector<int> literals;
  for (const std::size_t attribute : attributes) literals.push_back(sign * variable_of(attribute));
  return literals;
}

}  // namespace querist
