#include "querist/oracles/human/ending.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "querist/logic/canonical_basis.h"
#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/form.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/horn/reach.h"
#include "querist/logic/notation.h"
#include "querist/oracles/human/prompt.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

HornTheory certain_rules_in(const RuleFindings& findings) {
  HornTheory certain = findings.certain_rules;
  for (const LearnedRule& learned : findings.rules) {
    if (learned.certain && findings.certain_rules.empty()) certain.push_back(learned.rule);
  }
  return certain;
}

std::vector<ReadableRule> readable(const RuleFindings& findings, const Progress& /*progress*/,
                                   const Wording& wording) {
  const HornTheory certain = certain_rules_in(findings);
  const std::size_t attributes = wording.schema().size();
  const ClosureIndex by_scaling(attributes, wording.background());
  const ClosureIndex by_given(attributes, findings.given_rules);
  const ClosureIndex by_certain(attributes, certain);
  std::vector<ReadableRule> rules;
  for (const Rule& rule : shortened(canonical_basis(certain))) {
    if (by_scaling.entails(rule)) continue;
    rules.push_back(
        {wording.words(rule), by_given.entails(rule) ? Standing::kKnown : Standing::kConfirmed});
  }
  for (const Rule& rule : shortened(findings.theory())) {
    RuleWords words = wording.words(rule);
    if (!by_certain.entails(rule) && !by_scaling.entails(rule) && !words.forbids_all()) {
      rules.push_back({std::move(words)});
    }
  }
  return rules;
}

bool confirms(const Answer& answer, const Conjunction& never, const Result& result) {
  if (answer.verdict != Verdict::kHolds ||
      (answer.combination && !reads_as_a_rule(*answer.combination, answer.put_as))) {
    return false;
  }
  return std::ranges::any_of(
      assertion_of(answer, result.schema, declared_features(result)).never.forbidden,
      [&](const Conjunction& said) { return subsumes(said, never); });
}

std::vector<ReadableRule> readable(const LearnedConstraints& findings, const Progress& progress,
                                   const Wording& wording) {
  std::vector<ReadableRule> rules;
  for (const Constraint& constraint : findings.constraints) {
    ReadableRule& rule = rules.emplace_back(ReadableRule{wording.forbidding(constraint.never)});
    const bool is_confirmed = std::ranges::any_of(progress.history, [&](const Answer& answer) {
      return confirms(answer, constraint.never, progress.result);
    });
    if (constraint.certain) rule.standing = is_confirmed ? Standing::kConfirmed : Standing::kKnown;
    if (rule.standing != Standing::kKnown && progress.takes_statements && progress.pool.size == 0) {
      rule.never = constraint.never;
    }
  }
  return rules;
}

std::vector<ReadableRule> readable(const ConceptFindings& /*findings*/,
                                   const Progress& /*progress*/, const Wording& /*wording*/) {
  return {};
}

/// The rules that got a "don't know", and that later answers did not settle.
std::vector<std::string> open_rules_of(const RuleFindings& findings, const Progress& progress,
                                       const Wording& wording) {
  const HornTheory certain = certain_rules_in(findings);
  std::vector<std::string> lines;
  for (const Answer& answer : progress.history) {
    if (!answer.rule || answer.verdict != Verdict::kUnknown) continue;
    const auto is_exception = [&](const Example& example) {
      return example.label == Label::kPositive &&
             classify(*answer.rule, example.instance) == Label::kNegative;
    };
    const RuleWords words = wording.words(*answer.rule);
    if (!words.forbids_all() && !entails(certain, *answer.rule) &&
        std::ranges::none_of(progress.examples, is_exception)) {
      lines.push_back(words.sentence());
    }
  }
  return lines;
}

std::string rule_count_words(const std::vector<ReadableRule>& rules) {
  if (rules.empty()) return "No rule was found.";
  const std::string all = fmt::format("{} found", counted(rules.size(), "rule was", "rules were"));
  const auto count = [&](Standing standing) {
    return std::ranges::count(rules, standing, &ReadableRule::standing);
  };
  if (count(Standing::kConfirmed) == std::ssize(rules)) {
    return all + (rules.size() == 1 ? " and confirmed." : ", all confirmed.");
  }
  std::vector<std::string> parts;
  const auto add = [&](Standing standing, std::string_view words) {
    if (count(standing) > 0) parts.push_back(fmt::format("{} {}", count(standing), words));
  };
  add(Standing::kConfirmed, "confirmed");
  add(Standing::kKnown, "known otherwise");
  add(Standing::kUnconfirmed, "not confirmed");
  return fmt::format("{}: {}.", all, fmt::join(parts, ", "));
}

