#include <fmt/chrono.h>

#include <algorithm>
#include <iterator>
#include <span>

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

namespace querist {
namespace {

constexpr std::size_t kMostInDiagram = 80;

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
    } else if (answer.constraints && answer.kind != QuestionKind::kEquivalence && is_declared) {
      all.push_back({answer.id, *answer.constraints});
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

/// Returns the grounds, for the learning curve.
std::vector<Grounds> add_claims(ReportPage& page, const ReportedRun& run, std::string_view noun,
                                const std::vector<Claim>& claims) {
  std::vector<Grounds> grounds =
      grounds_of(claims, run.observations, confirmations_in(run), run.schema);
  add_grounds(page, run, noun, claims, grounds);
  add_free_features(page, run, noun, claims);
  return grounds;
}

void add_form_sections(ReportPage& page, const ReportedRun& run, const RuleFindings& found) {
  const Result& result = run.result;
  std::vector<Claim> claims;
  const ClosureIndex given(result.schema.size(), found.given_rules);
  for (const ShortRule& each : short_rules(found, result)) {
    claims.push_back({run.view.text(each.rule),
                      constraints_of(HornTheory{each.rule}, result.schema, run.schema),
                      each.certain || result.status == Status::kExact,
                      each.source != nullptr ? each.source->note : "", given.entails(each.rule)});
  }
  if (claims.empty()) return;
  const std::vector<Grounds> grounds = add_claims(page, run, "rule", claims);
  page.section("Graph of the rules");
  Result drawn = result;
  if (found.rules.size() > kMostInDiagram) {
    findings_if<RuleFindings>(drawn)->rules.resize(kMostInDiagram);
    page.paragraph(fmt::format("It shows at most the {} shortest rules.", kMostInDiagram));
  }
  page.diagram(result_as(drawn, ".dot"), "rules", "Arrows lead from conditions to conclusions.");
  add_claim_curve(page, run, "rule", grounds);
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

void add_form_sections(ReportPage& page, const ReportedRun& run, const ConceptFindings& found) {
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

void add_form_sections(ReportPage& page, const ReportedRun& run, const LearnedConstraints& found) {
  std::vector<Claim> claims;
  const std::vector<Conjunction>& background = run.record.background_constraints.forbidden;
  for (const Constraint& each : found.constraints) {
    claims.push_back({phrase_of(each.never, run.schema),
                      {{each.never}},
                      each.certain || run.result.status == Status::kExact,
                      each.reason,
                      std::ranges::any_of(background, [&](const Conjunction& known) {
                        return subsumes(known, each.never);
                      })});
  }
  const std::vector<Grounds> grounds = add_claims(page, run, "constraint", claims);
  add_value_pairs(page, run, found);
  add_claim_curve(page, run, "constraint", grounds);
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
    return std::ranges::count(answers, kind, &Answer::kind);
  };
  std::vector<std::pair<std::string, std::uint64_t>> counts = {
      {"questions in all", result.queries.total},
      {"answered yes", labelled(Label::kPositive)},
      {"answered no", labelled(Label::kNegative)},
      {"could not tell", labelled(Label::kUnknown)},
      {"on a whole hypothesis", asking(QuestionKind::kEquivalence)},
      {"on one rule", asking(QuestionKind::kImplication)},
      {"on a combination", asking(QuestionKind::kCombination)},
      {"taken back", std::ranges::count(answers, true, &Answer::is_retracted)},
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
         Html::code((answer.is_retracted ? "(retracted) " : "") + answer_text(answer, run.view)),
         Html::of(answer.source), Html::of(fmt::format("{:%F %T}", fmt::gmtime(second)))});
  }
  page.table({"answer", "question", "source", "time (UTC)"}, rows, "transcript", ids);
  if (answers.size() > rows.size()) {
    page.paragraph(fmt::format("Cut after {} of {} answers; `querist answers list` shows all.",
                               rows.size(), answers.size()));
  }
}

}  // namespace

Report run_report(const Result& result, const RunRecord& record) {
  const RunRecord known = with_own_examples(record, result);
  const DeclaredView view(result.schema, result.declared);
  std::vector<Observation> observations = observations_of(known);
  const Schema& schema =
      put_in_declared_values(observations, view) ? view.features() : result.schema;
  const ReportedRun run{result, view, schema, known, std::move(observations)};
  std::string title(name_of(form_of(result)));
  title.front() = static_cast<char>(title.front() - 'a' + 'A');
  ReportPage page(result.concept_name.empty() ? title : title + " for " + result.concept_name,
                  fmt::format("Learner: {}. Status: {}. {}.", result.learner,
                              name_of(result.status), counted(view.features().size(), "feature")));
  page.section("Result");
  page.preformatted(result_text(result));
  add_counts(page, result, record);
  visit_findings(result, [&](const auto& found) { add_form_sections(page, run, found); });
  add_given(page, run, record.given.empty());
  add_transcript(page, run);
  return std::move(page).finish();
}

}  // namespace querist
