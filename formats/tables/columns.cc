#include "querist/formats/tables/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "querist/formats/file.h"
#include "querist/formats/spelling.h"
#include "querist/formats/tables/numbers.h"
#include "querist/formats/text.h"
#include "querist/formats/values.h"
#include "querist/logic/notation.h"

namespace querist::tables {
namespace {

bool is_cross(std::string_view text) { return is_one_of(text, {"x", "×", "✓", "✔"}); }
bool is_no_cross(std::string_view text) { return text.empty() || text == "." || text == "-"; }

bool has_only_crosses(const Column& column) {
  return !column.declared && std::ranges::all_of(column.texts, [](const std::string& text) {
    return is_cross(text) || is_no_cross(text) || text == "?";
  });
}

/// A lone "f" or "n" may be anything, so such words count only beside their opposites.
bool are_truth_words(const std::vector<std::string>& texts) {
  bool has_unsure_word = false;
  std::array<bool, 2> seen{};
  for (const std::string& text : texts) {
    if (is_missing(text)) continue;
    const std::optional<bool> truth = truth_in(text);
    if (!truth || is_cross(text) || is_one_of(text, {"+", "pos", "neg", "positive", "negative"}) ||
        is_one_of(text, {"on", "off"})) {
      return false;
    }
    seen[*truth ? 1 : 0] = true;
    has_unsure_word =
        has_unsure_word || !is_one_of(text, {"yes", "no", "true", "false", "1", "0", "1.0", "0.0"});
  }
  const auto has = [&](std::string_view word) {
    return std::ranges::find(texts, word, lower_case) != texts.end();
  };
  const bool are_unpaired_letters = (has("y") && has("f")) || (has("t") && has("n"));
  return !has_unsure_word || (seen[0] && seen[1] && !are_unpaired_letters);
}

Feature numeric_feature(const std::string& name, const std::vector<std::string>& numbers) {
  std::vector<Value> wholes;
  bool are_whole = true;
  for (const std::string& number : numbers) {
    if (number.empty()) continue;
    const std::optional<Value> whole = integer_in(number);
    are_whole = are_whole && whole;
    if (whole) wholes.push_back(*whole);
  }
  if (are_whole) return Feature::integer(name, std::ranges::min(wholes), std::ranges::max(wholes));
  std::vector<std::pair<double, std::string>> ordered;
  for (const std::string& number : numbers) {
    if (!number.empty()) ordered.emplace_back(*decimal_in(number), loose_spelling(number));
  }
  std::ranges::sort(ordered);
  std::vector<std::string> values;
  for (auto& [number, text] : ordered) {
    if (values.empty() || values.back() != text) values.push_back(std::move(text));
  }
  return Feature::ordinal(name, std::move(values));
}

/// A lone value gets a second, so that a condition on it says something.
Feature nominal_feature(const std::string& name, std::vector<std::string> values) {
  if (values.size() == 1)
    values.emplace_back(is_one_of(values[0], {"other"}) ? "another" : "other");
  return Feature::nominal(name, std::move(values));
}

/// The value that stands for all that a table did not have, if `feature` was given one.
std::optional<Value> catch_all_value(const Feature& feature) {
  const bool has_one = feature.kind == FeatureKind::kNominal && feature.values.size() == 2 &&
                       (feature.values[1] == "other" || feature.values[1] == "another");
  return has_one ? std::optional<Value>(1) : std::nullopt;
}

/// As loose_spelling(), and a comma before one or two digits is a decimal sign.
std::string label_spelling(std::string text) {
  const std::size_t comma = text.find(',');
  if (comma != std::string::npos && text.size() - comma <= 3 && is_number(text)) text[comma] = '.';
  return loose_spelling(text);
}

std::vector<Label> labels_by_name(const Column& column, const std::string& positive,
                                  const std::vector<std::string>& known,
                                  const std::string& source) {
  const std::string spelling = label_spelling(std::string(trimmed(positive)));
  if (std::ranges::find(known, spelling, label_spelling) == known.end()) {
    fail_at(source, 0,
            fmt::format("no row has the label {} in {}{}", shown(positive), shown(column.name),
                        did_you_mean(positive, known)));
  }
  std::vector<Label> labels;
  for (const std::string& text : column.texts) {
    const bool is_positive = label_spelling(text) == spelling;
    const bool is_unknown =
        is_blank(text) || (!is_positive && !column.declared && is_missing(text));
    labels.push_back(is_unknown ? Label::kUnknown : label_of(is_positive));
  }
  return labels;
}

}  // namespace

ColumnReader::ColumnReader(const Grid& grid) : grid_(grid) {
  has_crosses_ = std::ranges::any_of(grid.columns, [](const Column& column) {
    return has_only_crosses(column) && std::ranges::any_of(column.texts, is_cross);
  });
}

const ColumnReader::Numbers& ColumnReader::numbers_of(std::size_t place) const {
  const auto known = numbers_.find(place);
  if (known != numbers_.end()) return known->second;
  return numbers_.emplace(place, plain_numbers(grid_.columns[place], grid_)).first->second;
}

bool ColumnReader::is_crosses(const Column& column) const {
  return has_crosses_ && has_only_crosses(column);
}

bool ColumnReader::is_boolean(std::size_t place) const {
  const Column& column = grid_.columns[place];
  if (!column.declared) return is_crosses(column) || are_truth_words(column.texts);
  const Feature& declared = *column.declared;
  return declared.kind == FeatureKind::kBoolean ||
         (declared.values.size() == 2 && are_truth_words(declared.values) &&
          truth_in(declared.values[0]).has_value() && truth_in(declared.values[1]).has_value());
}

Feature ColumnReader::inferred_feature(std::size_t place) const {
  const Column& column = grid_.columns[place];
  if (is_boolean(place)) return Feature::boolean(column.name);
  if (column.declared) {
    const bool is_nominal = column.declared->kind == FeatureKind::kNominal;
    return is_nominal ? nominal_feature(column.name, column.declared->values) : *column.declared;
  }
  if (const Numbers& numbers = numbers_of(place)) {
    return numeric_feature(column.name, *numbers);
  }
  std::vector<std::string> values;
  std::unordered_set<std::string> seen;
  for (const std::string& text : column.texts) {
    if (!is_blank(text) && seen.insert(composed(text)).second) values.push_back(text);
  }
  return nominal_feature(column.name, std::move(values));
}

std::optional<std::string> ColumnReader::doubt(const Reading& reading) const {
  const Column& column = grid_.columns[*reading.column];
  if (column.declared || reading.feature.kind != FeatureKind::kNominal) return std::nullopt;
  std::vector<std::size_t> odd;
  std::size_t regular = 0;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::string& text = column.texts[i];
    if (is_number(text) || is_one_of(text, {"yes", "no", "true", "false"})) {
      ++regular;
    } else if (!is_missing(text)) {
      odd.push_back(i);
    }
  }
  if (odd.empty() && std::ranges::count_if(column.texts, is_number) > 1) {
    return quoted_name(column.name) + " is nominal because its numbers are not all of one kind";
  }
  if (!odd.empty() && odd.size() * 2 <= regular) {
    return fmt::format("{} is nominal because of {} on line {}", quoted_name(column.name),
                       shown(column.texts[odd[0]]), column.first_lines[odd[0]]);
  }
  std::unordered_map<std::string, const std::string*> seen;
  for (const std::string& value : reading.feature.values) {
    const std::string stem = value.substr(0, value.find_last_not_of('.') + 1);
    const auto [alike, is_new] = seen.emplace(loose_spelling(stem), &value);
    if (is_new) continue;
    return fmt::format("{} and {} are two values of {}", shown(*alike->second), shown(value),
                       quoted_name(column.name));
  }
  return std::nullopt;
}

