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

}  // namespace querist
