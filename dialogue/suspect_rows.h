#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "querist/logic/instance.h"

namespace querist {

/// Picks the rows of a pool whose inferred label is likeliest to be wrong.
class SuspectRows {
 public:
  /// How far to go.
  enum class Doubt : std::uint8_t {
    kOfAConcept,     ///< One list of conditions has fitted every answer so far.
    kAfterAFailure,  ///< None does.
    kAny,            ///< As long as a label is only inferred.
  };

  SuspectRows(const std::vector<Example>& pool, const Schema& schema);

  /// The place in `rows`, which is the pool with its labels, of one that `answers` lack.
  [[nodiscard]] std::optional<std::size_t> next(const std::vector<Example>& rows,
                                                const std::deque<Example>& answers,
                                                Doubt doubt) const;

 private:
  struct Labels;

  void add_conditions_on(std::size_t feature, const std::vector<Example>& pool, bool is_ordered);
  void add_rivals(const AttributeSet& inferred, const AttributeSet& yes, const AttributeSet& no,
                  bool trusts, std::vector<AttributeSet>& differences) const;
  [[nodiscard]] std::optional<std::size_t> most_disputed(const Labels& labels, bool trusts) const;
  [[nodiscard]] double novelty_of(std::size_t row, const AttributeSet& peers) const;

  // Each set is of the rows that are looked at, by their place in `places_`.
  std::vector<std::size_t> places_;
  std::vector<AttributeSet> conditions_;          // With each, its opposite.
  std::vector<std::vector<std::size_t>> groups_;  // For each row and feature: rows that are alike.
};

}  // namespace querist
