// A relation between two features is drawn over those two, with what it forbids shaded. Any other
// is drawn by the values of its sides, where its border is a straight line.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "querist/formats/report/sections.h"
#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/constraints/relation_text.h"
#include "querist/logic/constraints/wording.h"

namespace querist {
namespace {

constexpr std::uint64_t kMostStripes = 160;
constexpr std::size_t kMostBorders = 24;
constexpr std::size_t kMostRunsOnASide = 600;

/// A feature's values along an axis. A stripe is one value, or many of a wide range.
struct Stripes {
  explicit Stripes(const Feature& feature) : axis{feature.name} {
    const bool is_range = feature.kind == FeatureKind::kInteger;
    const auto first = static_cast<double>(feature.lowest());
    const auto last = static_cast<double>(feature.max);
    is_exact = last - first < kMostStripes;
    axis.is_whole = true;
    axis.is_log = is_range && first >= 1 && last > 10'000 * first;
    axis.min = first - 0.5;
    axis.max = last + 0.5;
    if (!is_range) {
      for (Value value = 0; value <= feature.max; ++value)
        axis.names.push_back(feature.value_name(value));
    }
    const double count = is_exact ? last - first + 1 : kMostStripes;
    for (int i = 0; i <= count; ++i) {
      edges.push_back(axis.is_log ? *axis.min * std::pow(*axis.max / *axis.min, i / count)
                                  : *axis.min + ((*axis.max - *axis.min) * i / count));
    }
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
      middles.push_back(
          std::clamp<Value>(std::llround((edges[i] + edges[i + 1]) / 2), feature.min, feature.max));
    }
  }

  ChartAxis axis;
  bool is_exact = false;
  std::vector<double> edges;
  std::vector<Value> middles;
};

/// Whether it forbids a region with a smooth edge, which a coarse grid shows truly.
bool is_smooth(const Relation& relation) {
  bool has_remainder = false;
  for_each_part(relation, [&](const Expression& part) {
    has_remainder = has_remainder || part.kind() == Expression::Kind::kRemainder;
  });
  return relation.sign < Sign::kEqual && !has_remainder;
}

/// With each answer on a few single values, as a person gives them; the other values are unknown.
std::vector<Observation> with_partial_cases(const ReportedRun& run) {
  std::vector<Observation> all = run.observations;
  for (const Answer& answer : run.record.answers) {
    const Label label = label_of_combination(answer.verdict);
    if (!answer.combination || !answer.combination->relations.empty() || answer.is_retracted ||
        answer.verdict == Verdict::kNoneFound || label == Label::kUnknown) {
      continue;
    }
    std::vector<Value> values(run.schema.size(), kUnknownValue);
    for (const auto& [feature, allowed] : answer.combination->conditions) {
      if (allowed.count() == 1) values[feature] = allowed.min();
    }
    all.push_back({{Instance(values), label}, answer.id});
  }
  return all;
}

class BorderChart {
 public:
  BorderChart(const ReportedRun& run, const std::vector<Observation>& cases,
              const Conjunction& never, const Relation& breach)
      : run_(run), breach_(breach) {
    Conjunction rest = never;
    std::erase(rest.relations, breach);
    for (const Observation& each : cases) {
      const Example& example = each.example;
      const auto is_open = [&](std::size_t i) { return example.instance[i] == kUnknownValue; };
      if (std::ranges::any_of(breach.features(), is_open)) continue;
      const Label breaks = classify(breach, example.instance);
      // A refusal on the allowed side has another cause.
      if (classify(rest, example.instance) == Label::kPositive &&
          (example.label == Label::kPositive || breaks == Label::kPositive)) {
        seen_.push_back(&each);
      }
    }
    chart_.width = 520;
    chart_.height = 340;
    if (!draw_over_features()) draw_over_sides();
  }

  [[nodiscard]] const Chart& chart() const { return chart_; }
  [[nodiscard]] const std::string& legend() const { return legend_; }
  [[nodiscard]] bool is_empty() const { return seen_.empty() && chart_.shaded.empty(); }

 private:
  /// `place` gives an observation's point, if it has one.
  template <typename Place>
  void add_runs(const Place& place) {
    for (const Label label : {Label::kPositive, Label::kNegative}) {
      ChartSeries series{std::string(run_.word_for(label)), {}, SeriesStyle::kPoints};
      std::set<std::pair<double, double>> taken;
      for (const Observation* each : seen_) {
        std::optional<ChartPoint> point =
            each->example.label == label ? place(*each) : std::nullopt;
        if (!point || taken.size() == kMostRunsOnASide || !taken.emplace(point->x, point->y).second)
          continue;
        point->tooltip = fmt::format(
            "{} {}: {}", each->answer != 0 ? "answer" : "example",
            each->answer != 0 ? static_cast<std::size_t>(each->answer) : each->given_row,
            run_.word_for(label));
        for (const std::size_t i : breach_.features()) {
          point->tooltip += fmt::format(", {} = {}", run_.schema[i].name,
                                        run_.schema[i].value_name(each->example.instance[i]));
        }
        series.points.push_back(*std::move(point));
      }
      if (series.points.empty()) series.name.clear();
      chart_.series.push_back(std::move(series));
    }
  }

