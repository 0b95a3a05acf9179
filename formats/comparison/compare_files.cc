#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "querist/formats/comparison.h"
#include "querist/formats/comparison/matching.h"
#include "querist/formats/dimacs.h"
#include "querist/formats/escape.h"
#include "querist/formats/result_file.h"
#include "querist/formats/text.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/logic/sat/cnf_difference.h"

namespace querist {
namespace {

Hypothesis over_schema(const HypothesisFile& file, const Schema& schema) {
  if (const auto* rules = std::get_if<HornTheory>(&file.hypothesis)) {
    return renumbered(*rules, file.schema, schema, "");
  }
  return renumbered(std::get<Conjunction>(file.hypothesis), file.schema, schema);
}

std::string reason_against(const Instance& instance, const Hypothesis& hypothesis,
                           const Schema& schema) {
  if (const auto* rules = std::get_if<HornTheory>(&hypothesis)) {
    const AttributeSet& x = instance.true_attributes();
    Rule rule = *std::ranges::find_if(*rules, [&](const Rule& r) { return r.is_broken_by(x); });
    rule.conclusion -= x;
    return to_text(rule, schema);
  }
  for (const Condition& condition : std::get<Conjunction>(hypothesis).conditions) {
    if (!condition.allowed.contains(instance[condition.feature])) {
      return to_text(Conjunction{{condition}}, schema);
    }
  }
  return "false";
}

/// A file's content: a hypothesis, or else clauses that are not Horn.
struct ComparedFile {
  std::string path;
  HypothesisFile file;
  std::optional<Cnf> cnf;
};

ComparedFile read_compared(const std::string& path) {
  if (!is_dimacs_path(path)) return {path, read_hypothesis(path)};
  const Cnf cnf = read_dimacs(path);
  if (auto rules = as_horn_theory(cnf)) return {path, {cnf.schema, std::move(*rules)}};
  return {path, {cnf.schema}, cnf};
}

Cnf clauses_over(const ComparedFile& compared, const Schema& schema) {
  if (!compared.cnf) {
    const Hypothesis hypothesis = over_schema(compared.file, schema);
    const auto* conjunction = std::get_if<Conjunction>(&hypothesis);
    return as_cnf(conjunction != nullptr ? as_horn_theory(*conjunction, schema.size())
                                         : std::get<HornTheory>(hypothesis),
                  schema);
  }
  std::vector<int> variables = {0};
  for (const Feature& feature : compared.cnf->schema) {
    variables.push_back(static_cast<int>(*find_feature(schema, feature.name)) + 1);
  }
  Cnf cnf{schema, compared.cnf->clauses};
  for (std::vector<int>& clause : cnf.clauses) {
    for (int& literal : clause) {
      literal = variables[static_cast<std::size_t>(std::abs(literal))] * (literal < 0 ? -1 : 1);
    }
  }
  return cnf;
}

/// The first clause that `instance` breaks, as `A & B -> C | D`.
std::string reason_against(const Instance& instance, const Cnf& cnf) {
  const auto feature_of = [](int literal) {
    return static_cast<std::size_t>(std::abs(literal)) - 1;
  };
  const auto fails = [&](int literal) {
    return (instance[feature_of(literal)] == 1) != (literal > 0);
  };
  const auto broken = std::ranges::find_if(cnf.clauses, [&](const std::vector<int>& clause) {
    return std::ranges::all_of(clause, fails);
  });
  AttributeSet premise(cnf.schema.size());
  std::vector<std::string> choices;
  for (const int literal : *broken) {
    if (literal < 0) premise.insert(feature_of(literal));
    if (literal > 0) choices.push_back(quoted_name(cnf.schema[feature_of(literal)].name));
  }
  return to_text(premise, cnf.schema) + " -> " +
         (choices.empty() ? "false" : joined(choices, " | "));
}

std::optional<Comparison::Difference> difference_by_search(const ComparedFile& a,
                                                           const ComparedFile& b,
                                                           const Schema& schema) {
  const Cnf in_a = clauses_over(a, schema);
  const Cnf in_b = clauses_over(b, schema);
  if (const auto x = model_only_of_first(in_a, in_b))
    return {{*x, a.path, b.path, reason_against(*x, in_b)}};
  if (const auto x = model_only_of_first(in_b, in_a))
    return {{*x, b.path, a.path, reason_against(*x, in_a)}};
  return std::nullopt;
}

std::optional<Comparison::Difference> difference_by_logic(const ComparedFile& a,
                                                          const ComparedFile& b,
                                                          const Schema& schema) {
  const Hypothesis in_a = over_schema(a.file, schema);
  const Hypothesis in_b = over_schema(b.file, schema);
  const std::optional<Example> example = find_difference(in_a, in_b, schema);
  if (!example) return std::nullopt;
  const Instance& x = example->instance;
  if (example->label == Label::kPositive) {
    return {{x, a.path, b.path, reason_against(x, in_b, schema)}};
  }
  return {{x, b.path, a.path, reason_against(x, in_a, schema)}};
}

}  // namespace

Comparison compare_files(const std::string& first, const std::string& second) {
  const ComparedFile a = read_compared(first);
  const ComparedFile b = read_compared(second);
  Comparison comparison = joint_features(a.file.schema, first, b.file.schema, second);
  const Schema& schema = comparison.schema;
  if (a.file.hypothesis.index() != b.file.hypothesis.index() && !is_boolean(schema)) {
    throw InputError(printable(fmt::format(
        "{} and {} hold rules and a concept, which can be compared only over Boolean features",
        first, second)));
  }
  comparison.difference =
      a.cnf || b.cnf ? difference_by_search(a, b, schema) : difference_by_logic(a, b, schema);
  return comparison;
}

}  // namespace querist
