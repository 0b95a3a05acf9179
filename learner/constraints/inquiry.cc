#include "querist/learner/constraints/inquiry.h"

#include <bit>

namespace querist::constraints {

const Instance& Inquiry::positive_near(std::span<const std::uint32_t> cells,
                                       const HeldCombinations& worked) {
  const std::vector<AttributeSet::Word>* rarest = nullptr;
  std::uint64_t fewest = cases.positives.size();
  for (const std::uint32_t cell : cells) {
    std::uint64_t holders = 0;
    for (const auto word : worked.rows_with(cell)) holders += std::popcount(word);
    if (holders == 0 || holders >= fewest) continue;
    fewest = holders;
    rarest = &worked.rows_with(cell);
  }
  if (rarest == nullptr) return any_positive();
  AttributeSet::Iterator holder(*rarest);
  for (std::uint64_t passed = random.below(fewest); passed > 0; --passed) ++holder;
  return cases.positives[*holder];
}

}  // namespace querist::constraints
