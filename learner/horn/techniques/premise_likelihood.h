#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "querist/logic/horn/horn.h"

namespace querist::horn {

/// Scores a rule by how unlikely it would be, were the rule false, that the teacher's
/// positives all obey it.
class PremiseLikelihood {
 public:
  /// Looks at the last few hundred of `samples`. What `known` rules explain is no evidence.
  PremiseLikelihood(std::span<const AttributeSet> samples, const HornTheory& known,
                    std::size_t attributes);

  /// The share of samples that have `attribute`, never 0.
  [[nodiscard]] double frequency(std::size_t attribute) const { return frequency_[attribute]; }
  /// The log of the odds that the samples give to `premise -> head`, or to `premise -> false`.
  [[nodiscard]] double log_odds(std::span<const std::uint16_t> premise,
                                std::optional<std::size_t> head) const;

 private:
  using Word = AttributeSet::Word;

  /// Samples that have all of a premise, and samples that lack just one of its attributes.
  struct Matches {
    Word whole;
    Word near;
  };
  /// Up to 64 samples, with a bit for each.
  struct Block {
    template <typename Premise>
    [[nodiscard]] Matches matches(const Premise& premise) const;
    void explain_by(const Rule& rule);

    Word all = 0;
    std::vector<Word> present;      // For each attribute.
    std::vector<Word> unexplained;  // Likewise: where no known rule forces its value.
    // For each attribute and sample: minus the log of the chance of the value that it has.
    std::vector<std::array<float, AttributeSet::kWordBits>> surprise;
  };

  [[nodiscard]] std::vector<double> densities() const;
  void fit(std::size_t attribute, const std::vector<double>& density);

  std::vector<Block> blocks_;
  std::vector<double> frequency_;
};

}  // namespace querist::horn
