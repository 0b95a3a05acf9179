#include "querist/formats/answer_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/json/value.hpp>
#include <ctime>

#include "querist/formats/json.h"
#include "querist/formats/tables/csv_writer.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

std::string utc_time(std::int64_t time_ms) {
  const std::time_t seconds = time_ms / 1000;
  std::tm parts{};
  std::array<char, 64> text{};
  if (gmtime_r(&seconds, &parts) == nullptr) return "";
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

std::string named_instance(const Example& example, const DeclaredView& view) {
  return (example.name.empty() ? "" : example.name + " ") + view.text(example.instance);
}

std::string constraint_asked_in(const Answer& answer, const DeclaredView& view) {
  if (answer.put_as == PutAs::kEach) {
    return "each of: " + combination_text(*answer.combination, view.features());
  }
  return answer.combination ? constraint_text(*answer.combination, view.features()) : "";
}

/// The declared features that are no attributes.
std::vector<std::size_t> scaled_features(const DeclaredView& view) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; view.is_scaled() && i < view.features().size(); ++i) {
    if (view.features()[i].kind != FeatureKind::kBoolean) places.push_back(i);
  }
  return places;
}

std::string answers_header(const DeclaredView& view, bool has_givers) {
  const auto unlike_a_feature = [&](std::string name) {
    while (find_feature(view.features(), name)) name += '_';
    return name;
  };
  std::vector<std::string> last;
  for (const char* name :
       {"label", "answer", "kind", "verdict", "rule", "note", "source", "time", "retracted"}) {
    last.push_back(unlike_a_feature(name));
  }
  for (const std::size_t place : scaled_features(view)) last.push_back(view.features()[place].name);
  if (has_givers) last.push_back(unlike_a_feature("giver"));
  return tables::header_row({unlike_a_feature("name")}, view.schema(), last);
}

}  // namespace

std::string answers_csv(std::span<const Answer> answers, const DeclaredView& view) {
  const Schema& schema = view.schema();
  const std::vector<std::size_t> scaled = scaled_features(view);
  const bool has_givers =
      std::ranges::any_of(answers, [](const Answer& answer) { return !answer.giver.empty(); });
  std::string text = answers_header(view, has_givers);
  for (const Answer& answer : answers) {
    const Example example = answer.example.value_or(Example());
    const bool is_membership = answer.kind == QuestionKind::kMembership;
    std::vector<std::string> last = {
        tables::label_cell(answer.is_retracted ? Label::kUnknown : example.label),
        std::to_string(answer.id),
        std::string(name_of(answer.kind)),
        std::string(is_membership ? name_of(example.label) : name_of(answer.verdict)),
        answer.rule ? to_text(*answer.rule, schema) : constraint_asked_in(answer, view),
        example.note,
        answer.source,
        utc_time(answer.time_ms),
        answer.is_retracted ? "yes" : "no"};
    const auto values =
        answer.example && view.is_scaled() ? view.values(example.instance) : std::nullopt;
    for (const std::size_t place : scaled) {
      const Value value = values ? (*values)[place] : kUnknownValue;
      last.push_back(answer.example ? tables::value_cell(value, view.features()[place]) : "");
    }
    if (has_givers) last.push_back(answer.giver);
    text += tables::instance_row({example.name}, answer.example ? &example.instance : nullptr,
                                 schema, last);
  }
  return text;
}

std::string answers_json_lines(std::span<const Answer> answers, const DeclaredView& view) {
  std::string text;
  for (const Answer& answer : answers) {
    boost::json::value json = to_json(answer, view.schema(), view.features());
    if (answer.example && view.is_scaled()) {
      const auto values = view.values(answer.example->instance);
      json.at("example").as_object()["declared"] =
          values ? to_json(*values, view.features()) : nullptr;
    }
    text += json_line(json);
  }
  return text;
}

std::string answers_text(std::span<const Answer> answers, const DeclaredView& view) {
  const std::size_t width = answers.empty() ? 0 : std::to_string(answers.back().id).size();
  std::string text;
  for (const Answer& answer : answers) {
    text += fmt::format("{:{}}  {}{}\n", answer.id, width,
                        answer.is_retracted ? "(retracted) " : "", answer_text(answer, view));
  }
  return text;
}

std::string answer_text(const Answer& answer, const DeclaredView& view) {
  std::string text = std::string(name_of(answer.kind)) + ' ';
  if (answer.kind == QuestionKind::kMembership && answer.example) {
    text += fmt::format("{}: {}", named_instance(*answer.example, view),
                        name_of(answer.example->label));
  } else if (answer.combination) {
    if (answer.put_as == PutAs::kEach) text += "for each of ";
    text += fmt::format("{}: {}", combination_text(*answer.combination, view.features()),
                        name_of(label_of_combination(answer.verdict)));
  } else {
    text += answer.rule ? view.text(*answer.rule)
                        : fmt::format("of a hypothesis of size {}", answer.hypothesis_size);
    text += fmt::format(": {}", name_of(answer.verdict));
    if (answer.example) {
      text += fmt::format(" by the {} {}",
                          answer.example->label == Label::kNegative ? "negative" : "positive",
                          named_instance(*answer.example, view));
    }
  }
  if (!answer.giver.empty()) text += fmt::format(" ({})", answer.giver);
  if (answer.example && !answer.example->note.empty()) text += "  # " + answer.example->note;
  return printable(text);
}

}  // namespace querist
