#include "querist/formats/assessments.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>

#include "querist/formats/json.h"
#include "querist/formats/spelling.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

std::string repair_phrase(const Repair& repair, const Schema& schema) {
  std::vector<Condition> added;
  std::vector<Condition> dropped;
  std::vector<Condition> set;
  for (const auto& [feature, value] : repair) {
    if (schema[feature].kind == FeatureKind::kBoolean) {
      (value == 1 ? added : dropped).push_back({feature, ValueSet::between(1, 1)});
    } else {
      set.push_back({feature, ValueSet::between(value, value)});
    }
  }
  std::vector<std::string> steps;
  if (!added.empty()) steps.push_back("add " + phrase_of(added, schema, "and"));
  if (!dropped.empty()) steps.push_back("drop " + phrase_of(dropped, schema, "and"));
  if (!set.empty()) steps.push_back("set " + phrase_of(set, schema, "and"));
  return joined(steps, " and ");
}

std::vector<std::string> repair_phrases(const Repairs& repairs, const Schema& schema) {
  std::vector<std::string> phrases;
  for (const Repair& repair : repairs.smallest) phrases.push_back(repair_phrase(repair, schema));
  if (repairs.has_more) phrases.emplace_back("... (--repairs N lists more)");
  return phrases;
}

std::string forced_phrase(const Conjunction& forced, const Schema& schema) {
  std::vector<std::string> parts;
  for (const Condition& each : forced.conditions) {
    constexpr std::size_t kLongest = 400;
    const std::string text = to_text(each, schema);
    const bool is_flag = schema[each.feature].kind == FeatureKind::kBoolean;
    parts.push_back(is_flag || text.size() > kLongest ? brief_phrase_of(each, schema) : text);
  }
  return parts.empty() ? "nothing" : joined(parts, ", ");
}

std::string verdict_word(const CheckedInstance& checked) {
  const Assessment& found = checked.assessment;
  if (!found.is_valid) return checked.instance.is_complete() ? "invalid" : "cannot be completed";
  if (checked.order_in_doubt) return "cannot tell";
  if (!found.completion) return "valid";
  return found.is_valid_anyhow ? "valid, whatever the open values are" : "can be completed";
}

bool is_contradicted(const CheckedInstance& checked) {
  return std::ranges::any_of(checked.answers, [&](const Answer& answer) {
    return answer.example->label == label_of(!checked.assessment.is_valid);
  });
}

/// "answered", "proved" or "inferred".
std::string_view basis_of(const CheckedInstance& checked) {
  std::ptrdiff_t lead = 0;
  for (const Answer& answer : checked.answers) {
    if (answer.example->label == Label::kUnknown) continue;
    lead += answer.example->label == label_of(checked.assessment.is_valid) ? 1 : -1;
  }
  if (lead > 0) return "answered";
  return checked.is_proved && lead == 0 ? "proved" : "inferred";
}

std::string basis_sentence(const CheckedInstance& checked) {
  const std::string_view basis = basis_of(checked);
  if (basis == "answered") return "This was answered: the case itself was tried.";
  if (basis == "proved") return "This is proved: it follows from rules that are certain.";
  return "This is inferred from rules that were tested, but not proved.";
}

std::string answer_phrase(const Answer& answer) {
  const Example& example = *answer.example;
  const std::string_view said =
      example.label == Label::kUnknown ? "\"cannot tell\"" : name_of(example.label);
  return fmt::format("{} (answer {}{}{})", said, answer.id, example.note.empty() ? "" : ": ",
                     example.note);
}

void add_doubts(const CheckedInstance& checked, const Schema& schema,
                std::vector<std::string>& lines) {
  if (const auto& pair = checked.order_in_doubt) {
    lines.push_back(fmt::format(
        "The order of options matters to this program. The rules are for {} before {}{}.",
        schema[pair->second].name, schema[pair->first].name,
        checked.assessment.is_valid ? ", and in the order of the features this is valid" : ""));
  } else if (checked.is_reordered) {
    lines.emplace_back(
        "The order of options matters to this program, and this order was not tried.");
  }
  if (checked.unlisted.empty()) return;
  std::string hint = did_you_mean(checked.unlisted.front(), feature_names(schema));
  if (!hint.ends_with('?') || checked.unlisted.size() > 1) hint = ".";
  lines.push_back("Never listed, and so not judged: " + joined(checked.unlisted, " ") + hint);
}

