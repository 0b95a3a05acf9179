#include "querist/formats/items.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "querist/formats/notation/conditions.h"
#include "querist/formats/spelling.h"
#include "querist/formats/values.h"
#include "querist/logic/error.h"
#include "querist/system/text.h"

namespace querist {
namespace {

struct NamedItem {
  std::size_t feature = 0;
  std::optional<std::string> value;
};

/// Names and values may hold `=` themselves; the longest name counts.
std::optional<NamedItem> split_item(const std::string& item, const Schema& schema) {
  if (const auto place = find_feature(schema, item)) return NamedItem{*place};
  for (std::size_t sign = item.rfind('='); sign != std::string::npos && sign > 0;
       sign = item.rfind('=', sign - 1)) {
    if (const auto place = find_feature(schema, trimmed(item.substr(0, sign)))) {
      return NamedItem{*place, std::string(trimmed(item.substr(sign + 1)))};
    }
  }
  return std::nullopt;
}

[[noreturn]] void refuse_item(const std::string& item, const Schema& schema) {
  constexpr std::size_t kMostOffered = 100;
  const std::size_t sign = item.find('=');
  std::vector<std::string> items;
  for (const Feature& feature : schema) {
    if (std::ranges::count(feature.values, item) > 0) {
      throw InputError(fmt::format("{} is not a feature, but a value; did you mean {}?",
                                   shown(item), shown(feature.name + "=" + item)));
    }
    if (feature.kind == FeatureKind::kBoolean) {
      items.push_back(feature.name);
    } else if (feature.value_count() > kMostOffered) {
      items.push_back(feature.name + (sign == std::string::npos ? "=" : item.substr(sign)));
    } else {
      for (Value value = feature.min; value <= feature.max; ++value) {
        items.push_back(feature.name + "=" + feature.value_name(value));
      }
    }
  }
  std::string hint = did_you_mean(item, items);
  if (!hint.ends_with('?')) hint = did_you_mean(item.substr(0, sign), feature_names(schema));
  throw InputError(fmt::format("{} names no feature{}", shown(item), hint));
}

Value value_of_item(const NamedItem& item, const Schema& schema) {
  const Feature& feature = schema[item.feature];
  if (!item.value && feature.kind == FeatureKind::kBoolean) return 1;
  if (!item.value) {
    throw InputError(fmt::format("{} needs a value, as in {}", shown(feature.name),
                                 shown(feature.name + "=" + feature.value_name(feature.min))));
  }
  const ValueNames names(feature);
  if (const auto value = names.find(*item.value)) return *value;
  if (*item.value == "?") return kUnknownValue;
  throw InputError(names.complaint(*item.value));
}

}  // namespace

bool is_item(const std::string& word, const Schema& schema) {
  return split_item(word, schema).has_value();
}

Instance instance_of_items(const std::vector<std::string>& items, const Schema& schema,
                           const Instance& unnamed) {
  std::vector<Value> values = unnamed.values();
  std::vector<const std::string*> earlier(schema.size());
  for (const std::string& item : items) {
    const std::optional<NamedItem> named = split_item(item, schema);
    if (!named) refuse_item(item, schema);
    const Value value = value_of_item(*named, schema);
    const std::string* before = std::exchange(earlier[named->feature], &item);
    if (std::exchange(values[named->feature], value) != value && before != nullptr) {
      throw InputError(fmt::format("{} and {} give one feature two values; leave one out",
                                   shown(*before), shown(item)));
    }
  }
  return Instance(std::move(values));
}

Conjunction conjunction_of_items(const std::vector<std::string>& items, const Schema& schema) {
  Conjunction given;
  notation::Declarations declarations(schema);
  notation::ConditionReader conditions(declarations, false);
  for (const std::string& item : items) {
    const std::optional<NamedItem> named = split_item(item, schema);
    if (named && !(named->value && named->value->starts_with('['))) {
      const Value value = value_of_item(*named, schema);
      if (value == kUnknownValue) continue;
      given.conditions.push_back({named->feature, ValueSet::between(value, value)});
    } else if (item.find_first_of("<>![") != std::string::npos) {
      given.conditions.push_back(conditions.read({.source = item}, item));
    } else {
      refuse_item(item, schema);
    }
  }
  return normalised(given, schema);
}

}  // namespace querist
