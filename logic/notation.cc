#include "querist/logic/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "querist/logic/constraints/relation_text.h"

namespace querist {
namespace {

bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7f; }

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// The same but for letter case.
bool are_alike(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

bool is_keyword(std::string_view name) {
  static constexpr std::array<std::string_view, 16> kKeywords = {
      "",      "true",   "false", "and",  "not",      "or",    "attributes", "concept",
      "never", "always", "if",    "then", "requires", "needs", "implies",    "excludes"};
  return std::ranges::any_of(kKeywords, [&](auto keyword) { return are_alike(name, keyword); });
}

bool needs_quotes(std::string_view name) {
  // A large result has millions of names, so the usual ones are told apart first.
  if (name.find('=') != std::string_view::npos) return true;
  if (std::ranges::all_of(name, is_word_character)) return is_keyword(name);
  static constexpr std::array kSymbols = {"->", "..", "→", "↔", "⇔", "∈",      "∉",
                                          "⇒",  "∧",  "∨", "¬", "≤", "≥",      "≠",
                                          "⊥",  "⊤",  "“", "”", "…", "\u00a0", "\ufeff"};
  return name.starts_with('~') ||
         name.find_first_of(" \"#&,:<>=[]{}()!?|\\;") != std::string_view::npos ||
         std::ranges::any_of(name, is_control) || std::ranges::any_of(kSymbols, [&](const char* s) {
           return name.find(s) != std::string_view::npos;
         });
}

void append_name(std::string& text, std::string_view name) {
  if (!needs_quotes(name)) {
    text += name;
    return;
  }
  text += '"';
  const auto is_special = [](char c) { return c == '"' || c == '\\' || is_control(c); };
  const std::string_view plain(name.begin(), std::ranges::find_if(name, is_special));
  text += plain;
  for (const char c : name.substr(plain.size())) {
    if (c == '"' || c == '\\') text += '\\';
    if (is_control(c)) {
      text += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      text += c;
    }
  }
  text += '"';
}

/// `A3`, `[A3, Label]` or `[1..3, 7]`.
std::string values_text(const Feature& feature, const ValueSet& set) {
  const auto value = [&](Value v) { return quoted_name(feature.value_name(v)); };
  if (set.count() == 1) return value(set.min());
  return fmt::format("[{}]", listed(value_parts(set, feature, "..", value), ""));
}

std::string condition_text(const Feature& feature, const ValueSet& allowed) {
  const std::string name = quoted_name(feature.name);
  const auto value = [&](Value v) { return quoted_name(feature.value_name(v)); };
  if (feature.kind == FeatureKind::kBoolean) return allowed.contains(1) ? name : "not " + name;
  const Value first = feature.lowest();
  if (feature.is_ordered() && allowed.intervals().size() == 1 && allowed.count() > 1 &&
      allowed.min() >= first) {
    if (allowed.min() == first) return fmt::format("{} <= {}", name, value(allowed.max()));
    if (allowed.max() == feature.max) return fmt::format("{} >= {}", name, value(allowed.min()));
    return fmt::format("{} <= {} <= {}", value(allowed.min()), name, value(allowed.max()));
  }
  return fmt::format("{} = {}", name, values_text(feature, allowed));
}

bool may_be_value(std::string_view word, const Feature& feature) {
  return feature.kind == FeatureKind::kBoolean || whole_number_in(word) ||
         std::ranges::any_of(feature.values, [&](auto& value) { return are_alike(word, value); });
}

std::string conjoined(const std::vector<std::string>& parts) {
  return parts.empty() ? "true" : fmt::to_string(fmt::join(parts, " & "));
}

}  // namespace

std::string quoted_name(std::string_view name) {
  std::string text;
  append_name(text, name);
  return text;
}

std::string to_text(const AttributeSet& attributes, const Schema& schema) {
  std::string text;
  for (const std::size_t i : attributes) {
    if (!text.empty()) text += " & ";
    append_name(text, schema[i].name);
  }
  if (text.empty()) text = "true";
  return text;
}

std::string to_text(const Rule& rule, const Schema& schema) {
  return to_text(rule.premise, schema) + " -> " +
         (rule.impossible ? "false" : to_text(rule.conclusion, schema));
}

std::string to_text(const Conjunction& conjunction, const Schema& schema) {
  if (conjunction.empty) return "false";
  std::vector<std::string> parts;
  for (const auto& [feature, allowed] : conjunction.conditions) {
    parts.push_back(condition_text(schema[feature], allowed));
  }
  for (const Relation& each : conjunction.relations) parts.push_back(to_text(each, schema));
  return conjoined(parts);
}

std::string to_text(const Condition& condition, const Schema& schema) {
  const Feature& feature = schema[condition.feature];
  const ValueSet& allowed = condition.matching;
  const ValueSet others = ValueSet::all_of(feature) - allowed;
  const bool is_shorter_denied = feature.is_ordered() ? stretches_of(others, feature).size() <
                                                            stretches_of(allowed, feature).size()
                                                      : others.count() < allowed.count();
  if (!is_shorter_denied || others.empty()) return condition_text(feature, allowed);
  return fmt::format("{} != {}", quoted_name(feature.name), values_text(feature, others));
}

std::string to_text(const Relation& relation, const Schema& schema) {
  const PartText name = [&](const Expression& part) -> std::optional<std::string> {
    if (!part.is_feature()) return std::nullopt;
    const std::string& own = schema[part.feature()].name;
    const bool looks_like_arithmetic = own.find_first_not_of("+-*/%.0123456789") == own.npos;
    const bool is_comparing_word = are_alike(own, "is") || are_alike(own, "in");
    return looks_like_arithmetic || is_comparing_word ? '"' + own + '"' : quoted_name(own);
  };
  std::string left = infix_text(relation.left, name);
  if (!has_right_side(relation.sign)) return fmt::format("{} {}", left, symbol_of(relation.sign));
  std::string right = infix_text(relation.right, name);
  // Beside a bare feature, a word that may be one of its values is read as that value.
  const auto may_be_value_of = [&](const Expression& side, const Expression& bare) {
    return bare.is_feature() && !side.is_operation() &&
           (!side.is_feature() ||
            may_be_value(schema[side.feature()].name, schema[bare.feature()]));
  };
  if (may_be_value_of(relation.right, relation.left)) {
    left = '(' + left + ')';
  } else if (!relation.left.is_feature() && may_be_value_of(relation.left, relation.right)) {
    right = '(' + right + ')';
  }
  return fmt::format("{} {} {}", left, symbol_of(relation.sign), right);
}

std::string combination_text(const Conjunction& combination, const Schema& schema) {
  if (combination.empty) return "false";
  std::vector<std::string> parts;
  for (const Condition& each : combination.conditions) parts.push_back(to_text(each, schema));
  for (const Relation& each : combination.relations) parts.push_back(to_text(each, schema));
  return conjoined(parts);
}

std::string constraint_text(const Conjunction& never, const Schema& schema) {
  if (never.relations.empty()) return "never: " + combination_text(never, schema);
  std::vector<std::string> ways;
  for (const Relation& each : never.relations) ways.push_back(to_text(each.negated(), schema));
  const std::string guard =
      never.conditions.empty() ? "always:" : combination_text({never.conditions}, schema) + " ->";
  return fmt::format("{} {}", guard, fmt::join(ways, " | "));
}

std::string to_text(const Instance& instance, const Schema& schema) {
  const bool as_set = is_boolean(schema);
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (as_set && instance[i] == 0) continue;
    const std::string name = quoted_name(schema[i].name);
    if (instance[i] == kUnknownValue) {
      parts.push_back(name + (as_set ? "?" : " = ?"));
    } else if (as_set) {
      parts.push_back(name);
    } else {
      const std::string value = schema[i].value_name(instance[i]);
      parts.push_back(name + " = " + (schema[i].values.empty() ? value : quoted_name(value)));
    }
  }
  return as_set ? "{" + listed(parts, "") + "}" : "(" + listed(parts, "") + ")";
}

std::vector<std::string> value_parts(const ValueSet& set, const Feature& feature,
                                     std::string_view to,
                                     const std::function<std::string(Value)>& name) {
  std::vector<std::string> parts;
  for (const auto& [min, max] : stretches_of(set, feature)) {
    if (feature.is_ordered() && max - min > 1) {
      parts.push_back(fmt::format("{}{}{}", name(min), to, name(max)));
      continue;
    }
    for (Value value = min; value <= max; ++value) parts.push_back(name(value));
  }
  return parts;
}

std::string listed(const std::vector<std::string>& items, std::string_view last_word) {
  if (items.size() < 2 || last_word.empty()) return fmt::to_string(fmt::join(items, ", "));
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last_word,
                     items.back());
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

}  // namespace querist
