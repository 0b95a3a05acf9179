#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "querist/logic/constraints/combinations.h"

namespace querist {

/// The chance that a forbidden instance works, over all the short constraints that no positive
/// breaks rather than the likeliest alone. An instance is a row here: one cell of each feature.
class IslandOdds {
 public:
  /// `worked` holds the positives, and must outlive this.
  IslandOdds(const Schema& schema, const HeldCombinations& worked,
             std::vector<Conjunction> believed);

  void add_refusals(std::span<const Combination> rows);

  /// Minus infinity where `row` is surely refused, and where it breaks no possible constraint.
  [[nodiscard]] double log_chance(const Combination& row) const;
  /// The steps that one call of log_chance() may take.
  [[nodiscard]] std::size_t work() const { return work_; }
  /// The cell of `feature` that is least to blame for refusals beside the other cells of `row`.
  [[nodiscard]] std::uint32_t safest_cell(const Combination& row, std::size_t feature) const;

 private:
  /// Possible constraints, by their places in `priors_`.
  using Candidates = std::vector<std::uint32_t>;

  [[nodiscard]] std::size_t place_of(std::uint32_t cell, std::uint32_t other) const;
  void add_candidate(std::uint32_t cell, const Combination& others, double prior);
  void add_candidates(std::uint32_t cell, std::size_t feature, bool has_same_values);
  [[nodiscard]] Candidates broken_by(const Combination& row) const;
  double log_evidence(std::vector<double>& chances) const;

  const HeldCombinations& worked_;
  std::vector<Conjunction> believed_;
  std::vector<double>
      priors_;  // First each believed constraint: whole, and with each further cell.
  std::vector<Candidates> covering_;  // For each two cells; for a cell with itself, its ban.
  std::vector<double> blame_;         // Likewise.
  std::vector<Candidates> refusals_;  // The shortest first.
  std::size_t work_ = 0;
  double log_evidence_ = 0;
};

}  // namespace querist
