#include "querist/formats/tables/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_set>

#include "querist/formats/spelling.h"
#include "querist/formats/tables/numbers.h"
#include "querist/formats/tables/ordered_column.h"
#include "querist/formats/values.h"
#include "querist/logic/notation.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

/// A lone "f" or "n" may be anything, so such words count only beside their opposites.
template <typename Texts>
bool are_truth_words(const Texts& texts) {
  bool has_unsure_word = false;
  std::array<bool, 2> seen{};
  std::unordered_set<std::string> words;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::string_view text = texts[i];
    if (is_missing(text)) continue;
    const std::optional<bool> truth = truth_in(text);
    if (!truth || is_one_of(text, {"x", "×"}) ||
        is_one_of(text, {"+", "pos", "neg", "positive", "negative"}) ||
        is_one_of(text, {"on", "off"})) {
      return false;
    }
    seen[*truth ? 1 : 0] = true;
    words.insert(lower_case(text));
    has_unsure_word =
        has_unsure_word || !is_one_of(text, {"yes", "no", "true", "false", "1", "0", "1.0", "0.0"});
  }
  const auto has = [&](const char* word) { return words.contains(word); };
  const bool are_unpaired_letters = (has("y") && has("f")) || (has("t") && has("n"));
  return !has_unsure_word || (seen[0] && seen[1] && !are_unpaired_letters);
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

/// Going by the cells, or by the attributes of `schema` that start with `prefix`.
bool has_versions(const Column& column, const std::string& prefix, const Schema& schema) {
  std::vector<std::string> values;
  for (const Feature& each : schema) {
    if (each.name.starts_with(prefix)) values.push_back(each.name.substr(prefix.size()));
  }
  return dotted_numbers_in(values) == DottedNumbers::kVersions ||
         dotted_numbers_of(column) == DottedNumbers::kVersions;
}

/// The same for `red`, `Red`, `RED` and `red.`. In a short or mixed spelling, such as `MB`, `-O` or
/// `AaBb`, the letter case may tell two values apart, so it stays.
std::string word_typed(std::string_view text) {
  constexpr std::size_t kShortestWord = 3;
  const std::string_view word = text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
  const auto is_hump = [](char a, char b) { return a >= 'a' && a <= 'z' && b >= 'A' && b <= 'Z'; };
  const bool is_word = word.size() >= kShortestWord && !word.starts_with('-') &&
                       std::ranges::adjacent_find(word, is_hump) == word.end();
  return is_word ? lower_case(word) : composed(text);
}

/// `numbers` as fractions, if they are percentages and `names` has them only so: 0.9 for 90%.
std::optional<TextList> fractions_named(const Column& column, const TextList& numbers,
                                        const ValueNames& names) {
  const auto is_named = [&](std::string_view text) { return text.empty() || names.find(text); };
  if (!column.texts.any([](std::string_view text) { return text.ends_with('%'); }) ||
      numbers.all(is_named))
    return std::nullopt;
  TextList fractions;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::optional<double> number = decimal_in(numbers[i]);
    fractions.push_back(number ? fmt::format("{:.15g}", *number / 100) : "");
  }
  return fractions.all(is_named) ? std::optional(fractions) : std::nullopt;
}

/// A word that occurs once, and is one slip away from a word that occurs often.
std::optional<std::string> lone_slip(const Column& column, std::size_t rows) {
  constexpr std::size_t kMostCompared = 100;
  constexpr std::size_t kShortestWord = 4;
  if (column.texts.size() > kMostCompared) return std::nullopt;
  const std::vector<std::uint32_t> counts = column.counts(rows);
  for (std::size_t lone = 0; lone < counts.size(); ++lone) {
    const std::string_view text = column.texts[lone];
    if (counts[lone] > 1 || text.size() < kShortestWord ||
        text.find_first_of("0123456789") != std::string_view::npos)
      continue;
    for (std::size_t usual = 0; usual < counts.size(); ++usual) {
      if (counts[usual] < 2 || !differ_by_a_slip(text, column.texts[usual]) ||
          composed(text) == composed(column.texts[usual]))
        continue;
      return fmt::format("{} on line {} may be a slip for {}", shown(text),
                         column.first_lines[lone], shown(column.texts[usual]));
    }
  }
  return std::nullopt;
}

}  // namespace

