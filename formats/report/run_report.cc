#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>

#include "querist/formats/answer_list.h"
#include "querist/formats/plots/hasse.h"
#include "querist/formats/report/page.h"
#include "querist/formats/result_file.h"
#include "querist/logic/basis/canonical_basis.h"
#include "querist/logic/concepts/version_space/version_space.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

constexpr std::size_t kMostTranscribed = 20'000;
constexpr std::size_t kMostInDiagram = 80;
constexpr std::size_t kMostCurvePoints = 200;

using AnswerIds = std::vector<std::int64_t>;

Html links_to(const AnswerIds& ids) {
  constexpr std::size_t kMostLinks = 6;
  Html links;
  for (std::size_t i = 0; i < std::min(ids.size(), kMostLinks); ++i) {
    const bool is_shown = static_cast<std::size_t>(ids[i]) <= kMostTranscribed;
    links.markup += is_shown ? fmt::format("<a href=\"#answer-{0}\">{0}</a> ", ids[i])
                             : fmt::format("{} ", ids[i]);
  }
  if (ids.size() > kMostLinks) links.markup += fmt::format("and {} more", ids.size() - kMostLinks);
  return ids.empty() ? Html::of("none") : links;
}

struct RuleSupport {
  AnswerIds explained;  ///< Negatives that break the rule, and confirmations of it.
  AnswerIds obeying;    ///< Positives that have its premise.
};

RuleSupport support_of(const Rule& rule, const Rule& unshortened,
                       const std::vector<Answer>& answers) {
  RuleSupport support;
  for (const Answer& answer : answers) {
    if (answer.is_retracted) continue;
    if (answer.rule && answer.verdict == Verdict::kHolds) {
      const AttributeSet& premise = answer.rule->premise;
      if (premise == unshortened.premise || rule.is_broken_by(premise))
        support.explained.push_back(answer.id);
    }
    if (!answer.example || !rule.premise.is_subset_of(answer.example->instance.true_attributes()))
      continue;
    const Label said = classify(rule, answer.example->instance);
    if (said != answer.example->label || said == Label::kUnknown) continue;
    (said == Label::kNegative ? support.explained : support.obeying).push_back(answer.id);
  }
  return support;
}

/// At most kMostCurvePoints of `points`, evenly spaced, with the last.
std::vector<ChartPoint> thinned(const std::vector<ChartPoint>& points) {
  std::vector<ChartPoint> kept;
  const std::size_t step = (points.size() / kMostCurvePoints) + 1;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i % step == 0 || i + 1 == points.size()) kept.push_back(points[i]);
  }
  return kept;
}

void add_rule_curve(ReportPage& page, AnswerIds first_supports,
                    const std::vector<Answer>& answers) {
  std::ranges::sort(first_supports);
  std::vector<ChartPoint> supported = {{0, 0}};
  std::vector<ChartPoint> offered;
  for (const Answer& answer : answers) {
    const auto id = static_cast<double>(answer.id);
    const auto so_far =
        std::ranges::upper_bound(first_supports, answer.id) - first_supports.begin();
    supported.push_back({id, static_cast<double>(so_far)});
    if (answer.kind == QuestionKind::kEquivalence)
      offered.push_back({id, static_cast<double>(answer.hypothesis_size)});
  }
  Chart chart{.title = "Learning curve",
              .x = {.label = "answers", .is_whole = true},
              .y = {.label = "rules", .is_whole = true},
              .series = {{"final rules that an answer has pointed to", thinned(supported),
                          SeriesStyle::kLine}}};
  if (!offered.empty())
    chart.series.push_back(
        {"rules in the hypothesis offered", thinned(offered), SeriesStyle::kLine});
  page.section("Learning curve");
  page.chart(
      chart, "learning curve",
      "An answer points to a rule if it is a \"no\" that the rule explains, or confirms it.");
}

void add_rules(ReportPage& page, const Result& result, const RuleFindings& found,
               const std::vector<Answer>& answers) {
  if (found.rules.empty()) return;
  const HornTheory brief = found.truncated ? found.theory() : shortened(found.theory());
  std::vector<HtmlRow> rows;
  AnswerIds first_supports;
  for (std::size_t i = 0; i < brief.size(); ++i) {
    const RuleSupport support = support_of(brief[i], found.rules[i].rule, answers);
    if (!support.explained.empty()) first_supports.push_back(support.explained.front());
    rows.push_back({Html::code(to_text(brief[i], result.schema)),
                    Html::of(found.rules[i].certain ? "certain" : "not proved"),
                    links_to(support.explained), links_to(support.obeying)});
  }
  if (!answers.empty()) {
    page.section("The answers behind each rule");
    page.table({"rule", "how sure", "a \"no\" that it explains, or a confirmation",
                "a \"yes\" that has its conditions"},
               rows);
  }
  page.section("Graph of the rules");
  Result drawn = result;
  if (brief.size() > kMostInDiagram) {
    std::get<RuleFindings>(drawn.findings).rules.resize(kMostInDiagram);
    page.paragraph(
        fmt::format("It shows the {} shortest of {} rules.", kMostInDiagram, brief.size()));
  }
  page.diagram(result_as(drawn, ".dot"), "rules", "Arrows lead from conditions to conclusions.");
  if (!answers.empty()) add_rule_curve(page, std::move(first_supports), answers);
}

