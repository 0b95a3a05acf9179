#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "querist/logic/concepts/version_space/version_space.h"

namespace querist {

/// The conjunctions that contradict at most `tolerance` answers. They fall into
/// plain version spaces, one for each set of contradicted answers. With no tolerance there is one.
class TolerantSpace {
 public:
  struct Branch {
    VersionSpace space;  ///< Never empty.
    std::size_t contradictions = 0;
  };

  TolerantSpace(const Schema& schema, Language language, std::size_t tolerance);

  /// Adds answers, which a hypothesis may contradict, and certainties, which none may.
  void add(std::span<const Fact> answers, std::span<const Fact> certainties = {});

  [[nodiscard]] Language language() const { return language_; }
  [[nodiscard]] std::size_t tolerance() const { return tolerance_; }
  /// Those with the fewest contradictions first.
  [[nodiscard]] const std::vector<Branch>& branches() const { return branches_; }
  /// Whether there were too many branches, so that those with most contradictions were let go.
  [[nodiscard]] bool was_cut() const { return was_cut_; }
  [[nodiscard]] bool is_empty() const { return branches_.empty(); }
  [[nodiscard]] bool has_one_member() const {
    return branches_.size() == 1 && branches_.front().space.has_one_member();
  }

  /// These are as in VersionSpace.
  [[nodiscard]] Listing general(std::size_t most, std::uint64_t work = VersionSpace::kWork) const;
  [[nodiscard]] Count size(std::uint64_t work = VersionSpace::kWork) const;
  [[nodiscard]] Label classify(const Instance& instance) const;
  /// How many members agree with `fact`.
  [[nodiscard]] Count support(const Fact& fact, std::uint64_t work = VersionSpace::kWork) const;

 private:
  void split_on(const Fact& answer);
  [[nodiscard]] std::uint64_t work_per_branch(std::uint64_t work) const;

  Language language_;
  std::size_t tolerance_;
  std::size_t most_branches_;
  std::vector<Branch> branches_;
  bool was_cut_ = false;
};

/// Examples and rules that no hypothesis fits, though one would if any of them were left out.
struct Conflict {
  std::vector<Example> examples;
  HornTheory rules;
};

/// A minimal conflict among `examples` and `rules`, which must clash.
Conflict minimal_conflict(const Schema& schema, Language language,
                          std::span<const Example> examples, const HornTheory& rules = {},
                          std::size_t tolerance = 0);

}  // namespace querist
