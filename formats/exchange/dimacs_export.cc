// Every variable says something of one feature, and has the name that meaning_of() reads back.
// There are no helper variables, so a model is an instance.

#include <fmt/core.h>

#include <map>
#include <utility>

#include "querist/formats/dimacs.h"
#include "querist/formats/exchange/writers.h"
#include "querist/formats/results/exports.h"
#include "querist/logic/constraints/cells.h"
#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/system/text.h"

namespace querist::exchange {
namespace {

class NamedClauses {
 public:
  explicit NamedClauses(const ConstraintsFile& file)
      : schema_(file.schema), notes_(file.notes), variables_(schema_.size()) {
    const Cells cells = cells_between_borders(schema_, forbidden_by(file.constraints));
    for (std::size_t i = 0; i < schema_.size(); ++i) {
      if (schema_[i].kind == FeatureKind::kBoolean) {
        add_variable(i, 1, schema_[i].name);
      } else if (schema_[i].is_ordered()) {
        add_thresholds(i, cells[i]);
      } else {
        add_values(i);
      }
    }
    if (const auto problem = schema_problem(cnf_.schema)) {
      throw InputError("DIMACS needs a variable for each value, and then " + *problem);
    }
    for (const Constraint& constraint : file.constraints) forbid(constraint.never);
  }

  [[nodiscard]] std::string text() const {
    return comments(notes_, results::kDimacsComment) + dimacs_text(cnf_);
  }

 private:
  using Clause = std::vector<int>;

  int add_variable(std::size_t feature, Value value, std::string name) {
    cnf_.schema.push_back(Feature::boolean(std::move(name)));
    return variables_[feature][value] = static_cast<int>(cnf_.schema.size());
  }

  void add(Clause clause) {
    check_limit(cnf_.clauses.size() + 1, limits::kRules, "clauses", "DIMACS", 0);
    cnf_.clauses.push_back(std::move(clause));
  }

  void add_values(std::size_t place) {
    const Feature& feature = schema_[place];
    Clause any;
    for (Value value = feature.min; value <= feature.max; ++value) {
      const int variable =
          add_variable(place, value, feature.name + "=" + feature.value_name(value));
      for (const int earlier : any) add({-earlier, -variable});
      any.push_back(variable);
    }
    add(any);
  }

  void add_thresholds(std::size_t place, const std::vector<Interval>& cells) {
    const Feature& feature = schema_[place];
    std::vector<Value> thresholds;
    if (feature.value_count() <= kMostThresholds) {
      thresholds = ValueSet::between(feature.min + 1, feature.max).values();
    } else {
      for (std::size_t i = 1; i < cells.size(); ++i) thresholds.push_back(cells[i].min);
      notes_.push_back(fmt::format(
          "{} goes from {} to {}, and has a variable just for each bound that a constraint names.",
          shown(feature.name), feature.value_name(feature.min), feature.value_name(feature.max)));
    }
    for (const Value value : thresholds) {
      const int variable =
          add_variable(place, value, feature.name + ">=" + feature.value_name(value));
      if (value != thresholds.front()) add({-variable, variable - 1});
    }
  }

  /// Clauses that together hold just where `condition` does not.
  [[nodiscard]] std::vector<Clause> denials_of(const Condition& condition) const {
    const Feature& feature = schema_[condition.feature];
    const std::map<Value, int>& variables = variables_[condition.feature];
    std::vector<Clause> clauses;
    if (feature.kind != FeatureKind::kNominal) {
      for (const auto& [min, max] : condition.matching.intervals()) {
        Clause& clause = clauses.emplace_back();
        if (min > feature.min) clause.push_back(-variables.at(min));
        if (max < feature.max) clause.push_back(variables.at(max + 1));
      }
      return clauses;
    }
    if (condition.matching.count() == 1) return {{-variables.at(condition.matching.min())}};
    Clause& others = clauses.emplace_back();
    for (const auto& [value, variable] : variables) {
      if (!condition.matching.contains(value)) others.push_back(variable);
    }
    return clauses;
  }

  void forbid(const Conjunction& never) {
    if (never.empty) return;
    std::vector<Clause> clauses(1);
    for (const Condition& condition : never.conditions) {
      const std::vector<Clause> denials = denials_of(condition);
      check_limit(clauses.size() * denials.size(), limits::kRules, "clauses", "DIMACS", 0);
      std::vector<Clause> longer;
      for (const Clause& denial : denials) {
        for (Clause clause : clauses) {
          clause.insert(clause.end(), denial.begin(), denial.end());
          longer.push_back(std::move(clause));
        }
      }
      clauses = std::move(longer);
    }
    for (Clause& clause : clauses) add(std::move(clause));
  }

  const Schema& schema_;
  std::vector<std::string> notes_;
  std::vector<std::map<Value, int>> variables_;
  Cnf cnf_;
};

}  // namespace

std::string dimacs_of(const ConstraintsFile& file) {
  if (!has_relations(file.constraints)) return NamedClauses(file).text();
  return dimacs_of({file.schema,
                    without_relations(file.constraints, file.schema, "DIMACS has no arithmetic"),
                    file.notes});
}

}  // namespace querist::exchange
