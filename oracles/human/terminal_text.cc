#include "querist/oracles/human/terminal_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "querist/formats/escape.h"
#include "querist/oracles/human/prompt.h"

namespace querist {
namespace {

constexpr std::size_t kMostGeneralPrinted = 10;

std::string phrase_lines(std::string_view lead, const std::vector<Phrase>& phrases) {
  std::string text;
  for (const Phrase& phrase : phrases) {
    text += fmt::format("  {:>6}  {}\n", text.empty() ? lead : "and",
                        described(phrase.text, phrase.description));
  }
  return text;
}

std::string rule_lines(const Rule& rule, const Wording& wording) {
  return phrase_lines(rule.impossible ? "" : "if", wording.phrases(rule.premise)) +
         phrase_lines(rule.premise.empty() ? "always" : "then", wording.phrases(rule.conclusion));
}

std::string case_lines(const Prompt& prompt, const Wording& wording) {
  const Schema& features = wording.features();
  std::vector<std::string> values;
  std::size_t width = 0;
  for (std::size_t i = 0; i < features.size(); ++i) {
    values.push_back(printable(wording.value_name(i, prompt.values[i])));
    width = std::max(width, values.back().size());
  }
  std::string text;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Value other = prompt.closest ? prompt.closest->values[i] : kUnknownValue;
    const bool differs = other != kUnknownValue && other != prompt.values[i];
    text += fmt::format("  {} {:<{}}  {}\n", differs ? '*' : ' ', values[i], width,
                        described(features[i].name, features[i].description));
  }
  if (prompt.closest) {
    text += fmt::format("  * differs from {}\n", printable(prompt.closest->caption));
  }
  return text;
}

}  // namespace

std::string described(const std::string& name, const std::string& description) {
  return printable(description.empty() ? name : fmt::format("{} ({})", name, description));
}

std::string question_text(const DeskView& view, const Wording& wording) {
  const Prompt prompt = prompt_for(view, wording);
  std::string text = "\n";
  if (view.progress) {
    text += fmt::format("Question {} ({} saved so far)\n", view.progress->asked + 1,
                        view.progress->result.queries.deduced);
  }
  text += printable(prompt.heading);
  if (prompt.kind == Prompt::Kind::kExample) text += ".";
  text += prompt.hint.empty() ? "\n" : " " + prompt.hint + "\n";
  const auto* rule = std::get_if<Rule>(&view.question->subject);
  return text + (rule != nullptr ? rule_lines(*rule, wording) : case_lines(prompt, wording));
}

std::string findings_text(const Progress& progress, const Wording& wording) {
  std::string text;
  if (const auto* rules = std::get_if<RuleFindings>(&progress.result.findings)) {
    for (const LearnedRule& learned : readable_rules(*rules, wording)) {
      text += fmt::format("  {:<9}  {}\n", learned.certain ? "confirmed" : "guessed",
                          printable(wording.sentence(learned.rule)));
    }
    return text.empty() ? "  No rules yet.\n" : text;
  }
  const auto& found = std::get<ConceptFindings>(progress.result.findings);
  text += fmt::format("  S: {}\n",
                      printable(wording.sentence(found.specific.value_or(Conjunction::nothing()))));
  for (const Conjunction& member : std::views::take(found.general, kMostGeneralPrinted)) {
    text += fmt::format("  G: {}\n", printable(wording.sentence(member)));
  }
  if (found.general_truncated || found.general.size() > kMostGeneralPrinted) text += "  G: ...\n";
  if (found.version_space_size.empty()) return text;
  return text + fmt::format("  Concepts that still fit: {}{}\n",
                            found.size_is_estimate ? "about " : "",
                            printable(found.version_space_size));
}

std::string history_text(const std::vector<Answer>& answers, const Wording& wording) {
  std::string text;
  for (const Answer& answer : answers) {
    const Recollection recalled = recollection_of(answer, wording);
    text +=
        fmt::format("  {:>3}  {}: {}{}{}\n", answer.id, printable(recalled.question),
                    recalled.label == Label::kUnknown ? "don't know" : name_of(recalled.label),
                    recalled.example.empty() ? "" : ", because of ", printable(recalled.example));
  }
  return text.empty() ? "  No answers yet.\n" : text;
}

std::string clash_text(const Progress& progress, const Wording& wording) {
  const ClashingFacts& clash = progress.clash;
  std::string text = fmt::format("\nThese answers clash. {}\n{}", clash_explanation(progress),
                                 history_text(clash.answers, wording));
  for (const std::string& line : lines_about(clash.given, clash.given_rules, wording)) {
    text += fmt::format("  given: {}\n", printable(line));
  }
  return text;
}

}  // namespace querist
