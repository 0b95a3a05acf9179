#include <fmt/chrono.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <unordered_set>

#include "querist/formats/answer_list.h"
#include "querist/formats/plots/hasse.h"
#include "querist/formats/report/sections.h"
#include "querist/formats/result_file.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/ordered_numbers.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/declared_view.h"
#include "querist/logic/form.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/horn/short_rules.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

constexpr std::size_t kMostInDiagram = 80;
constexpr std::string_view kHowToReadEvidence =
    "Below each line stands a case that was refused, and the nearest ones that were accepted. The "
    "first shows that the line is needed, and the others how far it goes.";

/// Those on one rule or combination, and not on a whole hypothesis.
std::vector<Confirmation> confirmations_in(const ReportedRun& run) {
  const bool is_declared =
      with_numbers_ordered(run.schema) == with_numbers_ordered(run.view.features());
  std::vector<Confirmation> all;
  for (const Answer& answer : run.record.answers) {
    if (answer.is_retracted || answer.verdict != Verdict::kHolds) continue;
    if (answer.rule) {
      all.push_back(
          {answer.id, constraints_of(HornTheory{*answer.rule}, run.result.schema, run.schema)});
    } else if (answer.combination && is_declared) {
      all.push_back({answer.id, {{*answer.combination}}});
    } else if (answer.constraints() != nullptr && answer.kind != QuestionKind::kEquivalence &&
               is_declared) {
      all.push_back({answer.id, *answer.constraints()});
    }
  }
  return all;
}

/// Puts the instances in the declared values, if they all stand for some.
bool put_in_declared_values(std::vector<Observation>& observations, const DeclaredView& view) {
  std::vector<Instance> declared;
  for (const Observation& each : observations) {
    std::optional<Instance> values = view.values(each.example.instance);
    if (!values) return false;
    declared.push_back(std::move(*values));
  }
  for (std::size_t i = 0; i < declared.size(); ++i)
    observations[i].example.instance = std::move(declared[i]);
  return true;
}

void add_summary_section(ReportPage& page, const results::Section& section) {
  std::string list = "<ul>";
  for (const results::Item& item : section.items) {
    list += "<li>" + Html::code(item.formula).markup;
    if (!item.remark.empty())
      list += " <span class=\"soft\">" + html_escaped(item.remark) + "</span>";
    for (const results::Detail& detail : item.details) {
      list += fmt::format("<br><span class=\"soft\">{}</span> {}", html_escaped(detail.label),
                          Html::code(detail.text).markup);
    }
    list += "</li>\n";
  }
  if (section.left_out > 0)
    list += fmt::format("<li>and {} more, which the JSON has</li>", section.left_out);
  page.section(section.title);
  page.markup({list + "</ul>"});
}

/// For rules and concepts, whose lines the summary has already given.
void add_claims(ReportPage& page, const ReportedRun& run, std::string_view noun,
                const std::vector<Claim>& claims) {
  const bool has_answers = !run.observations.empty() || !run.record.answers.empty();
  add_try_box(page, run, has_answers ? claims : std::vector<Claim>());
  if (!claims.empty() && has_answers) {
    page.section(fmt::format("The answers behind each {}", noun));
    page.paragraph(kHowToReadEvidence);
    add_claim_entries(page, run, claims,
                      grounds_of(claims, run.observations, confirmations_in(run), run.schema), 0,
                      claims.size());
  }
  add_free_features(page, run, noun, claims);
}

std::vector<std::string> rule_lines(const Result& result) {
  const DeclaredView view(result.schema, result.declared);
  std::vector<std::string> lines;
  for (const ShortRule& each : short_rules(*findings_if<RuleFindings>(result), result))
    lines.push_back(view.text(each.rule));
  return lines;
}