void describe(const RuleFindings& findings, const Progress& progress, const Wording& wording,
              EndingWords& ending) {
  const Status status = progress.result.status;
  ending.statement = rule_count_words(readable(findings, progress, wording));
  if (status == Status::kExact) {
    ending.statement += " No other rule of the form “if this, then that” holds.";
  } else if (status == Status::kEnvelope) {
    ending.statement += " But the rules allow a case that got a no, so another kind is at work.";
  } else {
    ending.statement += " More rules may hold.";
  }
  ending.remarks.push_back(blind_spot_of(progress.result, wording));
  for (const Witness& witness : findings.witnesses) {
    std::vector<Example> cases = witness.positives;
    cases.push_back(witness.negative);
    ending.parts.push_back(
        {"No if-then rule tells these apart", lines_about({.given = cases}, wording)});
  }
  ending.parts.push_back(
      {"You did not know whether these hold", open_rules_of(findings, progress, wording)});
}

void describe(const LearnedConstraints& findings, const Progress& progress, const Wording& wording,
              EndingWords& ending) {
  const Result& result = progress.result;
  const bool has_pool = progress.pool.size > 0;
  if (!has_pool) {
    ending.statement = std::string(trimmed(rule_count_words(readable(findings, progress, wording)) +
                                           " " + result.guarantee.statement));
  }
  for (const std::string& assumption : result.guarantee.assumes) {
    if (assumption == kEveryAnswerIsRight) continue;
    ending.remarks.push_back(fmt::format("This assumes that {}.", assumption));
  }
  if (result.status == Status::kApproximate) ending.headline = "Finished";
  // The first note of a stopped run says why it stopped.
  const bool has_reason = result.status == Status::kStopped && !result.notes.empty();
  const std::vector<std::string> notes(result.notes.begin() + (has_reason ? 1 : 0),
                                       result.notes.end());
  if (has_pool) {
    ending.remarks.insert(ending.remarks.end(), notes.begin(), notes.end());
  } else {
    ending.parts.push_back({"What is open, or was not asked", notes});
  }
}

void describe(const ConceptFindings& findings, const Progress& progress, const Wording& /*wording*/,
              EndingWords& ending) {
  if (findings.language == Language::kUnbiased) {
    ending.statement = "Only the cases that you answered are known. Nothing is assumed of others.";
    return;
  }
  ending.statement = progress.result.status == Status::kExact
                         ? "Just one list of conditions fits your answers."
                         : "Your answers do not single out one list of conditions.";
  if (progress.pool.size > 0) return;
  ending.remarks.emplace_back(
      "This assumes that a yes means meeting every condition of one list. A concept with an "
      "“either … or …” across features needs: querist learn constraints");
}

void describe_pool(const Progress& progress, EndingWords& ending) {
  const PoolProgress& pool = progress.pool;
  const auto count = [&](const char* note) {
    return static_cast<std::uint64_t>(std::ranges::count(pool.rows, note, &Example::note));
  };
  std::vector<std::string> parts{counted(count(kRowWasAnswered), "was", "were") + " answered"};
  if (const std::uint64_t alike = count(kRowIsLikeAnAnswer)) {
    parts.push_back(counted(alike, "has", "have") + " the values of an answer");
  }
  if (const std::uint64_t given = count(kRowWasGiven)) {
    parts.push_back(counted(given, "was", "were") + " given at the start");
  }
  const std::uint64_t inferred = count(kRowIsInferred);
  if (pool.open == 0 && progress.result.status != Status::kStopped) {
    ending.headline = "Finished: every row is labelled";
    ending.is_success = true;
    if (form_of(progress.result) == Form::kConcept) ending.statement.clear();
  }
  ending.statement = std::string(trimmed(
      fmt::format("Of {}, {} and {} inferred. {}{}", counted(pool.size, "row"),
                  fmt::join(parts, ", "), counted(inferred, "label was", "labels were"),
                  inferred > 0 ? "An inferred label fits the answers, but can be wrong. " : "",
                  ending.statement)));
  if (pool.open == 0) return;
  std::vector<std::string> names;
  for (const Example& row : pool.rows) {
    if (row.label == Label::kUnknown) names.push_back(row.name);
  }
  constexpr std::size_t kMostNamed = 12;
  ending.parts.push_back(
      {counted(pool.open, "row is", "rows are") + " still open", {first_few(names, kMostNamed)}});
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

std::string review_headline(const Progress& progress) {
  if (progress.pool.size > 0) return "Are these labels right?";
  return form_of(progress.result) == Form::kConcept ? "Is this your concept?"
                                                    : "Are these your rules?";
}

EndingWords ending_in_a_clash(const Progress& progress, const Wording& wording) {
  const Result& result = progress.result;
  ClashingFacts clash = progress.clash;
  if (clash.answers.empty()) clash = {{}, result.conflict, result.conflict_rules};
  EndingPart part{"These do not fit together"};
  for (const Answer& answer : clash.answers) {
    part.lines.push_back(line_about(answer, wording, has_other_givers(progress)));
  }
  for (std::string& line : lines_about(clash, wording)) part.lines.push_back(std::move(line));
  if (form_of(result) != Form::kConcept) {
    return {.headline = headline_of(result.status),
            .statement = "They cannot all be right, so the rules found are not to be relied on.",
            .parts = {std::move(part)}};
  }
  return {
      .headline = "Finished: no one list of conditions fits",
      .statement = "Either an answer is wrong, or the concept has more than one way to get a yes.",
      .remarks = {"To learn such a concept, run: querist learn constraints"},
      .parts = {std::move(part)}};
}

bool says_there_is_none(const Progress& progress, const Wording& wording) {
  const auto forbids_all = [](const ReadableRule& rule) { return rule.words.forbids_all(); };
  return std::ranges::any_of(readable_rules(progress, wording), forbids_all) ||
         std::ranges::any_of(progress.history, [](const Answer& answer) {
           return answer.verdict == Verdict::kHolds && answer.rule && answer.rule->impossible &&
                  answer.rule->premise.empty();
         });
}

}  // namespace

