#include "querist/logic/scaling.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/error.h"
#include "querist/logic/limits.h"

namespace querist {
namespace {

void require_few_attributes(const Schema& features, const std::vector<ValueSet>& marked) {
  std::uint64_t total = 0;
  for (const ValueSet& values : marked) {
    total += std::min<std::uint64_t>(values.count(), limits::kFeatures + 1);
  }
  if (total <= limits::kFeatures) return;
  const auto widest = std::ranges::max_element(marked, {}, &ValueSet::count);
  throw InputError(fmt::format(
      "rules need an attribute for each value, which goes past the limit of {} attributes: \"{}\" "
      "alone needs {}. Give it a few ordered values, such as `1 < 10 < 100`, leave it out, or "
      "use `querist learn candidate-elimination`, which takes ranges as they are",
      limits::kFeatures, features[static_cast<std::size_t>(widest - marked.begin())].name,
      widest->count()));
}

std::string attribute_name(const Feature& feature, Value value) {
  if (feature.kind == FeatureKind::kBoolean) return feature.name;
  return feature.name + (feature.is_ordered() ? ">=" : "=") + feature.value_name(value);
}

ValueSet later_values(const Feature& feature) {
  return ValueSet::between(feature.min + 1, feature.max);
}

}  // namespace

Scaling::Scaling(const Schema& features, const std::vector<ValueSet>& marked)
    : features_(features) {
  require_few_attributes(features, marked);
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Feature& feature = features[i];
    for (const Value value : marked[i].values()) {
      attributes_.push_back(Feature::boolean(attribute_name(feature, value)));
      attributes_.back().description = feature.description;
      meanings_.push_back(
          {i, ValueSet::between(value, feature.is_ordered() ? feature.max : value)});
    }
    starts_.push_back(attributes_.size());
  }
  if (const auto problem = schema_problem(attributes_)) {
    throw InputError(fmt::format("with an attribute for each value, {}; rename one", *problem));
  }
}

Scaling Scaling::with_defaults(const Schema& features) {
  std::vector<ValueSet> marked;
  for (const Feature& feature : features) marked.push_back(later_values(feature));
  return {features, marked};
}

Scaling Scaling::of_table(const Table& table) {
  std::vector<ValueSet> marked;
  for (std::size_t i = 0; i < table.schema.size(); ++i) {
    const Feature& feature = table.schema[i];
    if (!feature.is_ordered()) {
      const bool is_nominal = feature.kind == FeatureKind::kNominal;
      marked.push_back(is_nominal ? ValueSet::all_of(feature) : later_values(feature));
      continue;
    }
    std::vector<Value> seen;
    for (const Example& row : table.rows) {
      if (row.instance[i] != kUnknownValue) seen.push_back(row.instance[i]);
    }
    const ValueSet values = ValueSet::of(seen);
    marked.push_back(values.empty() ? values : values - ValueSet::of({values.min()}));
  }
  return {table.schema, marked};
}

HornTheory Scaling::background() const {
  const std::size_t size = attributes_.size();
  HornTheory rules;
  for (std::size_t i = 0; i < features_.size(); ++i) {
    const std::size_t count = starts_[i + 1] - starts_[i];
    if (!features_[i].is_ordered() && rules.size() + (count * (count - 1) / 2) > limits::kRules) {
      throw InputError(fmt::format(
          "to say that the {} values of \"{}\" exclude each other goes past the limit of {} rules; "
          "leave it out",
          features_[i].value_count(), features_[i].name, limits::kRules));
    }
    for (std::size_t b = starts_[i] + 1; b < starts_[i + 1]; ++b) {
      if (features_[i].is_ordered()) {
        rules.push_back({AttributeSet(size, {b}), AttributeSet(size, {b - 1})});
        continue;
      }
      for (std::size_t a = starts_[i]; a < b; ++a) {
        rules.push_back(Rule::forbidding(AttributeSet(size, {a, b})));
      }
    }
  }
  return rules;
}

Instance Scaling::encode(const Instance& instance) const {
  std::vector<Value> values;
  values.reserve(meanings_.size());
  for (const auto& [feature, allowed] : meanings_) {
    const Value value = instance[feature];
    values.push_back(value == kUnknownValue ? value : static_cast<Value>(allowed.contains(value)));
  }
  return Instance(std::move(values));
}

std::vector<Example> Scaling::encode(std::vector<Example> examples) const {
  for (Example& example : examples) example.instance = encode(example.instance);
  return examples;
}

std::optional<Instance> Scaling::decode(const Instance& scaled) const {
  std::vector<Value> values;
  for (std::size_t i = 0; i < features_.size(); ++i) {
    ValueSet left = ValueSet::all_of(features_[i]);
    bool has_unknown = false;
    for (std::size_t a = starts_[i]; a < starts_[i + 1]; ++a) {
      if (scaled[a] == kUnknownValue) {
        has_unknown = true;
      } else {
        left = scaled[a] == 1 ? left & meanings_[a].allowed : left - meanings_[a].allowed;
      }
    }
    if (left.empty()) return std::nullopt;
    values.push_back(has_unknown && left.count() > 1 ? kUnknownValue : left.min());
  }
  return Instance(std::move(values));
}

Cnf Scaling::encode(const Conjunction& conjunction) const {
  Cnf cnf{attributes_, {}};
  for (const Rule& rule : background()) {
    std::vector<int>& clause = cnf.clauses.emplace_back();
    for (const std::size_t a : rule.premise) clause.push_back(-static_cast<int>(a + 1));
    for (const std::size_t a : rule.conclusion) clause.push_back(static_cast<int>(a + 1));
  }
  if (conjunction.empty) cnf.clauses.emplace_back();
  for (const auto& [feature, allowed] : conjunction.conditions) {
    const ValueSet refused = ValueSet::all_of(features_[feature]) - allowed;
    for (const Interval& values : refused.intervals()) forbid(feature, values, cnf);
    if (features_[feature].is_ordered() || allowed.contains(0)) continue;
    // Without the default, one of the allowed values must be chosen.
    std::vector<int>& clause = cnf.clauses.emplace_back();
    for (const Value value : allowed.values()) {
      clause.push_back(static_cast<int>(starts_[feature]) + static_cast<int>(value));
    }
  }
  return cnf;
}

void Scaling::forbid(std::size_t feature, const Interval& values, Cnf& cnf) const {
  const Feature& declared = features_[feature];
  const auto literal = [&](Value value) {
    return static_cast<int>(starts_[feature]) + static_cast<int>(value - declared.min);
  };
  if (!declared.is_ordered()) {
    for (Value value = std::max<Value>(values.min, 1); value <= values.max; ++value) {
      cnf.clauses.push_back({-literal(value)});
    }
    return;
  }
  std::vector<int>& clause = cnf.clauses.emplace_back();
  if (values.min > declared.min) clause.push_back(-literal(values.min));
  if (values.max < declared.max) clause.push_back(literal(values.max + 1));
}

Table scaled(const Table& table) {
  if (is_boolean(table.schema)) return table;
  const Scaling scaling = Scaling::of_table(table);
  return {scaling.attributes(), scaling.encode(table.rows)};
}

}  // namespace querist