Reading ColumnReader::inferred(std::size_t place) const {
  return as_feature(place, inferred_feature(place));
}

Reading ColumnReader::as_feature(std::size_t place, const Feature& feature) const {
  const Column& column = grid_.columns[place];
  const bool blank_is_false = feature.kind == FeatureKind::kBoolean && is_crosses(column);
  const auto numbers = feature.is_ordered() ? numbers_of(place) : std::nullopt;
  const ValueNames names(feature);
  Reading reading{feature, place};
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::string& text = column.texts[i];
    // A declared value such as `10%` comes before the number that it spells.
    std::optional<Value> value = numbers && !decimal_in(text) ? names.find(text) : std::nullopt;
    if (!value && numbers) value = names.find((*numbers)[i]);
    if (!value) value = names.find(text);
    if (blank_is_false && is_no_cross(text)) value = 0;
    if (!value && is_missing(text)) value = kUnknownValue;
    if (!value && !column.declared) value = catch_all_value(feature);
    if (!value) {
      const bool may_be_new = !column.declared && feature.is_ordered() && is_number(text);
      fail_at(grid_.source, column.first_lines[i],
              names.complaint(text) +
                  (may_be_new ? " (a feature that was learned from a table has just that table's "
                                "values; to allow more, declare them and learn with --features)"
                              : ""));
    }
    reading.values.push_back(*value);
  }
  return reading;
}