void add_form_sections(ReportPage& page, const ReportedRun& run, const results::Summary& summary,
                       const RuleFindings& found) {
  for (const results::Section& section : summary.sections) add_summary_section(page, section);
  const Result& result = run.result;
  std::vector<Claim> claims;
  const ClosureIndex given(result.schema.size(), found.given_rules);
  for (const ShortRule& each : short_rules(found, result)) {
    claims.push_back({.text = run.view.text(each.rule),
                      .forbids = constraints_of(HornTheory{each.rule}, result.schema, run.schema),
                      .certain = each.certain || result.status == Status::kExact,
                      .is_given = given.entails(each.rule)});
    if (each.source != nullptr && !each.source->note.empty())
      claims.back().details.push_back({"reason", each.source->note});
  }
  if (claims.empty()) return;
  add_claims(page, run, "rule", claims);
  page.section("Graph of the rules");
  Result drawn = result;
  if (found.rules.size() > kMostInDiagram) {
    findings_if<RuleFindings>(drawn)->rules.resize(kMostInDiagram);
    page.paragraph(fmt::format("It shows at most the {} shortest rules.", kMostInDiagram));
  }
  page.diagram(result_as(drawn, ".dot"), "rules", "Arrows lead from conditions to conclusions.");
  add_result_curve(page, run, "rule", rule_lines);
}

/// A range with two bounds is two claims, each with answers of its own behind it.
std::vector<Claim> claims_of(const Condition& condition, const Schema& schema, bool certain) {
  const Feature& feature = schema[condition.feature];
  const ValueSet all = ValueSet::all_of(feature);
  std::vector<Claim> claims;
  for (const ValueSet& side : sides_of(condition, feature)) {
    claims.push_back({to_text(Condition{condition.feature, all - side}, schema),
                      {{Conjunction{{{condition.feature, side}}}}},
                      certain});
  }
  return claims;
}

void add_form_sections(ReportPage& page, const ReportedRun& run, const results::Summary& summary,
                       const ConceptFindings& found) {
  for (const results::Section& section : summary.sections) add_summary_section(page, section);
  if (found.specific && !found.specific->empty && found.language != Language::kUnbiased) {
    std::vector<Claim> claims;
    for (const Condition& condition : found.specific->conditions) {
      std::ranges::move(claims_of(condition, run.schema, run.result.status == Status::kExact),
                        std::back_inserter(claims));
    }
    add_claims(page, run, "condition", claims);
  }
  const Lattice lattice = version_space_lattice(found, run.schema, kMostInDiagram);
  if (!lattice.truncated && lattice.nodes.size() > 1) {
    page.section("The version space");
    page.diagram(hasse_dot(lattice, run.schema), "version space",
                 "More general concepts stand higher.");
  }
  add_space_curve(page, run, found);
}

std::vector<std::string> constraint_lines(const Result& result) {
  std::vector<std::string> lines;
  for (const Constraint& each : learned_constraints(result).constraints)
    lines.push_back(constraint_text(each.never, result.schema));
  return lines;
}

bool has_constraints(const results::Section& section) {
  return !section.items.front().constraints.empty();
}

/// For these the text points to the JSON, which the reader of a report may not have.
void add_further_reasons(Claim& claim, const std::vector<Constraint>& members) {
  std::erase_if(claim.details, [&](const results::Detail& each) {
    return each.label == "reason" &&
           std::ranges::count(members, each.text, &Constraint::reason) == 0;
  });
  std::set<std::string> shown = {""};
  for (const results::Detail& each : claim.details) shown.insert(each.text);
  for (const Constraint& each : members) {
    if (shown.insert(each.reason).second) claim.further_reasons.push_back(each.reason);
  }
}

/// One for each entry of the text.
std::vector<Claim> claims_of(const results::Summary& summary, const Constraints& background) {
  const auto is_given = [&](const Constraint& each) {
    return std::ranges::any_of(background.forbidden, [&](const Conjunction& known) {
      return subsumes(known, each.never);
    });
  };
  std::vector<Claim> claims;
  for (const results::Section& section : summary.sections) {
    if (!has_constraints(section)) continue;
    for (const results::Item& item : section.items) {
      claims.push_back({item.formula, forbidden_by(item.constraints),
                        std::ranges::all_of(item.constraints, &Constraint::certain), item.details,
                        std::ranges::all_of(item.constraints, is_given)});
      add_further_reasons(claims.back(), item.constraints);
    }
  }
  return claims;
}

