#include "querist/oracles/human/page_forms.h"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/formats/text.h"
#include "querist/logic/error.h"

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

Conjunction ranges_field(const boost::json::value& body, const Schema& features) {
  const boost::json::array& lists = field_of(body, "ranges", boost::json::kind::array).get_array();
  if (lists.size() != features.size()) throw InputError("\"ranges\" needs a list for each feature");
  Conjunction combination;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    if (!lists[i].is_array()) throw InputError("each of \"ranges\" must be a list");
    const Feature& feature = features[i];
    ValueSet values;
    for (const boost::json::value& range : lists[i].get_array()) {
      if (!range.is_array() || range.get_array().size() != 2) {
        throw InputError("each range must have two ends");
      }
      const Value least = whole_number_in(range.at(0));
      const Value greatest = whole_number_in(range.at(1));
      if (!feature.has(least) || !feature.has(greatest) || least > greatest) {
        throw InputError(fmt::format("Give {} a range within {} to {}, with the lower end first.",
                                     feature.name, feature.value_name(feature.min),
                                     feature.value_name(feature.max)));
      }
      values = values | ValueSet::between(least, greatest);
    }
    if (!values.empty()) combination.conditions.push_back({i, std::move(values)});
  }
  return normalised(combination, features);
}

}  // namespace querist