void add_concept_curve(ReportPage& page, VersionSpace space, const std::vector<Answer>& answers) {
  std::vector<ChartPoint> points = {{0, log2_of(space.size().value)}};
  const std::size_t step = (answers.size() / kMostCurvePoints) + 1;
  for (const Answer& answer : answers) {
    if (answer.example && !answer.is_retracted) space.add(facts_of({&*answer.example, 1}));
    if (space.is_empty()) break;
    if (answer.id % step != 0 && &answer != &answers.back()) continue;
    const bool is_settled =
        answer.hypothesis && answer.verdict == Verdict::kHolds && !answer.is_retracted;
    points.push_back(
        {static_cast<double>(answer.id), is_settled ? 0 : log2_of(space.size().value)});
  }
  page.section("Learning curve");
  page.chart({.title = "The version space shrinks",
              .x = {.label = "answers", .is_whole = true},
              .y = {"log₂ of the hypotheses left"},
              .series = {{"", std::move(points), SeriesStyle::kLine}}},
             "learning curve",
             space.is_empty() ? "The curve ends where no hypothesis fits every answer."
                              : "At 0, one hypothesis is left.");
}

void add_concept(ReportPage& page, const Result& result, const ConceptFindings& found,
                 const std::vector<Answer>& answers, const std::vector<Example>& given) {
  std::vector<HtmlRow> rows;
  const Conjunction specific = found.specific.value_or(Conjunction());
  for (const Condition& condition : specific.conditions) {
    const Conjunction alone{{condition}};
    AnswerIds explained;
    for (const Answer& answer : answers) {
      if (answer.is_retracted || !answer.example || answer.example->label != Label::kNegative)
        continue;
      if (classify(alone, answer.example->instance) == Label::kNegative)
        explained.push_back(answer.id);
    }
    rows.push_back({Html::code(to_text(alone, result.schema)), links_to(explained)});
  }
  if (!rows.empty() && !answers.empty()) {
    page.section("The answers behind each condition");
    page.table({"condition of S", "a \"no\" that it explains"}, rows);
  }
  const Lattice lattice = version_space_lattice(found, result.schema, kMostInDiagram);
  if (!lattice.truncated && lattice.nodes.size() > 1) {
    page.section("The version space");
    page.diagram(hasse_dot(lattice, result.schema), "version space",
                 "More general concepts stand higher.");
  }
  if (!answers.empty() && found.language != Language::kUnbiased) {
    add_concept_curve(page, VersionSpace(result.schema, found.language, given), answers);
  }
}

void add_transcript(ReportPage& page, const Schema& schema, const std::vector<Answer>& answers) {
  page.section("Transcript");
  if (answers.empty()) {
    page.paragraph(
        "No answers were kept. For the transcript, the answers behind each finding and the "
        "learning "
        "curve, run the learner against an oracle with --answers STORE.");
    return;
  }
  std::vector<HtmlRow> rows;
  std::vector<std::string> ids;
  for (const Answer& answer :
       std::span(answers).first(std::min(answers.size(), kMostTranscribed))) {
    ids.push_back(fmt::format("answer-{}", answer.id));
    constexpr std::int64_t kLatestSecond = 253'402'300'799;  // The end of the year 9999.
    const std::time_t second = std::clamp<std::int64_t>(answer.time_ms / 1000, 0, kLatestSecond);
    rows.push_back({Html::of(std::to_string(answer.id)), Html::code(answer_text(answer, schema)),
                    Html::of(answer.is_retracted ? "retracted" : answer.source),
                    Html::of(fmt::format("{:%F %T}", fmt::gmtime(second)))});
  }
  page.table({"answer", "question", "source", "time (UTC)"}, rows, "transcript", ids);
  if (answers.size() > rows.size()) {
    page.paragraph(fmt::format("Cut after {} of {} answers; `querist answers list` shows all.",
                               rows.size(), answers.size()));
  }
}

}  // namespace

Report run_report(const Result& result, const std::vector<Answer>& answers,
                  const std::vector<Example>& given) {
  const auto* rules = std::get_if<RuleFindings>(&result.findings);
  const std::string subject = rules != nullptr ? "Rules" : "Concept";
  ReportPage page(result.concept_name.empty() ? subject : subject + " for " + result.concept_name,
                  fmt::format("Learner: {}. Status: {}. {}.", result.learner,
                              name_of(result.status), counted(result.schema.size(), "feature")));
  page.section("Result");
  page.preformatted(result_text(result));
  if (rules != nullptr) {
    add_rules(page, result, *rules, answers);
  } else {
    add_concept(page, result, std::get<ConceptFindings>(result.findings), answers, given);
  }
  add_transcript(page, result.schema, answers);
  return std::move(page).finish();
}

}  // namespace querist
