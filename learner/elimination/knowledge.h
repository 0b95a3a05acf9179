#pragma once

#include <optional>

#include "querist/learner/elimination/asked.h"
#include "querist/learner/elimination/settings.h"
#include "querist/learner/learner.h"
#include "querist/logic/concepts/version_space/boundaries.h"
#include "querist/logic/concepts/version_space/tolerant_space.h"

namespace querist::elimination {

/// The version space of a context's examples and certain rules. Keeps the reference.
class Knowledge {
 public:
  Knowledge(Context& context, const EliminationSettings& settings);

  /// Takes in what the context has learned since the last call. Throws Error where a tolerance
  /// leaves too many possibilities to tell whether any hypothesis fits.
  void catch_up();
  /// In a traced run, says how the examples known at the start shaped the space.
  void explain_start() const;

  [[nodiscard]] const TolerantSpace& space() const { return space_; }
  [[nodiscard]] const Asked& asked() const { return asked_; }
  [[nodiscard]] Listing general(std::size_t most, std::uint64_t work) const;
  /// For an empty space.
  [[nodiscard]] Conflict conflict() const;

 private:
  /// These two take the examples of the context from the place `first` on.
  void add_examples(std::size_t first, Label label);
  void update_boundaries(std::size_t first);

  Context& context_;
  TolerantSpace space_;
  Asked asked_;
  std::optional<Boundaries> boundaries_;  // For the textbook variant, while lists will do.
  std::size_t examples_read_ = 0;
  std::size_t rules_read_ = 0;
};

}  // namespace querist::elimination
