#include "querist/learner/equivalence/horn_check.h"

#include "querist/learner/equivalence/models.h"

namespace querist::tester {
namespace {

constexpr std::uint64_t kHornCheckStream = 1;

}  // namespace

Candidates horn_checks(const TestedHypothesis& tested, std::size_t draws) {
  const std::size_t attributes = tested.attributes();
  return [attributes, draws, theory = Models(attributes, *tested.rules()),
          random = Random(mix(tested.context().seed, kHornCheckStream)), small = std::size_t{0},
          drawn = std::size_t{0}]() mutable -> std::optional<Instance> {
    // The two kinds take turns, so that a cap leaves neither out.
    while (small <= attributes || drawn < draws) {
      std::optional<AttributeSet> model;
      if (small <= attributes && (small <= drawn || drawn == draws)) {
        const AttributeSet none(attributes);
        model = theory.close(small == 0 ? none : none.with(small - 1));
        ++small;
      } else {
        model = theory.draw(random);
        ++drawn;
      }
      if (model) return Instance(std::move(*model));
    }
    return std::nullopt;
  };
}

}  // namespace querist::tester
