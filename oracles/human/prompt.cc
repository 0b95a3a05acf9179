#include "querist/oracles/human/prompt.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "querist/logic/basis/canonical_basis.h"
#include "querist/logic/horn/closure_index.h"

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

bool learns_rules(const Progress& progress) {
  return std::holds_alternative<RuleFindings>(progress.result.findings);
}

Prompt case_prompt(const Instance& instance, const DeskView& view, const Wording& wording) {
  const std::string& name = wording.concept_name();
  Prompt prompt{.kind = Prompt::Kind::kCase, .yes = "Yes", .no = "No"};
  if (view.progress && learns_rules(*view.progress)) {
    prompt.heading =
        name.empty() ? "Is this case possible?" : fmt::format("Could this be {}?", name);
    prompt.hint = "Say yes if there is one with exactly these features.";
  } else {
    prompt.heading =
        name.empty() ? "Does this case belong to the concept?" : fmt::format("Is this {}?", name);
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

std::string example_words(const Example& example, const Wording& wording) {
  const std::string summary = wording.summary(example.instance);
  return example.name.empty() ? summary : fmt::format("{} ({})", example.name, summary);
}

}  // namespace

Prompt prompt_for(const DeskView& view, const Wording& wording) {
  if (const auto* instance = std::get_if<Instance>(&view.question->subject)) {
    return case_prompt(*instance, view, wording);
  }
  return rule_prompt(std::get<Rule>(view.question->subject), wording.concept_name());
}

Recollection recollection_of(const Answer& answer, const Wording& wording) {
  if (!answer.rule && answer.example) {
    // Over Boolean features the words list what is true, and leave the rest unsaid.
    const bool is_list = is_boolean(wording.features()) && answer.example->name.empty() &&
                         !answer.example->instance.true_attributes().empty();
    return {fmt::format("A case{} {}", is_list ? " with just" : ":",
                        example_words(*answer.example, wording)),
            answer.example->label};
  }
  const std::string question = answer.rule ? wording.sentence(*answer.rule) : "A whole hypothesis";
  if (!answer.example) {
    return {question, answer.verdict == Verdict::kUnknown ? Label::kUnknown : Label::kPositive};
  }
  const std::string example = example_words(*answer.example, wording);
  if (answer.rule->impossible && answer.rule->premise.empty()) {
    return {"Your example: " + example, Label::kPositive};
  }
  return {question, Label::kNegative, example};
}

std::vector<std::string> lines_about(const std::vector<Example>& examples, const HornTheory& rules,
                                     const Wording& wording) {
  std::vector<std::string> lines;
  for (const Example& example : examples) {
    lines.push_back(fmt::format("{}: {}", example_words(example, wording), name_of(example.label)));
  }
  for (const Rule& rule : rules) lines.push_back(wording.sentence(rule));
  return lines;
}

std::vector<LearnedRule> readable_rules(const RuleFindings& findings, const Wording& wording) {
  HornTheory certain = findings.certain_rules;
  for (const LearnedRule& learned : findings.rules) {
    if (learned.certain && findings.certain_rules.empty()) certain.push_back(learned.rule);
  }
  const std::size_t attributes = wording.schema().size();
  const ClosureIndex by_scaling(attributes, wording.background());
  const ClosureIndex by_certain(attributes, certain);
  std::vector<LearnedRule> rules;
  for (const Rule& rule : shortened(canonical_basis(certain))) {
    if (!by_scaling.entails(rule)) rules.push_back({rule, true});
  }
  for (const Rule& rule : shortened(findings.theory())) {
    const bool is_first_guess = rule.impossible && rule.premise.empty();
    if (!by_certain.entails(rule) && !by_scaling.entails(rule) && !is_first_guess) {
      rules.push_back({rule, false});
    }
  }
  return rules;
}

std::string clash_explanation(const Progress& progress) {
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

std::string headline_of(Status status) {
  switch (status) {
    case Status::kExact: return "Finished, with an exact result";
    case Status::kApproximate: return "Finished: tested, but not proved";
    case Status::kEnvelope: return "Finished: the rules hold, but do not tell the whole story";
    case Status::kUndetermined: return "Finished, with some things left open";
    case Status::kInconsistent: return "Finished: the answers contradict each other";
    case Status::kStopped: break;
  }
  return "Stopped for now";
}

}  // namespace querist
