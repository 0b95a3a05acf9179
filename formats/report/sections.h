#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "querist/formats/report/grounds.h"
#include "querist/formats/report/page.h"
#include "querist/logic/declared_view.h"

// The sections of a run's report. Each leaves the page alone where it has nothing to show.
namespace querist {

/// The transcript and the table of given examples are cut here.
inline constexpr std::size_t kMostTranscribed = 20'000;

/// What every section draws on.
struct ReportedRun {
  const Result& result;
  const DeclaredView& view;
  /// Of the observations and the claims: the declared features, unless some answer is about
  /// attributes that stand for no values.
  const Schema& schema;
  const RunRecord& record;
  std::vector<Observation> observations;

  [[nodiscard]] bool has_declared_values() const { return &schema == &view.features(); }
  [[nodiscard]] bool has_commands() const { return record.command_for && has_declared_values(); }
  /// "works" and "fails" for a program; otherwise "yes" and "no".
  [[nodiscard]] std::string_view word_for(Label label) const {
    if (record.program.empty()) return name_of(label);
    return label == Label::kPositive ? "works" : "fails";
  }
};

/// The claims from `first` to before `end`, numbered, each with its closest no and yes.
void add_claim_entries(ReportPage& page, const ReportedRun& run, const std::vector<Claim>& claims,
                       const std::vector<Grounds>& grounds, std::size_t first, std::size_t end);
/// The features of which no claim speaks, with the positives that show why.
void add_free_features(ReportPage& page, const ReportedRun& run, std::string_view noun,
                       const std::vector<Claim>& claims);

/// Which values exclude or need each other.
void add_rule_picture(ReportPage& page, const ReportedRun& run, const LearnedConstraints& found);
/// For each relation, the answers on both sides of it.
void add_borders(ReportPage& page, const ReportedRun& run, const LearnedConstraints& found);
/// A box in which the reader picks a case, and gets the verdict of `querist check`.
void add_try_box(ReportPage& page, const ReportedRun& run, const std::vector<Claim>& claims);

/// The rules or constraints that the answers implied, as they came. `lines_of` lists a result's.
void add_result_curve(ReportPage& page, const ReportedRun& run, std::string_view noun,
                      std::vector<std::string> (*lines_of)(const Result&));
/// The size of the version space, as the answers came.
void add_space_curve(ReportPage& page, const ReportedRun& run, const ConceptFindings& found);

/// Which values and pairs of values have worked. Nothing where the answers are not at hand.
void add_value_pairs(ReportPage& page, const ReportedRun& run, const LearnedConstraints& found);

}  // namespace querist