void add_form_sections(ReportPage& page, const ReportedRun& run, const results::Summary& summary,
                       const LearnedConstraints& found) {
  const std::vector<Claim> claims = claims_of(summary, run.record.background_constraints);
  if (claims.size() != found.constraints.size()) {
    page.paragraph(fmt::format("Alike ones are said together, so the {} constraints make {}.",
                               found.constraints.size(), counted(claims.size(), "rule")));
  }
  add_rule_picture(page, run, found);
  add_try_box(page, run, claims);
  const std::vector<Grounds> grounds =
      grounds_of(claims, run.observations, confirmations_in(run), run.schema);
  std::size_t first = 0;
  for (const results::Section& section : summary.sections) {
    if (!has_constraints(section)) {
      add_summary_section(page, section);
      continue;
    }
    const std::size_t count = section.items.size();
    page.section(fmt::format("{}: {}", section.title, counted(count, "rule")));
    if (first == 0 &&
        !std::ranges::all_of(grounds, &std::vector<const Observation*>::empty, &Grounds::refusals))
      page.paragraph(kHowToReadEvidence);
    add_claim_entries(page, run, claims, grounds, first, first + count);
    first += count;
  }
  add_borders(page, run, found);
  add_free_features(page, run, "rule", claims);
  add_value_pairs(page, run, found);
  if (!claims.empty()) add_result_curve(page, run, "constraint", constraint_lines);
}

void add_counts(ReportPage& page, const Result& result, const RunRecord& record) {
  const std::vector<Answer>& answers = record.answers;
  const auto labelled = [&](Label label) -> std::uint64_t {
    return std::ranges::count_if(answers, [&](const Answer& answer) {
      return answer.kind == QuestionKind::kMembership && !answer.is_retracted &&
             answer.example->label == label;
    });
  };
  const auto asking = [&](QuestionKind kind) -> std::uint64_t {
    return std::ranges::count_if(
        answers, [&](const Answer& answer) { return answer.kind == kind && !answer.is_retracted; });
  };
  std::unordered_set<Instance> cases;
  for (const Answer& answer : answers) {
    if (answer.kind == QuestionKind::kMembership && !answer.is_retracted)
      cases.insert(answer.example->instance);
  }
  std::vector<std::pair<std::string, std::uint64_t>> counts = {
      {"questions in all", result.queries.total},
      {"answered yes", labelled(Label::kPositive)},
      {"answered no", labelled(Label::kNegative)},
      {"could not tell", labelled(Label::kUnknown)},
      {"of those, a case tried again", asking(QuestionKind::kMembership) - cases.size()},
      {"on a whole hypothesis", asking(QuestionKind::kEquivalence)},
      {"on one rule", asking(QuestionKind::kImplication)},
      {"on a combination", asking(QuestionKind::kCombination)},
      {"taken back or set aside", std::ranges::count(answers, true, &Answer::is_retracted)},
      {"given examples", record.given.size()}};
  std::erase_if(counts, [](const auto& count) { return count.second == 0; });
  if (!counts.empty()) page.figures(counts);
}

/// Without its store, a concept still has the examples that bound it.
RunRecord with_own_examples(RunRecord record, const Result& result) {
  const auto* found = findings_if<ConceptFindings>(result);
  if (found == nullptr || !record.answers.empty() || !record.given.empty()) return record;
  for (const Instance& each : found->positives) record.given.push_back({each, Label::kPositive});
  for (const Instance& each : found->negatives) record.given.push_back({each, Label::kNegative});
  return record;
}

