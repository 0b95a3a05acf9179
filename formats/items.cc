#include "querist/formats/items.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "querist/formats/notation/conditions.h"
#include "querist/formats/spelling.h"
#include "querist/formats/text.h"
#include "querist/formats/values.h"
#include "querist/logic/error.h"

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

std::optional<std::string> item_filling(const std::string& pattern, const std::string& argument,
                                        const Schema& schema) {
  const std::size_t open = pattern.find('{');
  const std::size_t close = pattern.find('}', open);
  if (close == std::string::npos) return std::nullopt;
  const auto place = find_feature(schema, pattern.substr(open + 1, close - open - 1));
  const std::string end = pattern.substr(close + 1);
  if (!place || argument.size() < open + end.size() ||
      !argument.starts_with(pattern.substr(0, open)) || !argument.ends_with(end)) {
    return std::nullopt;
  }
  const std::string value = argument.substr(open, argument.size() - open - end.size());
  if (!ValueNames(schema[*place]).find(value)) return std::nullopt;
  return schema[*place].name + "=" + value;
}

/// The one item for which `words`, joined by spaces, can stand.
std::optional<std::string> item_spelt(const std::string& words,
                                      const std::vector<std::string>& patterns,
                                      const Schema& schema) {
  if (find_feature(schema, words)) return words;
  std::set<std::string> readings;
  for (const std::string& pattern : patterns) {
    if (auto item = item_filling(pattern, words, schema)) readings.insert(std::move(*item));
  }
  return readings.size() == 1 ? std::optional(*readings.begin()) : std::nullopt;
}

}  // namespace

std::vector<std::string> arguments_as_items(const std::vector<std::string>& typed,
                                            const std::vector<std::string>& command,
                                            const Schema& schema) {
  constexpr std::size_t kMostWords = 8;
  std::vector<std::string> patterns = command;
  for (std::size_t i = 1; i < command.size(); ++i) {
    if (command[i - 1].starts_with('-')) patterns.push_back(command[i - 1] + " " + command[i]);
  }
  std::vector<std::string> items;
  for (std::size_t at = 0; at < typed.size();) {
    std::optional<std::string> item;
    if (split_item(typed[at], schema)) item = typed[at];
    std::size_t length = 1;
    std::string words;
    for (std::size_t n = 1; n <= std::min(kMostWords, typed.size() - at); ++n) {
      words += (n > 1 ? " " : "") + typed[at + n - 1];
      if (n == 1 && item) continue;
      if (auto longer = item_spelt(words, patterns, schema)) {
        item = std::move(longer);
        length = n;
      }
    }
    if (item || std::ranges::count(command, typed[at]) == 0)
      items.push_back(item.value_or(typed[at]));
    at += length;
  }
  return items;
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
