#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "querist/formats/report/sections.h"
#include "querist/logic/constraints/cells.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/constraints/wording.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist {
namespace {

constexpr std::size_t kMostGridValues = 60;
constexpr std::size_t kMostCountedValues = 1000;

enum class PairState : std::uint8_t { kWorked, kUntried, kForbidden };

/// What is known of each pair of some values, which are in the features' order. A value paired with
/// itself stands for the value alone.
class PairStates {
 public:
  PairStates(const std::vector<Condition>& values, const ReportedRun& run,
             const Constraints& constraints)
      : values_(values),
        solver_(run.schema, constraints),
        worked_(values.size(), AttributeSet(values.size())),
        allowed_(worked_) {
    for (const Observation& each : run.observations) {
      if (each.example.label == Label::kPositive) mark(each.example.instance, worked_);
    }
    for (const Answer& answer : run.record.answers) {
      if (!answer.combination || answer.is_retracted || answer.verdict != Verdict::kRefuted)
        continue;
      mark_where(worked_, [&](const Condition& value) {
        return std::ranges::any_of(answer.combination->conditions, [&](const Condition& asked) {
          return asked.feature == value.feature &&
                 (answer.put_as == PutAs::kEach ? !(asked.matching & value.matching).empty()
                                                : asked.matching.is_subset_of(value.matching));
        });
      });
    }
  }

  /// For `first` up to `second`.
  PairState of(std::size_t first, std::size_t second) {
    if (worked_[first].contains(second)) return PairState::kWorked;
    if (allowed_[first].contains(second)) return PairState::kUntried;
    Conjunction both{{values_[first]}};
    if (first != second) both.conditions.push_back(values_[second]);
    const std::optional<Instance> model = solver_.find(both);
    if (model) mark(*model, allowed_);
    return model ? PairState::kUntried : PairState::kForbidden;
  }

 private:
  void mark(const Instance& instance, std::vector<AttributeSet>& pairs) const {
    mark_where(pairs, [&](const Condition& value) {
      return value.matching.contains(instance[value.feature]);
    });
  }

  template <typename IsHeld>
  void mark_where(std::vector<AttributeSet>& pairs, const IsHeld& is_held) const {
    AttributeSet held(values_.size());
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (is_held(values_[i])) held.insert(i);
    }
    for (const std::size_t i : held) pairs[i] |= held;
  }

  const std::vector<Condition>& values_;
  ConstraintSolver solver_;
  std::vector<AttributeSet> worked_;
  std::vector<AttributeSet> allowed_;
};

/// The values of whole features, as many as `most` allows; for an ordered feature, the ranges that
/// no constraint divides. Those of relations have no such ranges. Says whether that was all.
bool gather_values(const AttributeSet& features, std::size_t most, const Schema& schema,
                   const Constraints& constraints, std::vector<Condition>& values) {
  const Cells ranges = cells_between_borders(schema, constraints);
  std::set<std::size_t> related;
  for (const Conjunction& never : constraints.forbidden) {
    for (const std::size_t feature : features_of({.relations = never.relations}))
      related.insert(feature);
  }
  bool is_all = true;
  for (const std::size_t feature : features) {
    if (related.contains(feature)) continue;
    std::vector<Condition> own;
    if (schema[feature].is_ordered()) {
      for (const auto& [min, max] : ranges[feature])
        own.push_back({feature, ValueSet::between(min, max)});
    } else {
      for (const Value value : ValueSet::all_of(schema[feature]).values())
        own.push_back({feature, ValueSet::of({value})});
    }
    if (own.size() < 2) continue;
    const bool fits = values.size() + own.size() <= most;
    if (fits) values.insert(values.end(), own.begin(), own.end());
    is_all = is_all && fits;
  }
  return is_all;
}

std::string pair_cell(PairState state, const std::string& names) {
  if (state == PairState::kWorked)
    return fmt::format(R"(<td class="yes" title="{}: worked">✓</td>)", names);
  if (state == PairState::kForbidden)
    return fmt::format(R"(<td class="no" title="{}: forbidden">✗</td>)", names);
  return fmt::format(R"(<td class="untried" title="{}: allowed, but never seen">?</td>)", names);
}