const ColumnReader::Numbers& ColumnReader::numbers_of(std::size_t place) const {
  const auto known = numbers_.find(place);
  if (known != numbers_.end()) return known->second;
  return numbers_.emplace(place, plain_numbers(grid_.columns[place], grid_)).first->second;
}

bool ColumnReader::is_boolean(std::size_t place) const {
  const Column& column = grid_.columns[place];
  if (column.is_literal && column.texts.any([](std::string_view text) { return text == "?"; }) &&
      (!column.declared || column.declared->values.size() != 2)) {
    return false;
  }
  if (!column.declared) return marks_.fill(column) || are_truth_words(column.texts);
  const Feature& declared = *column.declared;
  return declared.kind == FeatureKind::kBoolean ||
         (declared.values.size() == 2 && are_truth_words(declared.values) &&
          truth_in(declared.values[0]).has_value() && truth_in(declared.values[1]).has_value());
}

Reading ColumnReader::inferred(std::size_t place) const {
  const Column& column = grid_.columns[place];
  if (is_boolean(place)) return as_feature(place, Feature::boolean(column.name));
  if (column.declared) {
    const bool is_nominal = column.declared->kind == FeatureKind::kNominal;
    return as_feature(place, is_nominal ? nominal_feature(column.name, column.declared->values)
                                        : *column.declared);
  }
  const bool are_names =
      column.is_literal ||
      (column.has_numbers_as_text && dotted_numbers_of(column) != DottedNumbers::kVersions);
  if (!are_names && numbers_of(place)) return ordered(place, Spelling::kAsTyped);
  return column.is_literal ? as_nominal(place) : as_words(place);
}

/// As as_nominal(), but the spellings of one word are one value, named by the commonest.
Reading ColumnReader::as_words(std::size_t place) const {
  const Column& column = grid_.columns[place];
  Reading reading = as_nominal(place);
  const std::vector<std::uint32_t> counts = column.counts(grid_.rows);
  std::vector<std::size_t> usual;  // For each word, the text that names it.
  TextList words;
  TextIndex index;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    if (reading.values[i] == kUnknownValue) continue;
    const std::uint32_t word = index.place_of(word_typed(column.texts[i]), words);
    reading.values[i] = word;
    if (word == usual.size()) usual.push_back(i);
    const std::size_t other = usual[word];
    if (composed(column.texts[i]) == composed(column.texts[other])) continue;
    const auto rank = [&](std::size_t text) {
      return std::tuple(counts[text], !column.texts[text].ends_with('.'), column.texts[text]);
    };
    usual[word] = std::max(other, i, [&](auto a, auto b) { return rank(a) < rank(b); });
  }
  std::vector<std::string> names;
  names.reserve(usual.size());
  for (const std::size_t text : usual) names.emplace_back(column.texts[text]);
  reading.feature = nominal_feature(column.name, std::move(names));
  return reading;
}

Reading ColumnReader::as_ordered(std::size_t place) const {
  return ordered(place, Spelling::kOfNumbers);
}

Reading ColumnReader::ordered(std::size_t place, Spelling spelling) const {
  const Column& column = grid_.columns[place];
  const Numbers& numbers = numbers_of(place);
  if (!numbers || !column.texts.any(is_number)) {
    const std::size_t odd = column.texts.find(
        [](std::string_view text) { return !is_number(text) && !is_missing(text); });
    fail_at(grid_.source, odd < column.texts.size() ? column.first_lines[odd] : 0,
            fmt::format("the column {} is not all numbers; to order words, declare them with "
                        "--features, as in `Size: small < large`",
                        shown(column.name)));
  }
  Reading reading = spelling == Spelling::kAsTyped ? reading_as_typed(column, *numbers)
                                                   : reading_of_numbers(column.name, *numbers);
  reading.column = place;
  numbers_.erase(place);
  return reading;
}

