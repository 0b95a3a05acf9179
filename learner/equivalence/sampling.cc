#include "querist/learner/equivalence/sampling.h"

#include <cmath>
#include <numbers>

namespace querist::tester {
namespace {

constexpr std::size_t kMostDrawsAnAnswer = 4;
constexpr int kShareDraws = 1000;

}  // namespace

std::size_t sample_size(double epsilon, double delta, std::size_t round) {
  const double surprise = -std::log(delta) + (static_cast<double>(round) * std::numbers::ln2);
  return static_cast<std::size_t>(std::ceil(surprise / epsilon));
}

double accepted_share(const TestedHypothesis& tested, const Sampler& sampler) {
  Random random(0);
  int accepted = 0;
  for (int i = 0; i < kShareDraws; ++i) {
    if (classify(tested.hypothesis(), sampler.draw(random)) == Label::kPositive) ++accepted;
  }
  return static_cast<double>(accepted) / kShareDraws;
}

SampleOutcome test_on_sample(TestedHypothesis& tested, TestStage& stage, const Sampler& sampler,
                             std::size_t size, Random random) {
  SampleOutcome outcome;
  while (outcome.answered < size) {
    const std::size_t missing = size - outcome.answered;
    if (outcome.answered + outcome.unknown + missing > kMostDrawsAnAnswer * size) break;
    std::vector<Instance> sample;
    const auto draw = [&]() -> std::optional<Instance> {
      if (sample.size() == missing) return std::nullopt;
      return sample.emplace_back(sampler.draw(random));
    };
    outcome.counterexample = Pass(stage, tested, draw).run();
    if (outcome.counterexample) break;

    for (const Instance& instance : sample) {
      const Example* answer = tested.known().find(instance);
      if (answer == nullptr || answer->label == Label::kUnknown ||
          classify(tested.hypothesis(), instance) == Label::kUnknown) {
        ++outcome.unknown;
      } else {
        ++outcome.answered;
        if (tested.errs_on(*answer)) ++outcome.excused;
      }
    }
  }
  return outcome;
}

}  // namespace querist::tester
