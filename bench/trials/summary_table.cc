#include "querist/bench/trials/summary_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>

#include "querist/formats/json.h"
#include "querist/system/escape.h"

namespace querist {
namespace {

std::string rounded_count(double count) {
  if (count >= 1e7) return fmt::format("{:.1e}", count);
  return fmt::format("{:.{}f}", count, count < 100 ? 1 : 0);
}

/// Only the same positives show as 1.
std::string overlap_text(const std::optional<double>& overlap) {
  if (!overlap) return "-";
  return *overlap == 1 ? "1" : fmt::format("{:.3f}", std::min(*overlap, 0.999));
}

std::string aligned_line(const std::vector<std::string>& cells,
                         const std::vector<std::size_t>& widths) {
  std::string line = fmt::format("  {:<{}}", cells[0], widths[0]);
  for (std::size_t i = 1; i < cells.size(); ++i)
    line += fmt::format("  {:>{}}", cells[i], widths[i]);
  return line + "\n";
}

boost::json::value number_or_null(const std::optional<double>& number) {
  return number ? boost::json::value(*number) : boost::json::value();
}

}  // namespace

std::vector<std::string> summary_headings() {
  return {"learner", "right",   "overlap",     "questions",   "95% CI",  "membership", "other",
          "sent",    "largest", "lower bound", "upper bound", "seconds", "MB"};
}

std::vector<std::string> summary_cells(const TrialSummary& summary) {
  std::vector<std::string> cells = {learner_label(summary.first),
                                    fmt::format("{}/{}", summary.correct, summary.runs),
                                    overlap_text(summary.overlap)};
  const auto or_dash = [](const std::optional<double>& count, const std::string& prefix = "") {
    return count ? prefix + rounded_count(*count) : "-";
  };
  if (summary.finished > 0) {
    cells.insert(
        cells.end(),
        {rounded_count(summary.questions.mean), or_dash(summary.questions.margin, "±"),
         rounded_count(summary.membership.mean), rounded_count(summary.equivalence.mean),
         rounded_count(summary.rules_sent), rounded_count(summary.largest_hypothesis),
         or_dash(summary.lower_bound), or_dash(summary.upper_bound),
         fmt::format("{:.3f}", summary.seconds.mean),
         summary.peak_memory_mb > 0 ? fmt::format("{:.0f}", summary.peak_memory_mb) : "-"});
  }
  cells.resize(summary_headings().size(), "-");
  return cells;
}

std::string summaries_text(const std::vector<TrialSummary>& summaries) {
  std::vector<std::vector<std::string>> rows = {summary_headings()};
  for (const TrialSummary& summary : summaries) rows.push_back(summary_cells(summary));
  std::vector<std::size_t> widths(rows.front().size());
  for (auto& row : rows) {
    row[0] = printable(row[0]);
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text = aligned_line(rows.front(), widths);
  std::string last_title;
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    const TrialSummary& summary = summaries[i];
    const std::string title = target_label(summary.first) + ", " + conditions_label(summary.first);
    if (title != last_title) text += printable(title) + "\n";
    last_title = title;
    text += aligned_line(rows[i + 1], widths);
    if (summary.finished < summary.runs) {
      text += fmt::format(
          "    {} of these failed or were stopped, and are not in the means of questions\n",
          summary.runs - summary.finished);
    }
  }
  return text;
}

std::string summaries_json(const std::vector<TrialSummary>& summaries,
                           const std::vector<ShardGap>& gaps) {
  boost::json::array groups;
  for (const TrialSummary& summary : summaries) {
    const BenchTrial& first = summary.first;
    boost::json::object group{
        {"learner", first.learner}, {"variant", first.variant},     {"target", target_label(first)},
        {"policy", first.policy},   {"noise", first.noise},         {"settings", first.settings},
        {"runs", summary.runs},     {"finished", summary.finished}, {"correct", summary.correct}};
    group["overlap"] = number_or_null(summary.overlap);
    if (summary.finished > 0) {
      group["rules_sent"] = summary.rules_sent;
      group["largest_hypothesis"] = summary.largest_hypothesis;
      group["questions"] = summary.questions.mean;
      group["questions_margin"] = number_or_null(summary.questions.margin);
      group["membership"] = summary.membership.mean;
      group["equivalence_and_implication"] = summary.equivalence.mean;
      group["lower_bound"] = number_or_null(summary.lower_bound);
      group["upper_bound"] = number_or_null(summary.upper_bound);
      group["seconds"] = summary.seconds.mean;
      group["peak_memory_mb"] = summary.peak_memory_mb;
    }
    groups.push_back(std::move(group));
  }
  boost::json::array missing;
  for (const ShardGap& gap : gaps) {
    missing.push_back(boost::json::object{{"shard", gap.shard.index},
                                          {"of", gap.shard.count},
                                          {"runs", gap.shard.runs()},
                                          {"found", gap.found}});
  }
  return json_text(boost::json::object{{"format_version", kJsonFormatVersion},
                                       {"groups", std::move(groups)},
                                       {"missing_shards", std::move(missing)}});
}

}  // namespace querist