void add_given(ReportPage& page, const ReportedRun& run, bool is_from_result) {
  const std::vector<Example>& given = run.record.given;
  if (given.empty()) return;
  std::vector<HtmlRow> rows;
  std::vector<std::string> ids;
  for (const Example& example : std::span(given).first(std::min(given.size(), kMostTranscribed))) {
    ids.push_back(fmt::format("example-{}", ids.size() + 1));
    const std::string name = example.name.empty() ? "" : example.name + " ";
    rows.push_back({Html::of(std::to_string(ids.size())),
                    Html::code(fmt::format("{}{}: {}", name, run.view.text(example.instance),
                                           name_of(example.label)))});
  }
  page.section(is_from_result ? "Examples in the result" : "Given examples");
  if (is_from_result) {
    page.paragraph(
        "A result leaves out the yeses that its concept stands for. For all the examples, run the "
        "learner with --answers STORE.");
  }
  page.fold("Show " + counted(given.size(), "example"));
  page.table({"example", "instance"}, rows, "transcript", ids);
  if (given.size() > rows.size())
    page.paragraph(fmt::format("Cut after {} of {} examples.", rows.size(), given.size()));
}

void add_transcript(ReportPage& page, const ReportedRun& run) {
  const std::vector<Answer>& answers = run.record.answers;
  page.section("Transcript");
  if (answers.empty() && !run.record.absence.empty()) {
    page.paragraph(run.record.absence);
  } else if (answers.empty() && run.result.queries.total == 0) {
    page.paragraph("No question was asked.");
  } else if (answers.empty()) {
    page.paragraph(
        "No answers were kept. For the transcript, the answers behind the result and the learning "
        "curve, run the learner with --answers STORE.");
  }
  if (answers.empty()) return;
  std::vector<HtmlRow> rows;
  std::vector<std::string> ids;
  for (const Answer& answer :
       std::span(answers).first(std::min(answers.size(), kMostTranscribed))) {
    ids.push_back(fmt::format("answer-{}", answer.id));
    constexpr std::int64_t kLatestSecond = 253'402'300'799;  // The end of the year 9999.
    const std::time_t second = std::clamp<std::int64_t>(answer.time_ms / 1000, 0, kLatestSecond);
    rows.push_back(
        {Html::of(std::to_string(answer.id)),
         Html::code((answer.is_retracted ? "(not used) " : "") + answer_text(answer, run.view)),
         Html::of(answer.source), Html::of(fmt::format("{:%F %T}", fmt::gmtime(second)))});
  }
  page.fold("Show " + counted(answers.size(), "answer"));
  page.table({"answer", "question", "source", "time (UTC)"}, rows, "transcript", ids);
  if (answers.size() > rows.size()) {
    page.paragraph(fmt::format("Cut after {} of {} answers; `querist answers list` shows all.",
                               rows.size(), answers.size()));
  }
}

std::string title_of(const Result& result, const RunRecord& record) {
  if (!record.program.empty() && result.concept_name.empty())
    return "Which settings of " + record.program + " work";
  std::string title(name_of(form_of(result)));
  title.front() = static_cast<char>(title.front() - 'a' + 'A');
  return result.concept_name.empty() ? title : title + " for " + result.concept_name;
}

}  // namespace

Report run_report(const Result& result, const RunRecord& record) {
  const RunRecord known = with_own_examples(record, result);
  const DeclaredView view(result.schema, result.declared);
  std::vector<Observation> observations = observations_of(known);
  const Schema& schema =
      put_in_declared_values(observations, view) ? view.features() : result.schema;
  const ReportedRun run{result, view, schema, known, std::move(observations)};
  ReportPage page(title_of(result, record),
                  fmt::format("Learner: {}. Status: {}. {}.", result.learner,
                              name_of(result.status), counted(view.features().size(), "feature")));
  page.facts(record.facts);
  const results::Summary summary = results::summary_of(result);
  page.section("Result");
  page.markup({"<p class=\"lead\">" + html_escaped(summary.opening.front()) + "</p>"});
  for (const std::string& line : std::span(summary.opening).subspan(1)) page.paragraph(line);
  for (const std::string& note : result.notes) page.paragraph(note);
  if (!summary.resume.empty())
    page.markup({"<p>To carry on: " + Html::code(summary.resume).markup + "</p>"});
  add_counts(page, result, record);
  std::visit([&](const auto& found) { add_form_sections(page, run, summary, found); },
             result.findings);
  add_given(page, run, record.given.empty());
  add_transcript(page, run);
  return std::move(page).finish();
}

}  // namespace querist
