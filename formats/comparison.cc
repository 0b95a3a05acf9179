#include "querist/formats/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>
#include <cstdlib>

#include "querist/formats/dimacs.h"
#include "querist/formats/escape.h"
#include "querist/formats/json.h"
#include "querist/formats/result_file.h"
#include "querist/formats/text.h"
#include "querist/formats/values.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

/// The feature with the values that both have.
Feature shared_feature(const Feature& a, const Feature& b) {
  if (a.kind == b.kind && a.values.empty()) {
    Feature both = a;
    both.min = std::max(a.min, b.min);
    both.max = std::min(a.max, b.max);
    return both;
  }
  // Named values can be looked up in a feature of any kind.
  const bool lists_a = !a.values.empty() || b.kind == FeatureKind::kInteger;
  const Feature& listed = lists_a ? a : b;
  const ValueNames others(lists_a ? b : a);
  std::vector<std::string> values;
  for (Value value = listed.min; value <= listed.max; ++value) {
    if (others.find(listed.value_name(value))) values.push_back(listed.value_name(value));
  }
  return listed.is_ordered() ? Feature::ordinal(a.name, values) : Feature::nominal(a.name, values);
}

Conjunction over_schema(const Conjunction& conjunction, const Schema& own, const Schema& schema) {
  Conjunction moved{.empty = conjunction.empty};
  for (const auto& [own_place, allowed] : conjunction.conditions) {
    const std::size_t place = *find_feature(schema, own[own_place].name);
    const ValueNames names(own[own_place]);
    std::vector<Value> values;
    for (std::size_t i = 0; i < schema[place].values.size(); ++i) {
      const std::optional<Value> value = names.find(schema[place].values[i]);
      if (value && allowed.contains(*value)) values.push_back(static_cast<Value>(i));
    }
    moved.conditions.push_back(
        {place, schema[place].values.empty() ? allowed : ValueSet::of(values)});
  }
  return normalised(moved, schema);
}

Hypothesis over_schema(const HypothesisFile& file, const Schema& schema) {
  if (const auto* rules = std::get_if<HornTheory>(&file.hypothesis)) {
    return renumbered(*rules, file.schema, schema, "");
  }
  return over_schema(std::get<Conjunction>(file.hypothesis), file.schema, schema);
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

void note_features(Comparison& comparison, const std::vector<std::string>& names,
                   const std::string& what) {
  constexpr std::size_t kListed = 6;
  if (!names.empty()) comparison.notes.push_back(what + ": " + first_few(names, kListed) + ".");
}

Comparison joint_features(const Schema& a, const std::string& first, const Schema& b,
                          const std::string& second) {
  Comparison comparison{a};
  std::vector<std::string> only_first;
  std::vector<std::string> only_second;
  std::vector<std::string> narrowed;
  for (Feature& feature : comparison.schema) {
    const std::optional<std::size_t> place = find_feature(b, feature.name);
    if (!place) {
      only_first.push_back(feature.name);
      continue;
    }
    const std::uint64_t most_values = std::max(feature.value_count(), b[*place].value_count());
    feature = shared_feature(feature, b[*place]);
    if (feature.min > feature.max) {
      throw InputError(printable(fmt::format("{} has no value in {} that it has in {}",
                                             shown(feature.name), first, second)));
    }
    if (feature.value_count() < most_values) narrowed.push_back(feature.name);
  }
  for (const Feature& feature : b) {
    if (find_feature(a, feature.name)) continue;
    comparison.schema.push_back(feature);
    only_second.push_back(feature.name);
  }
  note_features(comparison, only_first, "Only in " + first);
  note_features(comparison, only_second, "Only in " + second);
  note_features(comparison, narrowed, "Compared just on the values that both files know");
  return comparison;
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
                                                           const Schema& schema,
                                                           const ModelSearch& search) {
  const Cnf in_a = clauses_over(a, schema);
  const Cnf in_b = clauses_over(b, schema);
  if (const auto x = search(in_a, in_b)) return {{*x, a.path, b.path, reason_against(*x, in_b)}};
  if (const auto x = search(in_b, in_a)) return {{*x, b.path, a.path, reason_against(*x, in_a)}};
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

Comparison compare_files(const std::string& first, const std::string& second,
                         const ModelSearch& search) {
  const ComparedFile a = read_compared(first);
  const ComparedFile b = read_compared(second);
  Comparison comparison = joint_features(a.file.schema, first, b.file.schema, second);
  const Schema& schema = comparison.schema;
  if (a.file.hypothesis.index() != b.file.hypothesis.index() && !is_boolean(schema)) {
    throw InputError(printable(fmt::format(
        "{} and {} hold rules and a concept, which can be compared only over Boolean features",
        first, second)));
  }
  comparison.difference = a.cnf || b.cnf ? difference_by_search(a, b, schema, search)
                                         : difference_by_logic(a, b, schema);
  return comparison;
}

std::string comparison_text(const Comparison& comparison) {
  std::vector<std::string> lines = {"equivalent"};
  if (const auto& difference = comparison.difference) {
    lines = {"different on " + to_text(difference->instance, comparison.schema),
             "  yes in " + difference->accepted_by,
             fmt::format("  no in {}, which has {}", difference->rejected_by, difference->reason)};
  }
  lines.insert(lines.end(), comparison.notes.begin(), comparison.notes.end());
  std::string text;
  for (const std::string& line : lines) text += printable(line) + '\n';
  return text;
}

std::string comparison_json(const Comparison& comparison) {
  boost::json::object json;
  json["format_version"] = 1;
  json["equivalent"] = !comparison.difference;
  if (const auto& difference = comparison.difference) {
    json["instance"] = to_json(difference->instance, comparison.schema);
    json["accepted_by"] = difference->accepted_by;
    json["rejected_by"] = difference->rejected_by;
    json["reason"] = difference->reason;
  }
  boost::json::array& notes = json["notes"].emplace_array();
  for (const std::string& note : comparison.notes) notes.emplace_back(note);
  return json_text(std::move(json));
}

}  // namespace querist