const char* name_of(Standing standing) {
  constexpr std::array kNames = {"confirmed", "known", "unconfirmed"};
  return kNames.at(static_cast<std::size_t>(standing));
}

std::vector<ReadableRule> readable_rules(const Progress& progress, const Wording& wording) {
  std::vector<ReadableRule> rules =
      std::visit([&](const auto& findings) { return readable(findings, progress, wording); },
                 progress.result.findings);
  std::ranges::stable_sort(rules, {}, &ReadableRule::standing);
  return rules;
}

std::string concept_remark(const ConceptFindings& findings) {
  if (findings.version_space_size == "0") return "No one list of conditions fits all your answers.";
  if (findings.language != Language::kUnbiased) return "";
  return fmt::format(
      "Any set of cases counts as a concept here, so nothing follows beyond your answers: {} yes, "
      "{} no.",
      findings.positives.size(), findings.negatives.size());
}

std::string blind_spot_of(const Result& result, const Wording& wording) {
  if (form_of(result) != Form::kRules) return "";
  return fmt::format("These questions cannot find {}. For those, run: querist learn constraints",
                     rules_out_of_reach(wording.features()));
}

EndingWords ending_of(const Progress& progress, const Wording& wording) {
  const Result& result = progress.result;
  EndingWords ending{headline_of(result.status)};
  if (result.status == Status::kInconsistent) {
    ending = ending_in_a_clash(progress, wording);
  } else if (says_there_is_none(progress, wording)) {
    ending = {"Finished: there is no example",
              "By your answers no case is possible at all, so there is nothing more to learn."};
  } else {
    ending.is_success = result.status != Status::kStopped && result.status != Status::kUndetermined;
    std::visit([&](const auto& found) { describe(found, progress, wording, ending); },
               result.findings);
    if (progress.pool.size > 0) describe_pool(progress, ending);
    if (progress.stage == Stage::kReview) ending.headline = review_headline(progress);
  }
  if (result.status == Status::kStopped && !result.notes.empty()) {
    ending.remarks.insert(ending.remarks.begin(), result.notes.front());
  }
  std::erase_if(ending.parts, [](const EndingPart& part) { return part.lines.empty(); });
  return ending;
}

EndingPart concept_found(const Result& result, const Wording& wording) {
  const auto* findings = findings_if<ConceptFindings>(result);
  if (findings == nullptr || !findings->specific || result.status == Status::kInconsistent)
    return {};
  return {findings->version_space_size == "1" ? "The concept" : "The narrowest concept that fits",
          {wording.sentence(*findings->specific)}};
}

std::string ending_text(const Progress& progress, const Wording& wording) {
  EndingWords ending = ending_of(progress, wording);
  EndingPart found{"The rules"};
  for (const ReadableRule& rule : readable_rules(progress, wording)) {
    if (rule.words.forbids_all()) continue;
    found.lines.push_back(rule.words.sentence() +
                          (rule.standing == Standing::kUnconfirmed ? " (not confirmed)" : ""));
  }
  if (found.lines.empty()) found = concept_found(progress.result, wording);
  if (!found.lines.empty()) ending.parts.insert(ending.parts.begin(), std::move(found));

  std::string text =
      fmt::format("{}{}\n{}\n", ending.headline, ending.headline.ends_with('?') ? "" : ".",
                  printable(ending.statement));
  for (const auto& [title, lines] : ending.parts) {
    text += fmt::format("\n{}:\n", title);
    for (const std::string& line : lines) text += fmt::format("  {}\n", printable(line));
  }
  for (const std::string& remark : ending.remarks) text += fmt::format("\n{}\n", printable(remark));
  return text;
}

}  // namespace querist
