#include "querist/logic/constraints/arithmetic/smt_solver.h"

#include <z3++.h>

#include <algorithm>
#include <map>

namespace querist::arithmetic {

class SmtSolver::Engine {
 public:
  Finding solve(std::span<const Demand> demands, const Box& box, std::vector<Value>& point) {
    // Z3's own steps, so that a run repeats. The clock is for the places where Z3 counts none.
    constexpr unsigned kMostSteps = 300'000;
    constexpr unsigned kMostMilliseconds = 2000;
    z3::solver solver(context_, z3::solver::simple());
    solver.set("rlimit", kMostSteps);
    solver.set("timeout", kMostMilliseconds);
    solver.set("ctrl_c", false);
    box_ = &box;
    variables_.clear();
    for (const Demand& demand : demands) {
      solver.add(demand.is_met ? meets(*demand.relation) : !meets(*demand.relation));
    }
    for (const auto& [feature, variable] : variables_) {
      solver.add(variable >= number(box[feature].min) && variable <= number(box[feature].max));
    }
    const z3::check_result outcome = solver.check();
    if (outcome != z3::sat) return outcome == z3::unsat ? Finding::kNone : Finding::kGaveUp;
    Box found = box;
    for (const auto& [feature, variable] : variables_) {
      const Value value = solver.get_model().eval(variable, true).get_numeral_int64();
      found[feature] = {value, value};
    }
    const auto is_fulfilled = [&](const Demand& demand) {
      return classify(*demand.relation, found) == label_of(demand.is_met);
    };
    if (!std::ranges::all_of(demands, is_fulfilled)) return Finding::kGaveUp;
    for (const auto& each : variables_) point[each.first] = found[each.first].min;
    return Finding::kFound;
  }

 private:
  z3::expr number(Value value) { return context_.int_val(value); }

  z3::expr meets(const Relation& relation) {
    z3::expr_vector all(context_);
    const z3::expr x = term(relation.left, all);
    const z3::expr y = term(relation.right, all);
    switch (relation.sign) {
      case Sign::kAtMost: all.push_back(x <= y); break;
      case Sign::kAbove: all.push_back(x > y); break;
      case Sign::kAtLeast: all.push_back(x >= y); break;
      case Sign::kBelow: all.push_back(x < y); break;
      case Sign::kEqual: all.push_back(x == y); break;
      case Sign::kUnequal: all.push_back(x != y); break;
      case Sign::kPowerOfTwo: all.push_back(is_power_of_two(x, relation.left)); break;
      case Sign::kNoPowerOfTwo: all.push_back(!is_power_of_two(x, relation.left));
    }
    return z3::mk_and(all);
  }

  z3::expr is_power_of_two(const z3::expr& x, const Expression& source) {
    z3::expr_vector ways(context_);
    z3::expr power = number(1);
    for (std::size_t bit = 0; bit < source.bits(); ++bit) {
      ways.push_back(x == power);
      power = (power * 2).simplify();
    }
    return z3::mk_or(ways);
  }

  /// Adds to `provisos` that each feature has a number.
  z3::expr term(const Expression& expression, z3::expr_vector& provisos) {
    if (expression.is_feature()) return number_of(expression, provisos);
    if (!expression.is_operation()) return number(expression.constant());
    const z3::expr x = term(expression.left(), provisos);
    const z3::expr y = term(expression.right(), provisos);
    switch (expression.kind()) {
      case Expression::Kind::kSum: return x + y;
      case Expression::Kind::kDifference: return x - y;
      case Expression::Kind::kProduct: return x * y;
      default: return z3::ite(y == 0, x, z3::ite(y > 0, z3::mod(x, y), -z3::mod(-x, -y)));
    }
  }

  z3::expr number_of(const Expression& feature, z3::expr_vector& provisos) {
    const auto name = context_.int_symbol(static_cast<int>(feature.feature()));
    z3::expr variable = context_.constant(name, context_.int_sort());
    variables_.try_emplace(feature.feature(), variable);
    const ValueNumbers& numbers = feature.numbers();
    if (numbers.is_identity()) {
      provisos.push_back(variable >= number(numbers.with_numbers().min()));
      return variable;
    }
    z3::expr listed = number(0);
    const Interval& values = (*box_)[feature.feature()];
    for (Value value = values.min; value <= values.max; ++value) {
      if (const auto own = numbers.at(value)) {
        listed = z3::ite(variable == number(value), number(*own), listed);
      } else {
        provisos.push_back(variable != number(value));
      }
    }
    return listed;
  }

  z3::context context_;
  const Box* box_ = nullptr;
  std::map<std::size_t, z3::expr> variables_;
};

SmtSolver::SmtSolver() = default;
SmtSolver::~SmtSolver() = default;

Finding SmtSolver::solve(std::span<const Demand> demands, const Box& box,
                         std::vector<Value>& point) {
  if (!engine_) engine_ = std::make_unique<Engine>();
  try {
    return engine_->solve(demands, box, point);
  } catch (const z3::exception&) {  // As where it runs out of steps while it simplifies.
    return Finding::kGaveUp;
  }
}

}  // namespace querist::arithmetic