Reading ColumnReader::as_nominal(std::size_t place) const {
  const Column& column = grid_.columns[place];
  if (column.declared && column.declared->kind == FeatureKind::kNominal) {
    return as_feature(place, nominal_feature(column.name, column.declared->values));
  }
  const bool is_numeric =
      !column.is_literal && column.texts.any(is_number) &&
      column.texts.all([](std::string_view text) { return is_number(text) || is_missing(text); });
  Reading reading{.column = place};
  std::vector<std::string> names;
  TextList spellings;
  TextIndex index;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::string_view text = column.texts[i];
    const bool is_unknown = is_numeric ? is_missing(text) : column.is_unknown(text);
    reading.values.push_back(is_unknown ? kUnknownValue
                                        : Value{index.place_of(composed(text), spellings)});
    if (spellings.size() > names.size()) names.emplace_back(text);
  }
  if (names.empty())
    fail_at(grid_.source, 0, fmt::format("the column {} has no value", shown(column.name)));
  reading.feature = nominal_feature(column.name, std::move(names));
  return reading;
}

std::optional<std::string> ColumnReader::doubt(const Reading& reading) const {
  const Column& column = grid_.columns[*reading.column];
  if (column.declared || column.is_literal || reading.feature.kind == FeatureKind::kBoolean)
    return std::nullopt;
  if (reading.feature.is_ordered()) return doubt_on_numbers(column, reading);
  std::vector<std::size_t> odd;
  std::size_t regular = 0;
  std::size_t numbers = 0;
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::string_view text = column.texts[i];
    const bool is_numeric = is_number(text);
    numbers += is_numeric ? 1 : 0;
    if (is_numeric || is_one_of(text, {"yes", "no", "true", "false"})) {
      ++regular;
    } else if (!is_missing(text)) {
      odd.push_back(i);
    }
  }
  if (odd.empty() && numbers > 1) {
    return fmt::format("{} is nominal because its numbers are {}", quoted_name(column.name),
                       column.has_numbers_as_text
                           ? "stored as text (--ordered reads them as numbers)"
                           : "not all of one kind");
  }
  if (!odd.empty() && odd.size() * 2 <= regular) {
    return fmt::format("{} is nominal because of {} on line {}", quoted_name(column.name),
                       shown(column.texts[odd[0]]), column.first_lines[odd[0]]);
  }
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    if (reading.values[i] == kUnknownValue) continue;
    const std::string own = reading.feature.value_name(reading.values[i]);
    if (composed(own) == composed(column.texts[i])) continue;
    return fmt::format("{} on line {} is read as {} (if they differ, give --nominal {})",
                       shown(column.texts[i]), column.first_lines[i], shown(own),
                       quoted_name(column.name));
  }
  TextList stems;
  TextIndex index;
  for (const std::string& value : reading.feature.values) {
    const std::size_t count = stems.size();
    const std::size_t alike =
        index.place_of(loose_spelling(value.substr(0, value.find_last_not_of('.') + 1)), stems);
    if (alike == count) continue;
    return fmt::format("{} and {} are two values of {}", shown(reading.feature.values[alike]),
                       shown(value), quoted_name(column.name));
  }
  constexpr std::size_t kFewestNames = 4;
  if (grid_.rows >= kFewestNames && column.texts.size() == grid_.rows) {
    return fmt::format("{0} differs in every row (if it only names them, give --ignore {0})",
                       quoted_name(column.name));
  }
  return lone_slip(column, grid_.rows);
}

Reading ColumnReader::as_feature(std::size_t place, const Feature& feature) const {
  const Column& column = grid_.columns[place];
  const bool is_truth = feature.kind == FeatureKind::kBoolean;
  const auto truths = is_truth ? marks_.truths(column) : std::vector<std::optional<bool>>();
  const TextList* numbers =
      feature.is_ordered() && numbers_of(place) ? &*numbers_of(place) : nullptr;
  const ValueNames names(feature);
  const auto fractions =
      numbers != nullptr ? fractions_named(column, *numbers, names) : std::nullopt;
  if (fractions) numbers = &*fractions;
  Reading reading{feature, place};
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const std::string_view text = column.texts[i];
    // A declared value such as `10%` comes before the number that it spells.
    std::optional<Value> value =
        numbers != nullptr && !decimal_in(text) ? names.find(text) : std::nullopt;
    if (!value && numbers != nullptr) value = names.find((*numbers)[i]);
    if (!value) value = names.find(text);
    if (is_truth && truths[i].has_value()) value = truths[i] == true ? 1 : 0;
    reading.values.push_back(value ? *value : value_of_stray(column, i, feature, names));
  }
  return reading;
}

