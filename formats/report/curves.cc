#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>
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

void add_result_curve(ReportPage& page, const ReportedRun& run, std::string_view noun,
                      std::vector<std::string> (*lines_of)(const Result&)) {
  constexpr std::size_t kSteps = 8;
  const std::vector<Answer>& answers = run.record.answers;
  if (answers.empty() || !run.record.result_after) return;
  const std::vector<std::string> last = lines_of(run.result);
  const std::set<std::string> kept(last.begin(), last.end());
  std::vector<ChartPoint> all;
  std::vector<ChartPoint> lasting;
  const auto add_point = [&](std::size_t count, const std::vector<std::string>& lines) {
    const auto stay = std::ranges::count_if(lines, [&](auto& line) { return kept.contains(line); });
    const auto at = static_cast<std::int64_t>(count);
    all.push_back(point_after(at, static_cast<double>(lines.size()), counted(lines.size(), noun)));
    lasting.push_back(
        point_after(at, static_cast<double>(stay), fmt::format("{} that stayed", stay)));
  };
  // Each point takes a run of the learner, so a slow one gets fewer, and most of those early on.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  const std::size_t step = ((answers.size() - 1) / kSteps) + 1;
  for (std::size_t count = 0; count < answers.size(); count += step) {
    if (std::chrono::steady_clock::now() > deadline) break;
    const Result early = run.record.result_after(count);
    if (early.status != Status::kInconsistent) add_point(count, lines_of(early));
  }
  add_point(answers.size(), last);
  std::vector<ChartPoint> offered;
  for (const Answer& answer : answers) {
    if (answer.kind != QuestionKind::kEquivalence) continue;
    offered.push_back(point_after(answer.id, static_cast<double>(answer.hypothesis_size),
                                  fmt::format("{} offered", answer.hypothesis_size)));
  }
  Chart chart{.title = "Learning curve",
              .x = {.label = "answers", .is_whole = true},
              .y = {.label = fmt::format("{}s", noun), .is_whole = true},
              .series = {curve_of("implied by the answers so far", all),
                         curve_of("of those, in the result", lasting)}};
  chart.series.front().points.back().label.clear();
  chart.series.back().points.back().label.clear();
  if (!offered.empty()) chart.series.push_back(curve_of("size of the hypothesis offered", offered));
  page.section("Learning curve");
  page.chart(chart, "learning curve",
             "Each point is what the learner makes of just the answers up to there.");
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
