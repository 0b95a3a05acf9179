#include "querist/formats/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>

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

}  // namespace

Comparison compare_files(const std::string& first, const std::string& second) {
  const HypothesisFile a = read_hypothesis(first);
  const HypothesisFile b = read_hypothesis(second);
  Comparison comparison = joint_features(a.schema, first, b.schema, second);
  const Schema& schema = comparison.schema;
  if (a.hypothesis.index() != b.hypothesis.index() && !is_boolean(schema)) {
    throw InputError(printable(fmt::format(
        "{} and {} hold rules and a concept, which can be compared only over Boolean features",
        first, second)));
  }
  const Hypothesis in_first = over_schema(a, schema);
  const Hypothesis in_second = over_schema(b, schema);
  if (const std::optional<Example> example = find_difference(in_first, in_second, schema)) {
    const bool first_accepts = example->label == Label::kPositive;
    comparison.difference = {
        example->instance, first_accepts ? first : second, first_accepts ? second : first,
        reason_against(example->instance, first_accepts ? in_second : in_first, schema)};
  }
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