  bool draw_over_features() {
    const std::vector<std::size_t> features = breach_.features();
    if (features.size() != 2) return false;
    const Stripes across(run_.schema[features[0]]);
    const Stripes up(run_.schema[features[1]]);
    if (!(across.is_exact && up.is_exact) && !is_smooth(breach_)) return false;
    std::vector<Interval> box(features[1] + 1);
    for (std::size_t x = 0; x < across.middles.size(); ++x) {
      box[features[0]] = {across.middles[x], across.middles[x]};
      bool goes_on = false;
      for (std::size_t y = 0; y < up.middles.size(); ++y) {
        box[features[1]] = {up.middles[y], up.middles[y]};
        const bool is_forbidden = classify(breach_, box) == Label::kPositive;
        if (is_forbidden && !goes_on)
          chart_.shaded.push_back({across.edges[x], across.edges[x + 1], up.edges[y]});
        if (is_forbidden) chart_.shaded.back().top = up.edges[y + 1];
        goes_on = is_forbidden;
      }
    }
    chart_.x = across.axis;
    chart_.y = up.axis;
    add_runs([&](const Observation& each) {
      const Instance& instance = each.example.instance;
      return std::optional(ChartPoint{static_cast<double>(instance[features[0]]),
                                      static_cast<double>(instance[features[1]])});
    });
    legend_ = "What it forbids is shaded.";
    return true;
  }

  [[nodiscard]] std::string text_of(const Expression& side) const {
    return infix_text(side, [&](const Expression& part) {
      return part.is_feature() ? std::optional(run_.schema[part.feature()].name) : std::nullopt;
    });
  }

  /// Against a constant there is just one side to show, so the answers stand in their order.
  void draw_over_sides() {
    const bool is_swapped = breach_.left.kind() == Expression::Kind::kConstant;
    const Expression& shown = is_swapped ? breach_.right : breach_.left;
    const Expression& bound = is_swapped ? breach_.left : breach_.right;
    const bool is_level = bound.kind() == Expression::Kind::kConstant;
    chart_.x = {.label = is_level ? "answer" : text_of(bound), .is_whole = true};
    chart_.y = {.label = text_of(shown), .is_whole = true};
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    add_runs([&](const Observation& each) -> std::optional<ChartPoint> {
      const auto x = is_level ? each.answer : bound.value_in(each.example.instance);
      const auto y = shown.value_in(each.example.instance);
      if (!x || !y) return std::nullopt;
      least = std::min(least, static_cast<double>(*x));
      most = std::max(most, static_cast<double>(*x));
      return ChartPoint{static_cast<double>(*x), static_cast<double>(*y)};
    });
    if (!has_right_side(breach_.sign) || least > most) return;
    const auto level = static_cast<double>(bound.constant());
    chart_.series.push_back({fmt::format("{} = {}", text_of(shown), text_of(bound)),
                             {{least, is_level ? level : least}, {most, is_level ? level : most}},
                             SeriesStyle::kDashed});
    legend_ = "The dashed line is its border.";
  }

  const ReportedRun& run_;
  const Relation& breach_;
  std::vector<const Observation*> seen_;
  Chart chart_;
  std::string legend_;
};

}  // namespace

void add_borders(ReportPage& page, const ReportedRun& run, const LearnedConstraints& found) {
  if (!has_relations(found.constraints)) return;
  const std::vector<Observation> cases = with_partial_cases(run);
  std::size_t drawn = 0;
  for (const Constraint& constraint : found.constraints) {
    for (const Relation& breach : constraint.never.relations) {
      if (drawn == kMostBorders)
        return page.paragraph(fmt::format("Only the first {} relations are drawn.", kMostBorders));
      const BorderChart border(run, cases, constraint.never, breach);
      if (border.is_empty()) continue;
      if (drawn++ == 0) {
        page.section("The border of each relation");
        page.paragraph(
            "Each picture has the answered cases to which its rule applies. Those that were "
            "refused for "
            "another cause alone are left out.");
      }
      const std::string rule = phrase_of(constraint.never, run.schema);
      page.chart(border.chart(), "border " + rule, fmt::format("{}. {}", rule, border.legend()));
    }
  }
}

}  // namespace querist
