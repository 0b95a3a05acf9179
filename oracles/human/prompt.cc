#include "querist/oracles/human/prompt.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

std::size_t distance_between(const Instance& a, const Instance& b) {
  std::size_t differences = 0;
  for (std::size_t i = 0; i < a.size(); ++i) differences += a[i] != b[i] ? 1 : 0;
  return differences;
}

/// Among equally close ones a named example wins, and then the latest.
std::optional<Neighbour> closest_to(const Instance& written, const std::vector<Example>& examples,
                                    const Wording& wording) {
  std::optional<Neighbour> closest;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const Example& example : examples) {
    if (example.label == Label::kUnknown) continue;
    const std::optional<Instance> values = wording.as_written(example.instance);
    if (!values || *values == written) continue;
    const std::size_t rank =
        (2 * distance_between(written, *values)) + (example.name.empty() ? 1 : 0);
    if (rank > least) continue;
    least = rank;
    closest = {*values, example.name.empty()
                            ? fmt::format("an earlier {}", name_of(example.label))
                            : fmt::format("“{}” (a {})", example.name, name_of(example.label))};
  }
  return closest;
}

bool learns_rules(const Progress& progress) { return form_of(progress.result) != Form::kConcept; }

Prompt case_prompt(const Instance& instance, const DeskView& view, const Wording& wording) {
  const std::string& name = wording.concept_name();
  Prompt prompt{.kind = Prompt::Kind::kCase, .yes = "Yes", .no = "No"};
  const std::string row = view.progress ? view.progress->pool.asked_row : "";
  const std::string it = row.empty() ? "this" : fmt::format("“{}”", row);
  const std::string the_case = row.empty() ? "this case" : it;
  if (view.progress && learns_rules(*view.progress) && row.empty()) {
    prompt.heading = name.empty() ? fmt::format("Is {} possible?", the_case)
                                  : fmt::format("Could {} be {}?", it, name);
    prompt.hint = "Say yes if there is one with exactly these features.";
  } else {
    prompt.heading = name.empty() ? fmt::format("Does {} belong to the concept?", the_case)
                                  : fmt::format("Is {} {}?", it, name);
  }
  prompt.values = *wording.as_written(instance);
  if (view.progress) prompt.closest = closest_to(prompt.values, view.progress->examples, wording);
  return prompt;
}

Prompt rule_prompt(const Rule& rule, const std::string& name) {
  if (rule.impossible && rule.premise.empty()) {
    return {.kind = Prompt::Kind::kExample,
            .heading = name.empty() ? "Describe one example"
                                    : fmt::format("Describe one example of {}", name),
            .hint = "Any one that you know well will do.",
            .yes = "There is none",
            .no = "Describe one"};
  }
  if (rule.impossible) {
    return {.kind = Prompt::Kind::kRule,
            .heading = name.empty() ? "Is this impossible?"
                                    : fmt::format("Is this impossible for {}?", name),
            .yes = "Yes, impossible",
            .no = "No, I know one"};
  }
  return {.kind = Prompt::Kind::kRule,
          .heading = name.empty() ? "Is this always true?"
                                  : fmt::format("Is this always true of {}?", name),
          .yes = "Yes, always",
          .no = "No, not always"};
}

Prompt range_prompt(const Conjunction& box, const Wording& wording) {
  Prompt prompt{.kind = Prompt::Kind::kRange, .yes = "Yes, every one", .no = "No, not all"};
  std::vector<Value> values(wording.features().size(), kUnknownValue);
  prompt.spans.resize(values.size());
  std::size_t ranges = 0;
  for (const Condition& each : box.conditions) {
    values[each.feature] = each.matching.min();
    if (each.matching.count() == 1) continue;
    prompt.spans[each.feature] = "each of " + wording.span_of(each);
    ++ranges;
  }
  prompt.values = Instance(std::move(values));
  prompt.heading = box.conditions.size() == 1 ? "Is every value shown possible?"
                                              : "Can these go together, for every value shown?";
  prompt.hint = ranges > 1 ? "Say no if even one mix of them is ruled out."
                           : "Say no if even one is ruled out.";
  if (box.conditions.size() < prompt.spans.size())
    prompt.hint += " The other features may be whatever suits.";
  return prompt;
}

