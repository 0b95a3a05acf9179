#include "querist/logic/scaling.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/setting_names.h"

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
      "use {}, which takes ranges as they are",
      limits::kFeatures, features[static_cast<std::size_t>(widest - marked.begin())].name,
      widest->count(), setting_names().candidate_elimination));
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

Scaling Scaling::named(const Schema& features, const Schema& attributes) {
  std::vector<std::vector<Value>> values(features.size());
  for (const auto& [feature, allowed] : meanings_of(attributes, features)) {
    values[feature].push_back(allowed.min());
  }
  std::vector<ValueSet> marked;
  for (const std::vector<Value>& each : values) marked.push_back(ValueSet::of(each));
  Scaling scaling(features, marked);
  if (const auto difference = schema_difference(attributes, "the attributes", scaling.attributes(),
                                                "a scaling of the declared features")) {
    throw InputError(*difference);
  }
  return scaling;
}

bool Scaling::is_lossless() const {
  for (std::size_t i = 0; i < features_.size(); ++i) {
    if (starts_[i + 1] - starts_[i] + 1 < features_[i].value_count()) return false;
  }
  return true;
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
        left = scaled[a] == 1 ? left & meanings_[a].matching : left - meanings_[a].matching;
      }
    }
    if (left.empty()) return std::nullopt;
    values.push_back(has_unknown && left.count() > 1 ? kUnknownValue : left.min());
  }
  return Instance(std::move(values));
}

std::optional<Instance> Scaling::decode_exactly(const Instance& scaled) const {
  std::optional<Instance> values = decode(scaled);
  if (!values || encode(*values) != scaled) return std::nullopt;
  for (std::size_t i = 0; i < features_.size(); ++i) {
    const Feature& feature = features_[i];
    if (!feature.is_ordered() || (*values)[i] != feature.min || feature.min == feature.max)
      continue;
    const bool is_alone =
        starts_[i] < starts_[i + 1] && meanings_[starts_[i]].matching.min() == feature.min + 1;
    if (!is_alone) return std::nullopt;
  }
  return values;
}

Constraints Scaling::encode(const Constraints& constraints) const {
  Constraints encoded;
  for (const Conjunction& never :
       without_relations(constraints, features_, kRulesHaveNoArithmetic).forbidden) {
    std::vector<Conjunction> sets(never.empty ? 0 : 1);
    for (const Condition& condition : never.conditions) {
      const auto ways = ways_to_meet(condition);
      if (encoded.forbidden.size() + (sets.size() * ways.size()) > limits::kRules) {
        throw InputError(fmt::format(
            "with a rule for each choice of values, the constraints go past the limit of {} rules; "
            "{} takes them as they are",
            limits::kRules, setting_names().constraint_learner));
      }
      std::vector<Conjunction> longer;
      for (const Conjunction& set : sets) {
        for (const std::vector<Condition>& way : ways) {
          std::vector<Condition>& conditions = longer.emplace_back(set).conditions;
          conditions.insert(conditions.end(), way.begin(), way.end());
        }
      }
      sets = std::move(longer);
    }
    for (const Conjunction& set : sets) encoded.forbidden.push_back(normalised(set, attributes_));
  }
  return encoded;
}

std::vector<std::vector<Condition>> Scaling::ways_to_meet(const Condition& condition) const {
  const std::size_t feature = condition.feature;
  std::vector<std::vector<Condition>> ways;
  if (features_[feature].is_ordered()) {
    for (const Interval& values : condition.matching.intervals()) {
      if (auto way = thresholds_around(feature, values)) ways.push_back(std::move(*way));
    }
    return ways;
  }
  ValueSet unmarked = ValueSet::all_of(features_[feature]);
  std::vector<Condition> none_of_the_others;
  for (std::size_t a = starts_[feature]; a < starts_[feature + 1]; ++a) {
    unmarked = unmarked - meanings_[a].matching;
    if (meanings_[a].matching.is_subset_of(condition.matching)) {
      ways.push_back({{a, ValueSet::of({1})}});
    } else {
      none_of_the_others.push_back({a, ValueSet::of({0})});
    }
  }
  if (!unmarked.empty() && unmarked.is_subset_of(condition.matching)) return {none_of_the_others};
  return ways;
}

std::optional<std::vector<Condition>> Scaling::thresholds_around(std::size_t feature,
                                                                 const Interval& values) const {
  const auto first_from = [&](Value value) {
    const auto all = std::span(meanings_).first(starts_[feature + 1]).subspan(starts_[feature]);
    const auto least = [](const Condition& meaning) { return meaning.matching.min(); };
    return starts_[feature] +
           static_cast<std::size_t>(std::ranges::lower_bound(all, value, {}, least) - all.begin());
  };
  std::vector<Condition> way;
  if (values.min > features_[feature].min) {
    const std::size_t reached = first_from(values.min);
    if (reached == starts_[feature + 1]) return std::nullopt;
    way.push_back({reached, ValueSet::of({1})});
  }
  if (values.max < features_[feature].max) {
    const std::size_t beyond = first_from(values.max + 2);
    if (beyond == starts_[feature]) return std::nullopt;
    way.push_back({beyond - 1, ValueSet::of({0})});
  }
  return way;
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