void add_pair_grid(ReportPage& page, const ReportedRun& run, const Constraints& constraints) {
  AttributeSet named(run.schema.size());
  for (const Conjunction& never : constraints.forbidden) {
    for (const std::size_t feature : features_of(never)) named.insert(feature);
  }
  std::vector<Condition> values;
  const bool is_all = gather_values(named, kMostGridValues, run.schema, constraints, values);
  if (values.empty()) return;
  PairStates states(values, run, constraints);
  std::vector<std::string> names;
  for (const Condition& value : values) names.push_back(html_escaped(phrase_of(value, run.schema)));
  std::string rows;
  std::string columns;
  for (std::size_t row = 0; row < values.size(); ++row) {
    rows += fmt::format("<tr><th scope=\"row\">{}</th>", names[row]);
    for (std::size_t column = 0; column < row; ++column) {
      rows += values[row].feature == values[column].feature
                  ? "<td></td>"
                  : pair_cell(states.of(column, row), names[column] + " with " + names[row]);
    }
    rows += pair_cell(states.of(row, row), names[row]) + "</tr>\n";
    columns += fmt::format("<th scope=\"col\"><span>{}</span></th>", names[row]);
  }
  page.fold("Each pair of values");
  page.markup(
      {R"(<p><span class="yes">✓</span> has worked; <span class="no">✗</span> no valid )"
       R"(instance has both; <span class="untried">?</span> is allowed, but was never seen to work. )"
       "The last cell of a row is its value alone. A constraint on three or more features "
       "may leave no mark here.</p>"});
  page.paragraph(is_all ? "Only the features that are in a constraint are shown."
                        : fmt::format("There is room for {} values, so some of the features that "
                                      "are in a constraint are left out.",
                                      kMostGridValues));
  page.markup({fmt::format(R"(<div class="scroll" tabindex="0"><table class="pairs"><tbody>{})"
                           "</tbody><tfoot><tr><td></td>{}</tr></tfoot></table></div>",
                           rows, columns)});
}

std::vector<HtmlRow> coverage_rows(const std::vector<Condition>& values, PairStates states) {
  std::array<std::array<std::size_t, 3>, 2> counts{};
  for (std::size_t second = 0; second < values.size(); ++second) {
    for (std::size_t first = 0; first <= second; ++first) {
      if (first != second && values[first].feature == values[second].feature) continue;
      ++counts[first == second ? 0 : 1][static_cast<std::size_t>(states.of(first, second))];
    }
  }
  std::vector<HtmlRow> rows = {{Html::of("values")}, {Html::of("pairs")}};
  for (std::size_t size = 0; size < rows.size(); ++size) {
    for (const std::size_t count : counts[size]) rows[size].push_back({std::to_string(count)});
  }
  return rows;
}

/// Returns whether there was a pair to count.
bool add_coverage(ReportPage& page, const ReportedRun& run, const Constraints& constraints) {
  std::vector<Condition> values;
  const bool is_all = gather_values(AttributeSet::full(run.schema.size()), kMostCountedValues,
                                    run.schema, constraints, values);
  if (values.empty() || values.front().feature == values.back().feature) return false;
  const std::vector<HtmlRow> rows = coverage_rows(values, PairStates(values, run, constraints));
  page.section("What was covered");
  page.table({"", "have worked", "allowed, but never seen to work", "forbidden"}, rows, "coverage");
  if (has_relations(constraints)) page.paragraph("The features of relations are left out.");
  if (std::ranges::any_of(run.schema, &Feature::is_ordered)) {
    page.paragraph(
        "A range of an ordered feature that no constraint divides counts as one value, and a "
        "feature with only one value is left out.");
  }
  if (!is_all) page.paragraph(fmt::format("Only {} values were counted.", values.size()));
  return true;
}

}  // namespace

void add_value_pairs(ReportPage& page, const ReportedRun& run, const LearnedConstraints& found) {
  if (run.record.answers.empty() && run.record.given.empty()) return;
  const Constraints constraints = forbidden_by(found.constraints);
  try {
    if (add_coverage(page, run, constraints)) add_pair_grid(page, run, constraints);
  } catch (const OutOfReach&) {
    page.paragraph("The arithmetic of these rules is too hard to say which pairs they allow.");
  }
}

}  // namespace querist