Prompt combination_prompt(const Conjunction& combination, PutAs put_as, const Wording& wording) {
  const std::string& name = wording.concept_name();
  if (reads_as_a_rule(combination, put_as)) {
    return {.kind = Prompt::Kind::kConstraint,
            .heading = "Is this rule right?",
            .hint = "Say no if it has even one exception.",
            .yes = "Yes, always",
            .no = "No, not always",
            .rule = wording.forbidding(combination)};
  }
  if (!has_single_values(combination)) return range_prompt(combination, wording);
  std::vector<Value> values(wording.features().size(), kUnknownValue);
  for (const auto& [feature, allowed] : combination.conditions) values[feature] = allowed.min();
  const std::string question =
      combination.conditions.size() > 1 ? "Can these go together" : "Is this possible";
  return {
      .kind = Prompt::Kind::kCombination,
      .heading = question + (name.empty() ? "?" : fmt::format(" in {}?", name)),
      .hint = combination.conditions.size() == values.size()
                  ? "Say no if that breaks a rule."
                  : "Say yes if it can happen at all. The other features may be whatever suits.",
      .yes = "Yes",
      .no = "No, never",
      .values = Instance(std::move(values))};
}

Recollection recollection_of_combination(const Answer& answer, const Wording& wording) {
  const Conjunction& combination = *answer.combination;
  const Label label = as_shown(combination, answer.put_as, label_of_combination(answer.verdict));
  if (answer.source == kStatementSource) {
    return {"Stated: " + wording.forbidding(combination).sentence(), label};
  }
  if (reads_as_a_rule(combination, answer.put_as)) {
    return {wording.forbidding(combination).sentence(), label, "", true};
  }
  std::string question = combination.conditions.size() > 1 ? " together?" : " at all?";
  if (!has_single_values(combination)) question = "?";
  return {wording.each_of(combination) + question, label, "", true};
}

