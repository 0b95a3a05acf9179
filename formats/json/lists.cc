// Rules and constraints as JSON text, put together from pieces that are written just once.

#include "querist/formats/json/lists.h"

#include <map>
#include <utility>

#include "querist/formats/json/relations.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

std::string json_fragment(const boost::json::value& json) {
  std::string text = json_line(json);
  text.pop_back();
  return text;
}

void append_text_member(std::string& text, std::string_view key, const std::string& value) {
  if (value.empty()) return;
  text.append(", \"").append(key).append("\": ");
  append_json_quoted(text, value);
}

class RuleItems {
 public:
  RuleItems(const std::vector<LearnedRule>& rules, const Schema& schema) : rules_(rules) {
    for (const Feature& feature : schema) names_.push_back(json_quoted(feature.name) + ", ");
  }

  void operator()(std::string& text, std::size_t place) const {
    const auto& [rule, certain, support, note] = rules_[place];
    text += R"({"if": [)";
    append_names(text, rule.premise);
    text += R"(], "then": [)";
    append_names(text, rule.conclusion);
    text += rule.impossible ? R"(], "impossible": true)" : R"(], "impossible": false)";
    text += certain ? R"(, "certain": true)" : R"(, "certain": false)";
    if (support) text.append(R"(, "support": )").append(std::to_string(*support));
    append_text_member(text, "note", note);
    text += '}';
  }

 private:
  void append_names(std::string& text, const AttributeSet& attributes) const {
    for (const std::size_t i : attributes) text += names_[i];
    if (!attributes.empty()) text.resize(text.size() - 2);
  }

  const std::vector<LearnedRule>& rules_;
  std::vector<std::string> names_;  // Each with a comma and a space.
};

class ConstraintItems {
 public:
  ConstraintItems(std::vector<Constraint> constraints, const Schema& schema)
      : constraints_(std::move(constraints)), schema_(schema), written_(schema.size()) {}

  void operator()(std::string& text, std::size_t place) {
    const auto& [never, certain, reason, example, command, outcome] = constraints_[place];
    if (never.empty) {
      text += R"({"never": false)";
    } else if (!never.relations.empty()) {
      text += json_fragment(forbidden_json(never, schema_));
      text.pop_back();
    } else {
      text += R"({"never": {)";
      for (const Condition& condition : never.conditions) text += member_for(condition);
      if (!never.conditions.empty()) text.resize(text.size() - 2);
      text += '}';
    }
    text += certain ? R"(, "certain": true, "reason": )" : R"(, "certain": false, "reason": )";
    append_json_quoted(text, reason);
    if (example) text += R"(, "example": )" + json_fragment(to_json(*example, schema_));
    append_text_member(text, "command", command);
    if (outcome != Outcome()) text += R"(, "outcome": )" + json_fragment(to_json(outcome));
    text += '}';
  }

 private:
  /// `"Wet": [true], `
  const std::string& member_for(const Condition& condition) {
    const auto [entry, is_new] = written_[condition.feature].try_emplace(condition.matching);
    if (is_new) {
      const std::string object = json_fragment(to_json(Conjunction{{condition}}, schema_));
      entry->second = object.substr(1, object.size() - 2) + ", ";
    }
    return entry->second;
  }

  std::vector<Constraint> constraints_;
  const Schema& schema_;
  std::vector<std::map<ValueSet, std::string>> written_;  // By feature.
};

}  // namespace

LongList long_list(std::string_view key, const std::vector<LearnedRule>& rules,
                   const Schema& schema) {
  return {key, rules.size(), RuleItems(rules, schema)};
}

LongList long_list(std::string_view key, std::vector<Constraint> constraints,
                   const Schema& schema) {
  const std::size_t size = constraints.size();
  return {key, size, ConstraintItems(std::move(constraints), schema)};
}

}  // namespace querist
