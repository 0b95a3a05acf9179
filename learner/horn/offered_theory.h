#pragma once

#include <optional>
#include <vector>

#include "querist/logic/horn/theory_edit.h"

namespace querist::horn {

/// The places at which a list of rules has changed or grown, in any order; none if not known.
using ChangedPlaces = std::optional<std::vector<std::size_t>>;

/// The hypothesis of the equivalence queries: the certain rules and then a strategy's offer,
/// without void rules. It is edited in place, since most rules stay as they were.
class OfferedTheory {
 public:
  OfferedTheory() = default;
  OfferedTheory(const OfferedTheory&) = delete;
  OfferedTheory& operator=(const OfferedTheory&) = delete;

  /// `certain` only ever grows, and `changed` is of `offer` since the last call. Returns whether
  /// the rules differ from before, other than in their order.
  bool update(const HornTheory& certain, const HornTheory& offer, ChangedPlaces changed);

  [[nodiscard]] const Hypothesis& hypothesis() const { return hypothesis_; }
  [[nodiscard]] const HornTheory& rules() const { return std::get<HornTheory>(hypothesis_); }
  [[nodiscard]] const TheoryEdit& edit() const { return edit_; }

 private:
  std::vector<Splice> splices_at(std::vector<std::size_t> places, const HornTheory& offer);
  std::vector<Splice> splices_to(const HornTheory& certain, const HornTheory& offer);

  Hypothesis hypothesis_;
  TheoryEdit edit_;
  std::size_t certain_seen_ = 0;
  std::size_t offer_size_ = 0;
  std::vector<std::size_t> void_places_;  // In the last offer, ascending.
};

/// `certain` and then `own`, without void rules.
HornTheory with_certain_rules(const HornTheory& certain, const HornTheory& own);

}  // namespace querist::horn
