#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "querist/formats/report/sections.h"
#include "querist/logic/concepts/version_space/tolerant_space.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

constexpr std::size_t kMostCurvePoints = 200;
constexpr std::size_t kMostMarkedPoints = 40;

/// At most kMostCurvePoints of `points`, evenly spaced, with the last, which shows its tooltip.
ChartSeries curve_of(std::string name, const std::vector<ChartPoint>& points) {
  ChartSeries series{std::move(name)};
  const std::size_t step = (points.size() / kMostCurvePoints) + 1;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i % step == 0 || i + 1 == points.size()) series.points.push_back(points[i]);
  }
  if (series.points.size() > kMostMarkedPoints) series.style = SeriesStyle::kLine;
  series.points.back().label = series.points.back().tooltip;
  return series;
}

ChartPoint point_after(std::int64_t answers, double y, const std::string& what) {
  return {.x = static_cast<double>(answers),
          .y = y,
          .tooltip = fmt::format("{} after {}", what,
                                 counted(static_cast<std::uint64_t>(answers), "answer"))};
}

bool confirms_whole(const Answer& answer) {
  return answer.kind == QuestionKind::kEquivalence && answer.verdict == Verdict::kHolds &&
         !answer.is_retracted;
}

/// For each claim that has one, the first answer behind it, ascending; 0 for what was given.
std::vector<std::int64_t> first_grounds(const std::vector<Grounds>& grounds,
                                        const std::vector<Answer>& answers) {
  const auto whole = std::ranges::find_if(answers, confirms_whole);
  std::vector<std::int64_t> firsts;
  for (const Grounds& each : grounds) {
    std::vector<std::int64_t> ids = each.confirmations;
    if (!each.refusals.empty()) ids.push_back(each.refusals.front()->answer);
    if (each.is_given) ids.push_back(0);
    if (whole != answers.end()) ids.push_back(whole->id);
    if (!ids.empty()) firsts.push_back(std::ranges::min(ids));
  }
  std::ranges::sort(firsts);
  return firsts;
}

ChartPoint space_point(std::int64_t answers, const Count& size) {
  return point_after(answers, log2_of(size.value),
                     to_text(size) + (size.value == 1 ? " hypothesis" : " hypotheses"));
}

/// The version space as the learner had it, fed one answer after another.
class SpaceReplay {
 public:
  SpaceReplay(const ReportedRun& run, const ConceptFindings& found)
      : space_(run.schema, found.language, found.tolerance), waiting_(run.observations) {
    take_examples(0);
    for (const Rule& rule : run.record.background) space_.add({}, facts_of(rule));
  }

  void take(const Answer& answer) {
    take_examples(answer.id);
    if (answer.is_retracted || answer.verdict != Verdict::kHolds) return;
    if (answer.rule) space_.add({}, facts_of(*answer.rule));
    is_settled_ = is_settled_ || confirms_whole(answer);
  }

  [[nodiscard]] bool is_empty() const { return space_.is_empty(); }
  [[nodiscard]] Count size() const { return is_settled_ ? Count{1} : space_.size(); }

 private:
  void take_examples(std::int64_t last_id) {
    std::vector<Example> examples;
    for (; !waiting_.empty() && waiting_.front().answer <= last_id; waiting_ = waiting_.subspan(1))
      examples.push_back(waiting_.front().example);
    space_.add(facts_of(examples));
  }

  TolerantSpace space_;
  std::span<const Observation> waiting_;
  bool is_settled_ = false;
};

}  // namespace

void add_claim_curve(ReportPage& page, const ReportedRun& run, std::string_view noun,
                     const std::vector<Grounds>& grounds) {
  const std::vector<Answer>& answers = run.record.answers;
  if (answers.empty() || grounds.empty()) return;
  const std::vector<std::int64_t> firsts = first_grounds(grounds, answers);
  std::vector<ChartPoint> borne_out;
  for (std::int64_t id = 0; id <= answers.back().id; ++id) {
    const auto so_far = std::ranges::upper_bound(firsts, id) - firsts.begin();
    borne_out.push_back(
        point_after(id, static_cast<double>(so_far),
                    fmt::format("{} of {}", so_far, counted(grounds.size(), noun))));
  }
  std::vector<ChartPoint> offered;
  for (const Answer& answer : answers) {
    if (answer.kind != QuestionKind::kEquivalence) continue;
    offered.push_back(point_after(answer.id, static_cast<double>(answer.hypothesis_size),
                                  fmt::format("{} offered", answer.hypothesis_size)));
  }
  Chart chart{
      .title = "Learning curve",
      .x = {.label = "answers", .is_whole = true},
      .y = {.label = fmt::format("{}s", noun), .is_whole = true},
      .series = {curve_of(fmt::format("final {}s with an answer behind them", noun), borne_out)}};
  if (!offered.empty()) chart.series.push_back(curve_of("size of the hypothesis offered", offered));
  page.section("Learning curve");
  page.chart(chart, "learning curve",
             fmt::format("Behind a {} stands a no that it explains, or an answer that confirms it "
                         "or the whole result.",
                         noun));
}

void add_space_curve(ReportPage& page, const ReportedRun& run, const ConceptFindings& found) {
  const std::vector<Answer>& answers = run.record.answers;
  Count last{.is_estimate = found.size_is_estimate};
  if (answers.empty() || found.language == Language::kUnbiased ||
      last.value.set_str(found.version_space_size, 10) != 0) {
    return;
  }
  SpaceReplay space(run, found);
  if (space.is_empty()) return;
  std::vector<ChartPoint> points = {space_point(0, space.size())};
  std::string caption = "At 0, one hypothesis is left.";
  const auto step = static_cast<std::int64_t>(answers.size() / kMostCurvePoints) + 1;
  for (const Answer& answer : answers) {
    space.take(answer);
    if (space.is_empty()) {
      caption = fmt::format("No hypothesis fits the first {}.", counted(answer.id, "answer"));
      break;
    }
    if (answer.id % step == 0 && &answer != &answers.back())
      points.push_back(space_point(answer.id, space.size()));
  }
  // The learner counts with more effort than there is time for at each point.
  if (last.value > 0) points.push_back(space_point(answers.back().id, last));
  page.section("Learning curve");
  page.chart({.title = "The version space shrinks",
              .x = {.label = "answers", .is_whole = true},
              .y = {"log₂ of the hypotheses left"},
              .series = {curve_of("", points)}},
             "learning curve", caption);
}

}  // namespace querist
