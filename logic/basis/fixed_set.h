#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "querist/logic/attribute_set.h"

namespace querist {

/// The part of AttributeSet that a search needs, for a universe of at most `Words` words. With the
/// width known, a set lives in a register and an operation is one instruction.
template <std::size_t Words>
class FixedSet {
 public:
  using Word = AttributeSet::Word;

  FixedSet() = default;
  explicit FixedSet(const AttributeSet& set) { std::ranges::copy(set.words(), words_.begin()); }

  [[nodiscard]] const std::array<Word, Words>& words() const { return words_; }
  [[nodiscard]] bool contains(std::size_t i) const { return (words_[word_of(i)] & bit_of(i)) != 0; }
  void insert(std::size_t i) { words_[word_of(i)] |= bit_of(i); }
  void erase(std::size_t i) { words_[word_of(i)] &= ~bit_of(i); }

  [[nodiscard]] std::size_t count() const {
    int total = 0;
    for (const Word word : words_) total += std::popcount(word);
    return static_cast<std::size_t>(total);
  }
  [[nodiscard]] bool empty() const {
    Word any = 0;
    for (const Word word : words_) any |= word;
    return any == 0;
  }
  [[nodiscard]] bool is_subset_of(const FixedSet& other) const { return (*this - other).empty(); }

  bool operator==(const FixedSet& other) const {
    return ((*this - other) | (other - *this)).empty();
  }

  FixedSet& operator&=(const FixedSet& other) {
    for (std::size_t i = 0; i < Words; ++i) words_[i] &= other.words_[i];
    return *this;
  }
  FixedSet& operator|=(const FixedSet& other) {
    for (std::size_t i = 0; i < Words; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  FixedSet& operator-=(const FixedSet& other) {
    for (std::size_t i = 0; i < Words; ++i) words_[i] &= ~other.words_[i];
    return *this;
  }
  friend FixedSet operator&(FixedSet a, const FixedSet& b) { return a &= b; }
  friend FixedSet operator|(FixedSet a, const FixedSet& b) { return a |= b; }
  friend FixedSet operator-(FixedSet a, const FixedSet& b) { return a -= b; }

 private:
  static std::size_t word_of(std::size_t i) { return Words == 1 ? 0 : i / AttributeSet::kWordBits; }
  static Word bit_of(std::size_t i) { return Word{1} << (i % AttributeSet::kWordBits); }

  std::array<Word, Words> words_{};
};

/// For a FixedSet or an AttributeSet, in ascending order.
template <typename Set, typename Visit>
void for_each_member(const Set& set, Visit visit) {
  std::size_t first = 0;
  for (AttributeSet::Word word : set.words()) {
    for (; word != 0; word &= word - 1) {
      visit(first + static_cast<std::size_t>(std::countr_zero(word)));
    }
    first += AttributeSet::kWordBits;
  }
}

}  // namespace querist
