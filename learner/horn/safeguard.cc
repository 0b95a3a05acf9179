// The default learner's bets have no proven bound, so HORN1 runs beside it on the same evidence,
// and gets one round in every so many. More positives never harm HORN1, so it ends the run within
// its own O(mn) rounds at the latest, and the whole stays polynomial. Few runs are long enough for
// it to get a turn at all.

#include <utility>

#include "querist/learner/horn/strategy.h"

namespace querist::horn {
namespace {

class Safeguard final : public Strategy {
 public:
  Safeguard(std::unique_ptr<Strategy> bold, Evidence& evidence, std::size_t period)
      : evidence_(evidence),
        bold_(std::move(bold)),
        safe_(horn1_strategy(evidence)),
        current_(bold_.get()),
        period_(period) {}

  void prepare() override {
    const bool is_due = (rounds_ + 1) % period_ == 0 && evidence_.witnesses().empty();
    current_ = is_due ? safe_.get() : bold_.get();
    current_->prepare();
  }

  void learn(const Example& counterexample, const HornTheory& refuted) override {
    ++rounds_;
    current_->learn(counterexample, refuted);
  }

  bool retreat() override {
    if (current_ == bold_.get()) return bold_->retreat();
    ++rounds_;
    return true;
  }

  ChangedPlaces take_changes() override {
    if (std::exchange(last_offerer_, current_) == current_) return current_->take_changes();
    current_->take_changes();
    return std::nullopt;
  }

  [[nodiscard]] const HornTheory& rules() const override { return bold_->rules(); }
  [[nodiscard]] const HornTheory& offer() const override { return current_->offer(); }
  [[nodiscard]] bool is_guessing() const override { return bold_->is_guessing(); }

 private:
  const Evidence& evidence_;
  std::unique_ptr<Strategy> bold_;
  std::unique_ptr<Strategy> safe_;
  Strategy* current_;
  const Strategy* last_offerer_ = nullptr;
  std::size_t period_;
  std::size_t rounds_ = 0;
};

}  // namespace

std::unique_ptr<Strategy> safeguarded(std::unique_ptr<Strategy> bold, Evidence& evidence,
                                      std::size_t period) {
  return std::make_unique<Safeguard>(std::move(bold), evidence, period);
}

}  // namespace querist::horn
