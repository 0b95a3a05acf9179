#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "querist/learner/constraints/generator.h"

namespace querist::constraints {

/// How far covering goes.
struct CoveringPlan {
  std::size_t least_size = 1;  ///< Of the combinations.
  std::size_t most_size = 2;
  bool is_cautious = false;  ///< Many answers may be no, so the first questions change little.
  /// Also wanted: what lies just outside a constraint. With sizes above 2, also that together with
  /// each value of each other feature.
  bool follows_borders = false;
  std::uint64_t most_values = 0;  ///< As for cells_to_cover().
  std::uint64_t parts = 1;        ///< Likewise.
  /// Where set, it is a search that may end early: see Generator::surprises().
  std::function<double()> surprises;
};

/// Asks instances that the constraints so far allow, and that hold combinations of values which no
/// positive has held. A no shows a constraint that was missing.
class CoveringQuestions final : public Generator {
 public:
  CoveringQuestions(Inquiry& inquiry, CoveringPlan plan);

  void start() override;
  [[nodiscard]] double surprises() const override;
  std::optional<Instance> next() override;
  void heard(const Instance& question, Label label) override;
  [[nodiscard]] std::string purpose() const override;

  /// About how many questions a round takes if every answer is yes.
  [[nodiscard]] double questions_expected() const;

 private:
  [[nodiscard]] Cells cells() const;
  void list_more();
  void list_borders();
  [[nodiscard]] bool is_given_up(const Conjunction& conjunction) const;
  std::optional<PackedRow> pack();

  Inquiry& inquiry_;
  CoveringPlan plan_;
  HeldCombinations held_{{}};
  std::unique_ptr<MissingCombinations> missing_;
  std::size_t size_ = 0;
  std::vector<WantedCombination> wanted_;
  std::vector<PackedRow> pending_;
  std::map<Conjunction, int> unknowns_;
  double reach_;
};

}  // namespace querist::constraints