Reading ColumnReader::as_attribute(std::size_t place, const Feature& attribute,
                                   std::string_view sign, const Schema& schema) const {
  const Column& column = grid_.columns[place];
  const std::string prefix = column.name + std::string(sign);
  const std::string wanted = attribute.name.substr(prefix.size());
  const Numbers& numbers = numbers_of(place);
  const std::optional<double> bound = numbers ? decimal_in(wanted) : std::nullopt;
  const auto attribute_of = [&](const std::string& text) {
    if (const auto exact = find_feature(schema, prefix + text)) return exact;
    const auto alike = std::ranges::find(schema, lower_case(prefix + text),
                                         [](const Feature& each) { return lower_case(each.name); });
    return alike != schema.end() ? find_feature(schema, alike->name) : std::nullopt;
  };
  const std::optional<std::size_t> threshold = find_feature(schema, attribute.name);
  const auto holds = [&](std::size_t i) {
    const std::string& text = column.texts[i];
    if (sign == "=") {
      if (loose_spelling(bound ? (*numbers)[i] : text) != loose_spelling(wanted)) return false;
      return text == wanted || !find_feature(schema, prefix + text);
    }
    if (bound) return *decimal_in((*numbers)[i]) >= *bound;
    // The thresholds of a feature ascend, and its least value has none.
    return attribute_of(text) >= threshold;
  };
  Reading reading{attribute, place};
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const bool is_unknown = numbers ? (*numbers)[i].empty() : is_blank(column.texts[i]);
    reading.values.push_back(is_unknown ? kUnknownValue : static_cast<Value>(holds(i)));
  }
  return reading;
}

std::vector<Label> ColumnReader::as_labels(std::size_t place,
                                           const std::optional<std::string>& positive) const {
  const Column& column = grid_.columns[place];
  const bool blank_is_no = is_crosses(column) && std::ranges::any_of(column.texts, is_cross);
  const auto truth = [&](const std::string& text) {
    return text == "-" || (blank_is_no && is_no_cross(text)) ? false : truth_in(text);
  };
  std::vector<std::string> known = column.declared ? column.declared->values : column.texts;
  if (known.empty()) known = column.texts;
  if (column.declared) static_cast<void>(as_feature(place, *column.declared));  // Checks the cells.
  std::erase_if(known, is_blank);
  const bool are_truths = std::ranges::all_of(
      known, [&](const std::string& text) { return truth(text).has_value() || is_missing(text); });
  const std::optional<bool> wanted = positive ? truth(*positive) : true;
  const bool by_truth = are_truths && wanted.has_value();
  if (!by_truth && !positive) {
    fail_at(grid_.source, 0,
            fmt::format("the labels in {} are not just yes and no; say with --positive which of "
                        "these counts as yes: {}",
                        shown(column.name), first_few(known, 8)));
  }
  if (!by_truth) return labels_by_name(column, *positive, known, grid_.source);
  std::vector<Label> labels;
  for (const std::string& text : column.texts) {
    labels.push_back(truth(text).has_value() ? label_of(truth(text) == wanted) : Label::kUnknown);
  }
  return labels;
}

}  // namespace querist::tables
