// The next premise by SAT. Close-by-One must pass every closed set that it cannot cut, and under
// a few rules those are nearly all sets. A solver learns why a whole region hides no premise, at a
// far higher price for each premise that it finds.

#include <utility>
#include <vector>

#include "querist/logic/basis/premise_search.h"
#include "querist/logic/sat/novel_models.h"

namespace querist {
namespace {

class SolverSearch final : public PremiseSearch {
 public:
  SolverSearch(std::size_t attributes, std::function<void()> checkpoint)
      : unsettled_(attributes, std::move(checkpoint)) {}

  void add_row(const AttributeSet& certain, const AttributeSet& possible) override {
    unsettled_.add_row(certain, possible);
    rows_.push_back({certain, possible});
    if (current_) rows_.back().weaken(*current_);
  }

  void add_rule(const Rule& rule) override {
    unsettled_.add_rule(rule);
    current_.reset();
  }

  void pass() override {
    unsettled_.exclude(current_->premise);
    current_.reset();
  }

  std::optional<Rule> next() override {
    if (current_ && !is_void(*current_)) return current_;
    const std::optional<AttributeSet> premise = unsettled_.find_minimal();
    if (!premise) return std::nullopt;
    current_ = Rule::forbidding(*premise);
    for (const PositiveBounds& row : rows_) row.weaken(*current_);
    return current_;
  }

  [[nodiscard]] bool gave_up() const override { return false; }

 private:
  NovelModels unsettled_;
  std::vector<PositiveBounds> rows_;
  std::optional<Rule> current_;
};

}  // namespace

std::unique_ptr<PremiseSearch> PremiseSearch::by_solver(std::size_t attributes,
                                                        std::function<void()> checkpoint) {
  return std::make_unique<SolverSearch>(attributes, std::move(checkpoint));
}

}  // namespace querist
