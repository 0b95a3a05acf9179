// A true rule shapes the positives: its conclusion is present wherever its premise is, and where
// just one condition and the conclusion are absent, that condition had to be. The score is the
// pseudo-likelihood (Besag 1975) of those values under a model in which attributes come by chance,
// at a rate that depends on the sample and on the attribute. It only ranks guesses, so a teacher
// that fits the model badly costs questions, never correctness.

#include "querist/learner/horn/techniques/premise_likelihood.h"

#include <algorithm>
#include <cmath>

#include "querist/learner/horn/tuning.h"

namespace querist::horn {
namespace {

constexpr std::size_t kBlockSize = AttributeSet::kWordBits;

bool has_bit(AttributeSet::Word word, std::size_t bit) { return ((word >> bit) & 1) != 0; }

double sum_at(AttributeSet::Word bits, const std::array<float, kBlockSize>& values) {
  double sum = 0;
  for (; bits != 0; bits &= bits - 1) sum += values[std::countr_zero(bits)];
  return sum;
}

}  // namespace

template <typename Premise>
PremiseLikelihood::Matches PremiseLikelihood::Block::matches(const Premise& premise) const {
  Matches found{.whole = all, .near = 0};
  for (const std::size_t condition : premise) {
    found.near = (found.near & present[condition]) | (found.whole & ~present[condition]);
    found.whole &= present[condition];
  }
  return found;
}

void PremiseLikelihood::Block::explain_by(const Rule& rule) {
  const auto [whole, near] = matches(rule.premise);
  Word would_break = rule.impossible ? near : 0;
  for (const std::size_t head : rule.conclusion) {
    unexplained[head] &= ~whole;
    would_break |= near & ~present[head];
  }
  for (const std::size_t condition : rule.premise) {
    unexplained[condition] &= ~(would_break & ~present[condition]);
  }
}

PremiseLikelihood::PremiseLikelihood(std::span<const AttributeSet> samples, const HornTheory& known,
                                     std::size_t attributes)
    : frequency_(attributes, 1) {
  samples = samples.last(std::min(samples.size(), kMostSamples));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (i % kBlockSize == 0) blocks_.push_back({.present = std::vector<Word>(attributes)});
    const Word bit = Word{1} << (i % kBlockSize);
    blocks_.back().all |= bit;
    for (const std::size_t attribute : samples[i]) {
      blocks_.back().present[attribute] |= bit;
      ++frequency_[attribute];
    }
  }
  for (double& frequency : frequency_) frequency /= static_cast<double>(samples.size() + 2);
  for (Block& block : blocks_) {
    block.unexplained.assign(attributes, block.all);
    block.surprise.resize(attributes);
    for (const Rule& rule : known) {
      if (!is_void(rule)) block.explain_by(rule);
    }
  }
  const std::vector<double> density = densities();
  for (std::size_t attribute = 0; attribute < attributes; ++attribute) fit(attribute, density);
}

/// For each sample, the share of its unexplained attributes that are present.
std::vector<double> PremiseLikelihood::densities() const {
  std::vector<double> present(blocks_.size() * kBlockSize);
  std::vector<double> open(present.size());
  double all_present = 1;
  double all_open = 2;
  for (std::size_t i = 0; i < present.size(); ++i) {
    const Block& block = blocks_[i / kBlockSize];
    for (std::size_t attribute = 0; attribute < frequency_.size(); ++attribute) {
      if (!has_bit(block.unexplained[attribute], i % kBlockSize)) continue;
      ++open[i];
      present[i] += has_bit(block.present[attribute], i % kBlockSize) ? 1 : 0;
    }
    all_present += present[i];
    all_open += open[i];
  }
  for (std::size_t i = 0; i < present.size(); ++i) {
    present[i] = (present[i] + (kPriorValues * all_present / all_open)) / (open[i] + kPriorValues);
  }
  return present;
}

/// Shifts each sample's odds by one Newton step of logistic regression on this attribute.
void PremiseLikelihood::fit(std::size_t attribute, const std::vector<double>& density) {
  const auto for_each_open_value = [&](auto visit) {
    for (std::size_t i = 0; i < density.size(); ++i) {
      Block& block = blocks_[i / kBlockSize];
      if (!has_bit(block.unexplained[attribute], i % kBlockSize)) continue;
      visit(has_bit(block.present[attribute], i % kBlockSize), density[i],
            block.surprise[attribute][i % kBlockSize]);
    }
  };
  double slope = 0;
  double curvature = kPriorValues;
  for_each_open_value([&](bool is_present, double chance, float& /*surprise*/) {
    slope += (is_present ? 1 : 0) - chance;
    curvature += chance * (1 - chance);
  });
  const double shift = std::exp(slope / curvature);
  for_each_open_value([&](bool is_present, double chance, float& surprise) {
    const double odds = shift * chance / (1 - chance);
    surprise =
        std::log(static_cast<float>(1 + std::min(is_present ? 1 / odds : odds, kLongestOdds)));
  });
}

double PremiseLikelihood::log_odds(std::span<const std::uint16_t> premise,
                                   std::optional<std::size_t> head) const {
  double surprise = 0;
  for (const Block& block : blocks_) {
    auto [whole, near] = block.matches(premise);
    if (head) {
      near &= ~block.present[*head];
      surprise += sum_at(whole & block.unexplained[*head], block.surprise[*head]);
    }
    for (const std::size_t condition : premise) {
      surprise += sum_at(near & ~block.present[condition] & block.unexplained[condition],
                         block.surprise[condition]);
    }
  }
  // A pseudo-likelihood counts the same evidence once for each attribute of the rule.
  return kLikelihoodWeight * surprise / static_cast<double>(premise.size() + 1);
}

}  // namespace querist::horn
