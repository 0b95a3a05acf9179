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
};

/// Each claim with its closest no and yes. `noun` is what the result calls one.
void add_grounds(ReportPage& page, const ReportedRun& run, std::string_view noun,
                 const std::vector<Claim>& claims, const std::vector<Grounds>& grounds);
/// The features of which no claim speaks, with the positives that show why.
void add_free_features(ReportPage& page, const ReportedRun& run, std::string_view noun,
                       const std::vector<Claim>& claims);

/// How many of the claims had an answer behind them, as the answers came.
void add_claim_curve(ReportPage& page, const ReportedRun& run, std::string_view noun,
                     const std::vector<Grounds>& grounds);
/// The size of the version space, as the answers came.
void add_space_curve(ReportPage& page, const ReportedRun& run, const ConceptFindings& found);

/// Which values go together, and how many of the allowed ones and their pairs have worked.
void add_value_pairs(ReportPage& page, const ReportedRun& run, const LearnedConstraints& found);

}  // namespace querist
