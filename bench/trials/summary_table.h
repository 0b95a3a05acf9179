#pragma once

#include <string>
#include <vector>

#include "querist/bench/trials/shards.h"
#include "querist/bench/trials/summary.h"

namespace querist {

/// The headings of summary_cells().
std::vector<std::string> summary_headings();
/// The learner and its figures, rounded for reading.
std::vector<std::string> summary_cells(const TrialSummary& summary);

/// A table for each target and its conditions, safe to print on a terminal.
std::string summaries_text(const std::vector<TrialSummary>& summaries);
std::string summaries_json(const std::vector<TrialSummary>& summaries,
                           const std::vector<ShardGap>& gaps = {});

}  // namespace querist
