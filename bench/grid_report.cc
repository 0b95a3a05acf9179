#include "querist/bench/grid_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "querist/bench/question_bounds.h"
#include "querist/bench/trials/summary_table.h"
#include "querist/formats/report/page.h"
#include "querist/logic/notation.h"
#include "querist/system/text.h"

namespace querist {
namespace {

/// The summaries that share a section: one family, or all files of a kind, under one condition.
using Study = std::vector<TrialSummary>;

bool is_of_files(const Study& study) { return study.front().first.axis.empty(); }

double size_on_axis(const TrialSummary& summary) {
  return summary.first.axis.empty() ? summary.target_size : static_cast<double>(summary.first.size);
}

/// With the version, where the study has this learner in several.
std::string label_in(const Study& study, const BenchTrial& trial) {
  const std::string label = learner_label(trial);
  const bool has_twin = std::ranges::any_of(study, [&](const TrialSummary& other) {
    return other.first.version != trial.version && learner_label(other.first) == label;
  });
  return has_twin ? label + " " + trial.version : label;
}

/// Each learner's summaries, from the smallest target up.
std::map<std::string, Study> by_learner(const Study& study) {
  std::map<std::string, Study> learners;
  for (const TrialSummary& summary : study)
    learners[label_in(study, summary.first)].push_back(summary);
  for (auto& [label, summaries] : learners) std::ranges::stable_sort(summaries, {}, size_on_axis);
  return learners;
}

/// Few questions are no merit where the result is wrong, or where only the easy runs finished.
std::string flaws_of(const TrialSummary& summary) {
  std::vector<std::string> flaws;
  if (summary.wrong > 0) flaws.push_back(fmt::format("{} wrong", summary.wrong));
  if (summary.finished < summary.runs)
    flaws.push_back(fmt::format("{} unfinished", summary.runs - summary.finished));
  return joined(flaws, ", ");
}

ChartSeries questions_series(const std::string& label, const Study& summaries) {
  const bool are_files = is_of_files(summaries);
  ChartSeries series{label, {}, are_files ? SeriesStyle::kPoints : SeriesStyle::kLineAndPoints};
  std::vector<double> sizes;
  std::vector<double> means;
  TrialSummary all;
  for (const TrialSummary& summary : summaries) {
    all.runs += summary.runs;
    all.finished += summary.finished;
    all.wrong += summary.wrong;
    if (summary.finished == 0) continue;
    const auto [mean, margin] = summary.questions;
    ChartPoint point{.x = size_on_axis(summary), .y = mean, .label = flaws_of(summary)};
    point.tooltip =
        fmt::format("{} on {}: {:.1f} questions{}{}", label, target_label(summary.first), mean,
                    point.label.empty() ? "" : "; ", point.label);
    if (margin) {
      point.low = std::max(mean - *margin, std::min(mean, 1.0));
      point.high = mean + *margin;
    }
    series.points.push_back(std::move(point));
    if (are_files || summary.finished < summary.runs || summary.correct == 0) continue;
    sizes.push_back(size_on_axis(summary));
    means.push_back(mean);
  }
  if (const auto exponent = fitted_exponent(sizes, means))
    series.name += fmt::format(", exponent {:.2f}", *exponent);
  if (const std::string flaws = flaws_of(all); !flaws.empty())
    series.name += fmt::format(" ({} of {})", flaws, counted(all.runs, "run"));
  return series;
}

/// Adds a learner's bound, unless another learner has brought the same line.
void add_bound(Chart& chart, const std::string& name, const Study& summaries,
               std::optional<double> TrialSummary::* bound) {
  ChartSeries line{name, {}, SeriesStyle::kDashed};
  for (const TrialSummary& summary : summaries) {
    if (summary.*bound) line.points.push_back({size_on_axis(summary), *(summary.*bound)});
  }
  const bool is_drawn = std::ranges::any_of(chart.series, [&](const ChartSeries& other) {
    return other.style == line.style &&
           std::ranges::equal(other.points, line.points, {}, &ChartPoint::y, &ChartPoint::y);
  });
  if (line.points.size() > 1 && !is_drawn) chart.series.push_back(std::move(line));
}

Chart questions_chart(const Study& study) {
  Chart chart{.title = "Questions against size",
              .x = {is_of_files(study) ? "size of the target" : study.front().first.axis, true},
              .y = {"questions", true}};
  const auto learners = by_learner(study);
  for (const auto& [label, summaries] : learners)
    chart.series.push_back(questions_series(label, summaries));
  constexpr double kMargin = 1.15;
  const auto [smallest, largest] = std::ranges::minmax(study, {}, size_on_axis);
  if (size_on_axis(smallest) > 0) {
    chart.x.min = size_on_axis(smallest) / kMargin;
    chart.x.max = size_on_axis(largest) * kMargin;
  }
  std::set<double> sizes;
  for (const TrialSummary& summary : study) sizes.insert(size_on_axis(summary));
  chart.x.ticks.assign(sizes.begin(), sizes.end());
  if (is_of_files(study)) return chart;
  for (const auto& [label, summaries] : learners) {
    const BenchTrial& trial = summaries.front().first;
    // The textbook algorithm's bound is so far above all else that it would flatten the chart.
    if (trial.variant == "textbook" && learners.size() > 1) continue;
    add_bound(chart, "upper bound, " + trial.learner, summaries, &TrialSummary::upper_bound);
    add_bound(chart, "lower bound, " + trial.learner, summaries, &TrialSummary::lower_bound);
  }
  return chart;
}

void add_error_chart(ReportPage& page, const Study& study, const std::string& title) {
  const auto rank = [](const TrialSummary& summary) {
    return std::pair(!summary.curve.empty(), size_on_axis(summary));
  };
  const std::string target = target_label(std::ranges::max(study, {}, rank).first);
  Chart chart{.title = "Error against questions", .x = {"questions asked", true}, .y = {"error"}};
  for (const auto& [label, summaries] : by_learner(study)) {
    chart.series.push_back({"", {}, SeriesStyle::kLine});  // Keeps the first chart's colours.
    for (const TrialSummary& summary : summaries) {
      if (target_label(summary.first) != target || summary.curve.empty()) continue;
      chart.series.back().name = label;
      for (const auto& [questions, error] : summary.curve) {
        chart.series.back().points.push_back({static_cast<double>(questions), error});
      }
      ChartPoint& end = chart.series.back().points.back();
      end.tooltip = fmt::format("{}: error {:.3f} after {:.0f} questions", label, end.y, end.x);
    }
  }
  if (std::ranges::all_of(chart.series, [](const auto& series) { return series.points.empty(); }))
    return;
  page.chart(
      chart, "error " + title,
      fmt::format("On {}: the mean share of test instances, about half of them positive, that the "
                  "hypothesis so far labels wrongly. A line ends with its longest run, and a run "
                  "that was stopped keeps its last error.",
                  target));
}

/// The mean of the runs that finished says little where others did not, and nothing where none did.
Html questions_bar(const TrialSummary& summary, double most_questions) {
  if (summary.finished == 0) return {R"(<span class="no">none finished</span>)"};
  constexpr double kLongestRem = 6;
  Html bar{fmt::format(R"(<span class="bar" style="width:{:.2f}rem"></span>)",
                       kLongestRem * summary.questions.mean / most_questions)};
  if (const std::string flaws = flaws_of(summary); !flaws.empty())
    bar.markup += fmt::format(R"( <span class="no">{}</span>)", flaws);
  return bar;
}

void add_bounds_account(ReportPage& page, const Study& study) {
  std::set<std::string> sentences;
  for (const TrialSummary& summary : study) {
    for (std::string& sentence : bound_accounts(summary.first))
      sentences.insert(std::move(sentence));
  }
  for (const std::string& sentence : sentences) page.paragraph(sentence);
}

void add_means(ReportPage& page, const Study& study) {
  std::map<std::string, double> most_questions;
  for (const TrialSummary& summary : study) {
    double& most = most_questions[target_label(summary.first)];
    most = std::max({most, summary.questions.mean, 1.0});
  }
  std::vector<std::string> headings = summary_headings();
  headings.insert(headings.begin() + 1, "side by side");
  headings.insert(headings.begin(), is_of_files(study) ? "target" : study.front().first.axis);
  std::vector<HtmlRow> rows;
  for (const TrialSummary& summary : study) {
    const BenchTrial& trial = summary.first;
    HtmlRow& row = rows.emplace_back(
        HtmlRow{Html::of(is_of_files(study) ? trial.family : std::to_string(trial.size))});
    for (const std::string& cell : summary_cells(summary)) row.push_back(Html::of(cell));
    row[1] = Html::of(label_in(study, trial));
    row.insert(row.begin() + 2, questions_bar(summary, most_questions[target_label(trial)]));
  }
  page.table(headings, rows, "numbers");
}

std::map<std::string, Study> studies_of(const std::vector<BenchTrial>& trials) {
  std::map<std::string, Study> studies;
  for (const TrialSummary& summary : summarise(trials)) {
    BenchTrial shared = summary.first;
    if (shared.learner == "passive") shared.settings.clear();  // It belongs beside the active ones.
    const std::string targets =
        shared.axis.empty() ? "Files" : shared.family + " by " + shared.axis;
    studies[targets + ", " + conditions_label(shared)].push_back(summary);
  }
  return studies;
}

void add_failures(ReportPage& page, const std::vector<BenchTrial>& trials) {
  std::vector<HtmlRow> rows;
  for (const BenchTrial& trial : trials) {
    if (trial.correct) continue;
    rows.push_back({Html::of(target_label(trial)), Html::of(learner_label(trial)),
                    Html::of(conditions_label(trial)), Html::of(std::to_string(trial.seed)),
                    Html::of(trial.failed() ? trial.error : trial.status)});
  }
  if (rows.empty()) return;
  page.section("Runs that did not end with their target");
  page.paragraph("Those that failed or were stopped are in no mean of questions.");
  page.table({"target", "learner", "conditions", "seed", "outcome"}, rows);
}

}  // namespace

Report grid_report(const std::vector<BenchTrial>& trials) {
  ReportPage page(
      "Query counts",
      fmt::format(
          "{}, of which {} passed the check against the target. Figures are means over seeds, "
          "with 95% confidence intervals.",
          counted(trials.size(), "run"), std::ranges::count(trials, true, &BenchTrial::correct)));
  page.paragraph(
      "\"Right\" counts the results with just the target's positives. \"Overlap\" is the share "
      "that both allow of the instances that either does. \"Other\" counts equivalence and "
      "implication queries; \"sent\" the rules, conditions or constraints in all the hypotheses "
      "offered, and \"largest\" those in the largest one.");
  for (const ShardGap& gap : shard_gaps(trials)) page.paragraph(gap.sentence());
  for (const auto& [title, study] : studies_of(trials)) {
    page.section(title);
    if (std::ranges::any_of(study, [](const TrialSummary& each) { return each.finished > 0; })) {
      page.chart(questions_chart(study), "questions " + title,
                 is_of_files(study)
                     ? "Both axes are logarithmic. The files are unrelated, so no line is fitted."
                     : "Both axes are logarithmic. An exponent is the slope of the least-squares "
                       "line, over the sizes at which all runs finished and some were right.");
    }
    add_error_chart(page, study, title);
    if (by_learner(study).contains("passive")) {
      page.paragraph(
          "The passive learner asks nothing. It is handed random examples, half of them positive, "
          "and stops at an error of epsilon, where the others start from one positive and end "
          "exact.");
    }
    add_means(page, study);
    add_bounds_account(page, study);
  }
  add_failures(page, trials);
  return std::move(page).finish();
}

}  // namespace querist