void add_open_values(const CheckedInstance& checked, const Schema& schema,
                     std::vector<std::string>& lines) {
  constexpr std::size_t kNamed = 12;
  const Assessment& found = checked.assessment;
  std::vector<std::string> open;
  std::vector<Condition> filled;
  for (const std::size_t feature : checked.instance.unknown_features()) {
    open.push_back(quoted_name(schema[feature].name));
    const Value value = found.completion ? (*found.completion)[feature] : 0;
    if (value != 0 || schema[feature].kind != FeatureKind::kBoolean) {
      filled.push_back({feature, ValueSet::between(value, value)});
    }
  }
  if (!open.empty()) lines.push_back("Open: " + first_few(open, kNamed));
  if (!found.completion || found.is_valid_anyhow) return;
  lines.push_back("Forced: " + forced_phrase(found.forced, schema));
  lines.push_back("For example: " +
                  (filled.empty() ? "as it is" : "with " + phrase_of(filled, schema, "")));
}

}  // namespace

std::string assessment_text(const CheckedInstance& checked, const ConstraintsFile& rules) {
  constexpr std::size_t kWidth = 100;
  const Assessment& found = checked.assessment;
  std::vector<std::string> lines = {verdict_word(checked)};
  add_open_values(checked, rules.schema, lines);
  if (!found.is_valid) {
    lines.emplace_back(found.are_broken_only_together ? "Every way to fill it in breaks one of:"
                                                      : "It breaks:");
  }
  for (const std::size_t place : found.broken) {
    const Constraint& constraint = rules.constraints[place];
    lines.push_back("  " + phrase_of(constraint.never, rules.schema));
    if (!constraint.reason.empty()) lines.push_back("    " + constraint.reason);
  }
  const std::vector<std::string> repairs = repair_phrases(found.repairs, rules.schema);
  if (const std::string all = "To repair it: " + joined(repairs, ", or "); all.size() > kWidth) {
    lines.emplace_back("To repair it, do one of these:");
    for (const std::string& repair : repairs) lines.push_back("  " + repair);
  } else if (!repairs.empty()) {
    lines.push_back(all);
  }
  add_doubts(checked, rules.schema, lines);
  if (checked.is_learned) lines.push_back(basis_sentence(checked));
  for (const Answer& answer : checked.answers) {
    lines.push_back("On this very instance the oracle said " + answer_phrase(answer) + ".");
  }
  if (is_contradicted(checked)) lines.emplace_back("So the rules and the oracle disagree here.");
  std::string text;
  for (const std::string& line : lines) text += printable(line) + '\n';
  return text;
}

std::string assessment_line(const CheckedInstance& checked, const ConstraintsFile& rules) {
  const Assessment& found = checked.assessment;
  std::vector<std::string> details;
  for (const std::size_t place : found.broken) {
    const Constraint& constraint = rules.constraints[place];
    details.push_back(phrase_of(constraint.never, rules.schema));
    if (!constraint.reason.empty()) details.back() += " (" + constraint.reason + ")";
  }
  if (!found.forced.conditions.empty()) {
    details.push_back("forced: " + forced_phrase(found.forced, rules.schema));
  }
  if (!found.repairs.smallest.empty()) {
    details.push_back("to repair it: " +
                      joined(repair_phrases(found.repairs, rules.schema), ", or "));
  }
  for (const Answer& answer : checked.answers) {
    details.push_back("the oracle said " + answer_phrase(answer));
  }
  return printable(verdict_word(checked) + (details.empty() ? "" : ": " + joined(details, "; ")) +
                   (checked.is_learned ? fmt::format(" [{}]", basis_of(checked)) : ""));
}

boost::json::object assessment_json(const CheckedInstance& checked, const ConstraintsFile& rules) {
  const Assessment& found = checked.assessment;
  const Schema& schema = rules.schema;
  boost::json::object json{{"valid", found.is_valid && !checked.order_in_doubt},
                           {"complete", checked.instance.is_complete()}};
  json["basis"] = basis_of(checked);
  json["unlisted"] = boost::json::array(checked.unlisted.begin(), checked.unlisted.end());
  if (const auto& pair = checked.order_in_doubt) {
    json["order_in_doubt"] =
        boost::json::array{schema[pair->first].name, schema[pair->second].name};
  }
  json["instance"] = to_json(checked.instance, schema);
  boost::json::array& broken = json["broken"].emplace_array();
  for (const std::size_t i : found.broken) broken.push_back(to_json(rules.constraints[i], schema));
  boost::json::array& repairs = json["repairs"].emplace_array();
  for (const Repair& repair : found.repairs.smallest) {
    boost::json::object changes;
    for (const auto& [feature, value] : repair) {
      changes[schema[feature].name] = to_json(value, schema[feature]);
    }
    repairs.push_back(std::move(changes));
  }
  json["more_repairs"] = found.repairs.has_more;
  if (found.completion) {
    json["forced"] = to_json(found.forced, schema);
    json["completion"] = to_json(*found.completion, schema);
  }
  boost::json::array& answers = json["answers"].emplace_array();
  for (const Answer& answer : checked.answers) {
    answers.push_back({{"id", answer.id},
                       {"label", name_of(answer.example->label)},
                       {"note", answer.example->note}});
  }
  return json;
}

}  // namespace querist
