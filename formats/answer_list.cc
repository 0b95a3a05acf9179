#include "querist/formats/answer_list.h"

#include <fmt/core.h>

#include <array>
#include <boost/json/value.hpp>
#include <ctime>

#include "querist/formats/escape.h"
#include "querist/formats/json.h"
#include "querist/formats/tables/csv_writer.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

std::string utc_time(std::int64_t time_ms) {
  const std::time_t seconds = time_ms / 1000;
  std::tm parts{};
  std::array<char, 64> text{};
  if (gmtime_r(&seconds, &parts) == nullptr) return "";
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

std::string named_instance(const Example& example, const Schema& schema) {
  return (example.name.empty() ? "" : example.name + " ") + to_text(example.instance, schema);
}

}  // namespace

std::string answers_csv(std::span<const Answer> answers, const Schema& schema) {
  std::string text = tables::header_row(
      {"name"}, schema,
      {"label", "answer", "kind", "verdict", "rule", "note", "source", "time", "retracted"});
  for (const Answer& answer : answers) {
    const Example example = answer.example.value_or(Example());
    const bool is_membership = answer.kind == QuestionKind::kMembership;
    text += tables::instance_row(
        {example.name}, answer.example ? &example.instance : nullptr, schema,
        {tables::label_cell(answer.is_retracted ? Label::kUnknown : example.label),
         std::to_string(answer.id), std::string(name_of(answer.kind)),
         std::string(is_membership ? name_of(example.label) : name_of(answer.verdict)),
         answer.rule ? to_text(*answer.rule, schema) : "", example.note, answer.source,
         utc_time(answer.time_ms), answer.is_retracted ? "yes" : "no"});
  }
  return text;
}

std::string answers_json_lines(std::span<const Answer> answers, const Schema& schema) {
  std::string text;
  for (const Answer& answer : answers) text += json_line(to_json(answer, schema));
  return text;
}

std::string answers_text(std::span<const Answer> answers, const Schema& schema) {
  const std::size_t width = answers.empty() ? 0 : std::to_string(answers.back().id).size();
  std::string text;
  for (const Answer& answer : answers) {
    text += fmt::format("{:{}}  {}{}\n", answer.id, width,
                        answer.is_retracted ? "(retracted) " : "", answer_text(answer, schema));
  }
  return text;
}

std::string answer_text(const Answer& answer, const Schema& schema) {
  std::string text = std::string(name_of(answer.kind)) + ' ';
  if (answer.kind == QuestionKind::kMembership && answer.example) {
    text += fmt::format("{}: {}", named_instance(*answer.example, schema),
                        name_of(answer.example->label));
  } else {
    text += answer.rule ? to_text(*answer.rule, schema)
                        : fmt::format("of a hypothesis of size {}", answer.hypothesis_size);
    text += fmt::format(": {}", name_of(answer.verdict));
    if (answer.example) {
      text += fmt::format(" by the {} {}",
                          answer.example->label == Label::kNegative ? "negative" : "positive",
                          named_instance(*answer.example, schema));
    }
  }
  if (answer.example && !answer.example->note.empty()) text += "  # " + answer.example->note;
  return printable(text);
}

}  // namespace querist
