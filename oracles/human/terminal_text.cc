#include "querist/oracles/human/terminal_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "querist/logic/form.h"
#include "querist/oracles/human/ending.h"
#include "querist/oracles/human/prompt.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

constexpr std::size_t kMostGeneralPrinted = 10;
constexpr std::size_t kMostRowsPrinted = 200;

std::string phrase_lines(std::string_view lead, const std::vector<Phrase>& phrases,
                         std::string_view joint) {
  std::string text;
  for (const Phrase& phrase : phrases) {
    text += fmt::format("  {:>6}  {}\n", text.empty() ? lead : joint,
                        described(phrase.text, phrase.description));
  }
  return text;
}

std::string rule_lines(const RuleWords& rule, Prompt::Kind kind) {
  const std::string_view ban = kind == Prompt::Kind::kConstraint ? "never" : "";
  return phrase_lines(rule.conclusion.empty() ? ban : "if", rule.premise, "and") +
         phrase_lines(rule.premise.empty() ? "always" : "then", rule.conclusion,
                      rule.is_choice ? "or" : "and");
}

std::string case_lines(const Prompt& prompt, const Wording& wording) {
  const Schema& features = wording.features();
  std::vector<std::string> values;
  std::size_t width = 0;
  const auto is_free = [&](std::size_t i) {
    return prompt.kind != Prompt::Kind::kCase && prompt.values[i] == kUnknownValue;
  };
  for (std::size_t i = 0; i < features.size(); ++i) {
    const bool has_span = i < prompt.spans.size() && !prompt.spans[i].empty();
    values.push_back(
        printable(has_span ? prompt.spans[i] : wording.value_name(i, prompt.values[i])));
    if (!is_free(i)) width = std::max(width, values.back().size());
  }
  std::string text;
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (is_free(i)) continue;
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
    std::vector<std::string> remarks{outlook_of(*view.progress)};
    if (const std::uint64_t skipped = view.progress->result.queries.deduced; skipped > 0)
      remarks.push_back(fmt::format("your answers have settled {} more", skipped));
    std::erase(remarks, "");
    text += fmt::format("Question {}{}\n", view.progress->asked + 1,
                        remarks.empty() ? "" : fmt::format(" ({})", fmt::join(remarks, "; ")));
  }
  text += printable(prompt.heading);
  if (prompt.kind == Prompt::Kind::kExample) text += ".";
  text += prompt.hint.empty() ? "\n" : " " + prompt.hint + "\n";
  const bool has_values = prompt.values.size() > 0;
  return text + (has_values ? case_lines(prompt, wording) : rule_lines(prompt.rule, prompt.kind));
}

std::string findings_text(const Progress& progress, const Wording& wording) {
  std::string text;
  if (form_of(progress.result) != Form::kConcept) {
    std::size_t number = 0;
    for (const ReadableRule& rule : readable_rules(progress, wording)) {
      text += fmt::format("  {:>3}  {:>11}  {}\n", ++number, name_of(rule.standing),
                          printable(rule.words.sentence()));
    }
    return text.empty() ? "  No rules yet.\n" : text;
  }
  const ConceptFindings& found = *findings_if<ConceptFindings>(progress.result);
  if (const std::string remark = concept_remark(found); !remark.empty())
    return "  " + remark + "\n";
  text += fmt::format("  The narrowest that fits (S): {}\n",
                      printable(wording.sentence(found.specific.value_or(Conjunction::nothing()))));
  for (const Conjunction& member : std::views::take(found.general, kMostGeneralPrinted)) {
    text += fmt::format("  The widest that fit (G): {}\n", printable(wording.sentence(member)));
  }
  if (found.general_truncated || found.general.size() > kMostGeneralPrinted) text += "  and more\n";
  if (found.version_space_size.empty()) return text;
  return text + fmt::format("  Concepts that still fit: {}{}\n",
                            found.size_is_estimate ? "about " : "",
                            printable(found.version_space_size));
}

std::string history_text(const std::vector<Answer>& answers, const Progress& progress,
                         const Wording& wording) {
  std::string text;
  const bool names_givers = has_other_givers(progress);
  for (const Answer& answer : answers) {
    text += fmt::format("  {:>3}  {}\n", answer.id,
                        printable(line_about(answer, wording, names_givers)));
  }
  return text.empty() ? "  No answers yet.\n" : text;
}

std::string review_text(const Progress& progress, const Wording& wording) {
  std::string text = "\n" + ending_text(progress, wording);
  if (!progress.pool.rows.empty()) text += "\nThe inferred labels:\n";
  for (const Label label : {Label::kPositive, Label::kNegative}) {
    std::size_t count = 0;
    for (std::size_t place = 0; place < progress.pool.rows.size(); ++place) {
      const Example& row = progress.pool.rows[place];
      if (row.label != label || row.note != kRowIsInferred || ++count > kMostRowsPrinted) continue;
      text += fmt::format("  {:>3}  {:<3}  {} ({})\n", place + 1, name_of(label),
                          printable(row.name), printable(wording.summary(row.instance)));
    }
    if (count > kMostRowsPrinted) {
      text += fmt::format("  and {} more with {}\n", count - kMostRowsPrinted, name_of(label));
    }
  }
  return text + "\nYou can still change your answers.\n";
}

std::string clash_text(const Progress& progress, const Wording& wording) {
  if (const std::optional<Conjunction>& rule = progress.clash.rule) {
    std::string text = fmt::format("\n{}\n{}{}\n", printable(clash_heading(progress)),
                                   rule_lines(wording.forbidding(*rule), Prompt::Kind::kConstraint),
                                   clash_explanation(progress));
    for (const bool is_against : {true, false}) {
      text += fmt::format("{}\n{}", printable(side_heading(progress.clash, is_against)),
                          history_text(side_of(progress.clash, is_against), progress, wording));
    }
    return text;
  }
  std::string text =
      fmt::format("\n{}. {}\n{}", printable(clash_heading(progress)), clash_explanation(progress),
                  history_text(progress.clash.answers, progress, wording));
  for (const std::string& line : lines_about(progress.clash, wording)) {
    text += fmt::format("  given: {}\n", printable(line));
  }
  return text;
}

}  // namespace querist
