#include "querist/learner/equivalence/positive_guesses.h"

#include "querist/learner/equivalence/models.h"

namespace querist::tester {
namespace {

constexpr std::uint64_t kFirstPositiveStream = 2;

class PositiveGuesses {
 public:
  explicit PositiveGuesses(const Context& context)
      : order_(in_order(context.schema.size())),
        certain_(order_.size(), context.certain_rules),
        least_(certain_.least()),
        random_(mix(context.seed, kFirstPositiveStream)) {}

  std::optional<Instance> operator()() {
    while (least_ && step_ < kEnds + (kKinds * order_.size())) {
      if (std::optional<AttributeSet> x = guess(step_++)) return Instance(std::move(*x));
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kEnds = 2;
  static constexpr std::size_t kKinds = 3;

  std::optional<AttributeSet> guess(std::size_t step) {
    if (step < kEnds) return step == 0 ? *least_ : certain_.grown(*least_, order_);
    const std::size_t attribute = (step - kEnds) / kKinds;
    switch ((step - kEnds) % kKinds) {
      case 0: return certain_.with(*least_, attribute);
      case 1: return certain_.grown(*least_, order_, attribute);
      default: return certain_.draw(random_);
    }
  }

  std::vector<std::size_t> order_;
  Models certain_;
  std::optional<AttributeSet> least_;
  Random random_;
  std::size_t step_ = 0;
};

}  // namespace

Candidates first_positive_guesses(const Context& context) { return PositiveGuesses(context); }

}  // namespace querist::tester
