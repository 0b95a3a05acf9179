#include "querist/oracles/human/page_forms.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>

#include "querist/logic/error.h"
#include "querist/oracles/human/counterexample.h"
#include "querist/system/text.h"

namespace querist {
namespace {

const boost::json::value& field_of(const boost::json::value& body, std::string_view key,
                                   boost::json::kind kind) {
  const boost::json::value* field = body.is_object() ? body.get_object().if_contains(key) : nullptr;
  if (field == nullptr || field->kind() != kind) {
    throw InputError(fmt::format("\"{}\" is missing, or of the wrong type", key));
  }
  return *field;
}

Value whole_number_in(const boost::json::value& item) {
  const std::optional<Value> value =
      number_in<Value>(item.is_string() ? item.get_string().subview() : "");
  if (!value) throw InputError("Each number must be a whole one.");
  return *value;
}

std::vector<std::string> texts_in(const boost::json::value& list, std::size_t count) {
  std::vector<std::string> texts;
  for (const boost::json::value& item : list.is_array() ? list.get_array() : boost::json::array()) {
    if (item.is_string()) texts.emplace_back(trimmed(item.get_string().subview()));
  }
  if (texts.size() != count) throw InputError(fmt::format("expected a list of {} texts", count));
  return texts;
}

/// An end that is left empty is the feature's own. The names beside a range have no end.
ValueSet range_in(const boost::json::value& range, const Feature& feature) {
  const Value first = feature.lowest();
  const auto end = [&](const std::string& typed, Value otherwise) {
    const std::optional<Value> value = typed.empty() ? otherwise : number_in<Value>(typed);
    if (value && *value >= first && *value <= feature.max) return *value;
    throw InputError(
        fmt::format("{} is not a value of {}. Put one whole number from {} to {} in each box.",
                    shown(typed), feature.name, first, feature.max));
  };
  const std::vector<std::string> ends = texts_in(range, 2);
  if (const auto name = std::ranges::find(feature.values, ends[0]);
      feature.kind == FeatureKind::kInteger && name != feature.values.end() && ends[0] == ends[1]) {
    return ValueSet::of({feature.min + (name - feature.values.begin())});
  }
  const Value least = end(ends[0], first);
  const Value greatest = end(ends[1], feature.max);
  if (least <= greatest) return ValueSet::between(least, greatest);
  throw InputError(fmt::format("Give the range of {} with its lower end first.", feature.name));
}

Relation comparison_in(const boost::json::value& comparison, const Schema& features) {
  const std::vector<std::string> parts = texts_in(comparison, 4);
  const auto left = number_in<std::size_t>(parts[0]);
  const auto sign = number_in<std::uint8_t>(parts[1]);
  const auto right = number_in<std::size_t>(parts[2]);
  if (!left || !sign || !right || left == right || std::max(*left, *right) >= features.size() ||
      static_cast<Sign>(*sign) > Sign::kUnequal) {
    throw InputError("To compare, pick two different features, and how they compare.");
  }
  std::optional<Relation> relation =
      Relation::between(*left, static_cast<Sign>(*sign), *right, features);
  if (!relation) {
    throw InputError(fmt::format("{} and {} cannot be compared in that way.", features[*left].name,
                                 features[*right].name));
  }
  const std::optional<int> added = parts[3].empty() ? 0 : number_in<int>(parts[3]);
  if (!added) throw InputError(fmt::format("{} is not a whole number to add.", shown(parts[3])));
  if (*added == 0) return *relation;
  if (!features[*left].is_numeric() || !features[*right].is_numeric()) {
    throw InputError("A number can be added only where two numbers are compared.");
  }
  const Expression amount(std::abs(Value{*added}));
  relation->right = *added > 0 ? relation->right + amount : relation->right - amount;
  return *relation;
}

}  // namespace

std::string text_field(const boost::json::value& body, std::string_view key) {
  return std::string(field_of(body, key, boost::json::kind::string).get_string());
}

std::int64_t number_field(const boost::json::value& body, std::string_view key) {
  return field_of(body, key, boost::json::kind::int64).get_int64();
}

Label label_field(const boost::json::value& body) {
  const std::string name = text_field(body, "label");
  for (const Label label : {Label::kPositive, Label::kNegative, Label::kUnknown}) {
    if (name == name_of(label)) return label;
  }
  throw InputError("\"label\" must be yes, no or unknown");
}

Instance values_field(const boost::json::value& body) {
  std::vector<Value> values;
  for (const auto& item : field_of(body, "values", boost::json::kind::array).get_array()) {
    values.push_back(item.is_null() ? kUnknownValue : whole_number_in(item));
  }
  return Instance(std::move(values));
}

Conjunction stated_rule(const boost::json::value& body, const Schema& features) {
  const boost::json::array& lists = field_of(body, "ranges", boost::json::kind::array).get_array();
  if (lists.size() != features.size()) throw InputError("\"ranges\" needs a list for each feature");
  Conjunction never;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    if (!lists[i].is_array()) throw InputError("each of \"ranges\" must be a list");
    ValueSet values;
    for (const boost::json::value& range : lists[i].get_array()) {
      values = values | range_in(range, features[i]);
    }
    if (values == ValueSet::all_of(features[i])) {
      throw InputError(
          fmt::format("For {} you picked every value. Pick fewer, or none if it does not matter.",
                      features[i].name));
    }
    if (!values.empty()) never.conditions.push_back({i, std::move(values)});
  }
  if (const boost::json::value* comparison = body.get_object().if_contains("comparison")) {
    never.relations = {comparison_in(*comparison, features)};
  }
  never = normalised(never, features);
  if (const auto problem = statement_problem(never, features)) throw InputError(*problem);
  return never;
}

}  // namespace querist