std::string rule_asked_in(const Answer& answer, const Wording& wording) {
  if (answer.rule) return wording.sentence(*answer.rule);
  if (answer.kind != QuestionKind::kImplication || answer.constraints() == nullptr)
    return "All the rules at once";
  std::vector<std::string> parts;
  for (const Conjunction& never : answer.constraints()->forbidden) {
    parts.push_back(wording.forbidding(never).sentence());
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::set<std::string> givers_of(const std::vector<Answer>& answers) {
  std::set<std::string> givers;
  for (const Answer& answer : answers) {
    if (!answer.giver.empty()) givers.insert(answer.giver);
  }
  return givers;
}

std::string label_words(Label label) {
  return std::string(label == Label::kUnknown ? "don't know" : name_of(label));
}

std::string example_words(const Example& example, const Wording& wording) {
  const std::string summary = wording.summary(example.instance);
  return example.name.empty() ? summary : fmt::format("{} ({})", example.name, summary);
}

}  // namespace

Prompt prompt_for(const DeskView& view, const Wording& wording) {
  if (const auto* instance = std::get_if<Instance>(&view.question->subject)) {
    return case_prompt(*instance, view, wording);
  }
  if (const auto* combination = std::get_if<Conjunction>(&view.question->subject)) {
    return combination_prompt(*combination, view.question->put_as, wording);
  }
  const Rule& rule = std::get<Rule>(view.question->subject);
  Prompt prompt = rule_prompt(rule, wording.concept_name());
  prompt.rule = wording.words(rule);
  if (prompt.kind == Prompt::Kind::kExample && view.progress && !view.progress->pool.rows.empty()) {
    prompt.hint = "Pick a row of your table that you know to be one, or describe any other.";
  }
  return prompt;
}

std::string outlook_of(const Progress& progress) {
  if (progress.is_check) return "a check";
  if (progress.pool.size > 0) {
    return fmt::format("{} of {} open", progress.pool.open, counted(progress.pool.size, "row"));
  }
  if (!progress.questions_left) return "";
  // The estimate is rough, and should look it.
  const std::uint64_t left = std::max<std::uint64_t>(*progress.questions_left, 1);
  return fmt::format("about {} left", counted(left < 10 ? left : (left + 2) / 5 * 5, "question"));
}

Recollection recollection_of(const Answer& answer, const Wording& wording) {
  if (answer.combination) return recollection_of_combination(answer, wording);
  if (answer.kind != QuestionKind::kImplication && answer.example) {
    // Over Boolean features the words list what is true, and leave the rest unsaid.
    const bool is_list = is_boolean(wording.features()) && answer.example->name.empty() &&
                         !answer.example->instance.true_attributes().empty();
    return {fmt::format("A case{} {}", is_list ? " with just" : ":",
                        example_words(*answer.example, wording)),
            answer.example->label, "", answer.kind == QuestionKind::kMembership};
  }
  const std::string question = rule_asked_in(answer, wording);
  if (!answer.example) {
    return {question, answer.verdict == Verdict::kUnknown ? Label::kUnknown : Label::kPositive};
  }
  const std::string example = example_words(*answer.example, wording);
  if (question == RuleWords{}.sentence()) {
    return {"Your example: " + example, Label::kPositive};
  }
  return {question, Label::kNegative, example};
}

std::string line_about(const Answer& answer, const Wording& wording, bool names_the_giver) {
  const Recollection recalled = recollection_of(answer, wording);
  return fmt::format(
      "{}{}{} {}{}{}", names_the_giver && !answer.giver.empty() ? answer.giver + ": " : "",
      recalled.question, recalled.question.ends_with('?') ? "" : ":", label_words(recalled.label),
      recalled.example.empty() ? "" : ", because of ", recalled.example);
}

std::string answers_in_words_csv(const std::vector<Answer>& answers, const Wording& wording) {
  std::string text = csv_row({"Number", "Question", "Answer", "Because of", "Answered by"});
  for (const Answer& answer : answers) {
    const Recollection recalled = recollection_of(answer, wording);
    text += csv_row({std::to_string(answer.id), recalled.question, label_words(recalled.label),
                     recalled.example, answer.giver});
  }
  return text;
}

std::vector<std::string> lines_about(const ClashingFacts& clash, const Wording& wording) {
  std::vector<std::string> lines;
  for (const Example& example : clash.given) {
    lines.push_back(fmt::format("{}: {}", example_words(example, wording), name_of(example.label)));
  }
  for (const Rule& rule : clash.given_rules) lines.push_back(wording.sentence(rule));
  for (const Conjunction& never : clash.given_constraints.forbidden) {
    lines.push_back(wording.forbidding(never).sentence());
  }
  return lines;
}

bool has_other_givers(const Progress& progress) {
  const std::set<std::string> givers = givers_of(progress.history);
  return givers.size() > givers.count(progress.giver);
}

std::string clash_heading(const Progress& progress) {
  const std::set<std::string> givers = givers_of(progress.clash.answers);
  const bool has_rule = progress.clash.rule.has_value();
  if (givers.size() < 2)
    return has_rule ? "Your answers clash. Is this rule right?" : "These answers clash";
  return fmt::format("{} disagree{}", fmt::join(givers, " and "),
                     has_rule ? ". Is this rule right?" : "");
}

std::vector<Answer> side_of(const ClashingFacts& clash, bool is_against) {
  std::vector<Answer> side = clash.answers;
  std::erase_if(side, [&](const Answer& answer) { return says_possible(answer) != is_against; });
  return side;
}

std::string side_heading(const ClashingFacts& clash, bool is_against) {
  std::string side = is_against ? "Against the rule" : "For the rule";
  if (givers_of(clash.answers).size() < 2) return side;
  return fmt::format("{}: {}", side, fmt::join(givers_of(side_of(clash, is_against)), " and "));
}

std::string clash_explanation(const Progress& progress) {
  if (progress.clash.rule) {
    return "Some answers are for it and some against. Those that you overrule are taken back, and "
           "an undo restores them.";
  }
  if (givers_of(progress.clash.answers).size() > 1) {
    return "These cannot all be right. To settle it, take back or change the one that is wrong.";
  }
  if (!learns_rules(progress)) {
    return "No one list of conditions fits all of these. One may be a slip. If each is right, the "
           "concept is of another form, and the result will say so.";
  }
  const ClashingFacts& clash = progress.clash;
  if (clash.answers.size() + clash.given.size() > 2 && clash.given_rules.empty() &&
      std::ranges::all_of(clash.answers,
                          [](const Answer& each) { return each.example.has_value(); })) {
    return "Rules that allow some cases also allow what those have in common, but here that got a "
           "no. One answer may be a slip. If each is right, keep them: the rules are still "
           "learned, and the result shows where they fall short.";
  }
  return "They cannot all be right, so one may be a slip. If you keep them all, the run ends.";
}

}  // namespace querist