/// For a text that names no value of the feature.
Value ColumnReader::value_of_stray(const Column& column, std::size_t text, const Feature& feature,
                                   const ValueNames& names) const {
  const std::string cell(column.texts[text]);
  if (const auto own = options_.other_names.find(feature.name); own != options_.other_names.end()) {
    const auto alias = own->second.find(cell);
    const auto value = alias != own->second.end() ? names.find(alias->second) : std::nullopt;
    if (value) return *value;
  }
  if (const auto word = names.find(word_typed(cell))) return *word;
  // Querist itself writes #N/A for "unknown" where `?` is a value.
  if (options_.refuse_errors && is_spreadsheet_error(cell) && !names.find("?")) {
    fail_at(grid_.source, column.first_lines[text],
            fmt::format("the column {} has the error {} where its value should be, so this row "
                        "cannot be judged; mend the cell, or clear it to leave the value open",
                        shown(column.name), shown(cell)));
  }
  if (is_missing(cell)) return kUnknownValue;
  if (const auto other = catch_all_value(feature); other && !column.declared) return *other;
  const bool may_be_new = !column.declared && feature.is_ordered() && is_number(cell);
  fail_at(grid_.source, column.first_lines[text],
          names.complaint(cell) +
              (may_be_new ? " (a feature that was learned from a table has just that table's "
                            "values; to allow more, declare them and learn with --features)"
                          : ""));
}

Reading ColumnReader::as_attribute(std::size_t place, const Feature& attribute,
                                   std::string_view sign, const Schema& schema) const {
  const Column& column = grid_.columns[place];
  const std::string prefix = column.name + std::string(sign);
  const std::string wanted = attribute.name.substr(prefix.size());
  const Numbers& numbers = numbers_of(place);
  const bool are_versions = MinorVersion::in(wanted) && has_versions(column, prefix, schema);
  const std::optional<double> bound = numbers ? decimal_in(wanted) : std::nullopt;
  const auto attribute_of = [&](const std::string& text) {
    if (const auto exact = find_feature(schema, prefix + text)) return exact;
    const auto alike = std::ranges::find(schema, lower_case(prefix + text),
                                         [](const Feature& each) { return lower_case(each.name); });
    return alike != schema.end() ? find_feature(schema, alike->name) : std::nullopt;
  };
  const std::optional<std::size_t> threshold = find_feature(schema, attribute.name);
  const auto holds = [&](std::size_t i) {
    const std::string text(column.texts[i]);
    if (are_versions && numbers && MinorVersion::in((*numbers)[i])) {
      const auto order = MinorVersion::in((*numbers)[i]) <=> MinorVersion::in(wanted);
      return sign == "=" ? std::is_eq(order) : std::is_gteq(order);
    }
    if (sign == "=") {
      if (loose_spelling(bound ? (*numbers)[i] : column.texts[i]) != loose_spelling(wanted))
        return false;
      return text == wanted || !find_feature(schema, prefix + text);
    }
    if (bound) return *decimal_in((*numbers)[i]) >= *bound;
    // The thresholds of a feature ascend, and its least value has none.
    return attribute_of(text) >= threshold;
  };
  Reading reading{attribute, place};
  for (std::size_t i = 0; i < column.texts.size(); ++i) {
    const bool is_unknown = numbers ? (*numbers)[i].empty() : column.is_unknown(column.texts[i]);
    reading.values.push_back(is_unknown ? kUnknownValue : static_cast<Value>(holds(i)));
  }
  return reading;
}

}  // namespace querist::tables
