#include "querist/logic/attribute_set.h"

#include <algorithm>

#include "querist/logic/random.h"

namespace querist {

AttributeSet::AttributeSet(std::size_t universe, std::initializer_list<std::size_t> members)
    : AttributeSet(universe) {
  for (const std::size_t member : members) insert(member);
}

void AttributeSet::copy_large(const AttributeSet& other) {
  storage_.large = new Word[words_for(universe_)];
  std::ranges::copy(other.words(), storage_.large);
}

AttributeSet AttributeSet::full(std::size_t universe) {
  AttributeSet all(universe);
  for (Word& word : all.words()) word = ~Word{0};
  if (universe % kWordBits != 0) all.words().back() >>= kWordBits - (universe % kWordBits);
  return all;
}

AttributeSet AttributeSet::with(std::size_t i) const {
  AttributeSet larger = *this;
  larger.insert(i);
  return larger;
}

AttributeSet AttributeSet::without(std::size_t i) const {
  AttributeSet smaller = *this;
  smaller.erase(i);
  return smaller;
}

std::size_t AttributeSet::count() const {
  std::size_t total = 0;
  for (const Word word : words()) total += static_cast<std::size_t>(std::popcount(word));
  return total;
}

std::vector<std::size_t> AttributeSet::members() const {
  std::vector<std::size_t> all;
  for (const std::size_t member : *this) all.push_back(member);
  return all;
}

std::strong_ordering AttributeSet::operator<=>(const AttributeSet& other) const {
  if (universe_ != other.universe_) return universe_ <=> other.universe_;
  if (const auto by_size = count() <=> other.count(); std::is_neq(by_size)) return by_size;
  for (std::size_t i = 0; i < words().size(); ++i) {
    if (const Word differ = words()[i] ^ other.words()[i]; differ != 0) {
      const bool mine = ((words()[i] >> std::countr_zero(differ)) & 1) != 0;
      return mine ? std::strong_ordering::less : std::strong_ordering::greater;
    }
  }
  return std::strong_ordering::equal;
}

std::uint64_t AttributeSet::hash() const {
  std::uint64_t state = universe_;
  for (const Word word : words()) state = mix(state, word);
  return state;
}

// Square blocks of bits are turned by swapping their quarters, and then those of each quarter.
std::vector<AttributeSet> transposed(std::span<const AttributeSet> sets, std::size_t universe) {
  constexpr std::size_t kSide = AttributeSet::kWordBits;
  std::vector<AttributeSet> turned(universe, AttributeSet(sets.size()));
  for (std::size_t top = 0; top < sets.size(); top += kSide) {
    for (std::size_t left = 0; left < universe; left += kSide) {
      std::array<AttributeSet::Word, kSide> block{};
      for (std::size_t i = 0; i < std::min(kSide, sets.size() - top); ++i)
        block[i] = sets[top + i].words()[left / kSide];
      AttributeSet::Word low = ~AttributeSet::Word{0};
      for (std::size_t half = kSide / 2; half > 0; half /= 2) {
        low ^= low << half;
        for (std::size_t i = 0; i < kSide; i = (i + half + 1) & ~half) {
          const AttributeSet::Word differ = ((block[i] >> half) ^ block[i + half]) & low;
          block[i] ^= differ << half;
          block[i + half] ^= differ;
        }
      }
      for (std::size_t i = 0; i < std::min(kSide, universe - left); ++i)
        turned[left + i].words()[top / kSide] = block[i];
    }
  }
  return turned;
}

}  // namespace querist
