#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <vector>

namespace querist {

/// A subset of {0, ..., universe - 1}. Both sides of an operation must have the same universe.
///
/// Unlike boost::dynamic_bitset it keeps small sets off the heap and lends out its words, which
/// the closure algorithms need.
class AttributeSet {
 public:
  using Word = std::uint64_t;
  static constexpr std::size_t kWordBits = 64;
  static constexpr std::size_t words_for(std::size_t bits) {
    return (bits + kWordBits - 1) / kWordBits;
  }

  /// Visits the members in ascending order.
  class Iterator {
   public:
    using value_type = std::size_t;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(std::span<const Word> words)
        : words_(words), rest_(words.empty() ? 0 : words[0]) {
      skip_empty_words();
    }
    std::size_t operator*() const {
      return (at_ * kWordBits) + static_cast<std::size_t>(std::countr_zero(rest_));
    }
    Iterator& operator++() {
      rest_ &= rest_ - 1;
      skip_empty_words();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return rest_ == 0; }

   private:
    void skip_empty_words() {
      while (rest_ == 0 && ++at_ < words_.size()) rest_ = words_[at_];
    }
    std::span<const Word> words_;
    Word rest_ = 0;
    std::size_t at_ = 0;
  };

  AttributeSet() = default;
  explicit AttributeSet(std::size_t universe)
      : universe_(universe), large_(is_small() ? 0 : words_for(universe)) {}
  AttributeSet(std::size_t universe, std::initializer_list<std::size_t> members);
  static AttributeSet full(std::size_t universe);

  [[nodiscard]] std::size_t universe() const { return universe_; }
  [[nodiscard]] std::span<const Word> words() const {
    return {is_small() ? small_.data() : large_.data(), words_for(universe_)};
  }
  /// Bits past the universe must stay clear.
  [[nodiscard]] std::span<Word> words() {
    return {is_small() ? small_.data() : large_.data(), words_for(universe_)};
  }

  [[nodiscard]] bool contains(std::size_t i) const {
    return ((words()[i / kWordBits] >> (i % kWordBits)) & 1) != 0;
  }
  void insert(std::size_t i) { words()[i / kWordBits] |= Word{1} << (i % kWordBits); }
  void erase(std::size_t i) { words()[i / kWordBits] &= ~(Word{1} << (i % kWordBits)); }
  [[nodiscard]] AttributeSet with(std::size_t i) const;
  [[nodiscard]] AttributeSet without(std::size_t i) const;

  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] bool empty() const { return begin() == end(); }
  [[nodiscard]] bool is_subset_of(const AttributeSet& other) const {
    return all_words(other, [](Word a, Word b) { return (a & ~b) == 0; });
  }
  [[nodiscard]] bool intersects(const AttributeSet& other) const {
    return !all_words(other, [](Word a, Word b) { return (a & b) == 0; });
  }
  [[nodiscard]] std::vector<std::size_t> members() const;
  [[nodiscard]] Iterator begin() const { return Iterator(words()); }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }

  AttributeSet& operator&=(const AttributeSet& other) {
    return combine(other, [](Word a, Word b) { return a & b; });
  }
  AttributeSet& operator|=(const AttributeSet& other) {
    return combine(other, [](Word a, Word b) { return a | b; });
  }
  AttributeSet& operator-=(const AttributeSet& other) {
    return combine(other, [](Word a, Word b) { return a & ~b; });
  }
  friend AttributeSet operator&(AttributeSet a, const AttributeSet& b) {
    a &= b;
    return a;
  }
  friend AttributeSet operator|(AttributeSet a, const AttributeSet& b) {
    a |= b;
    return a;
  }
  friend AttributeSet operator-(AttributeSet a, const AttributeSet& b) {
    a -= b;
    return a;
  }
  AttributeSet operator~() const { return full(universe_) - *this; }

  bool operator==(const AttributeSet& other) const {
    return universe_ == other.universe_ && all_words(other, [](Word a, Word b) { return a == b; });
  }
  /// Smaller sets first; among equals, the one that has the first member that they don't share.
  std::strong_ordering operator<=>(const AttributeSet& other) const;
  [[nodiscard]] std::uint64_t hash() const;

 private:
  static constexpr std::size_t kSmallWords = 4;
  [[nodiscard]] bool is_small() const { return universe_ <= kSmallWords * kWordBits; }

  template <typename Test>
  [[nodiscard]] bool all_words(const AttributeSet& other, Test test) const {
    const auto mine = words();
    const auto theirs = other.words();
    for (std::size_t i = 0; i < mine.size(); ++i) {
      if (!test(mine[i], theirs[i])) return false;
    }
    return true;
  }
  template <typename Operation>
  AttributeSet& combine(const AttributeSet& other, Operation operation) {
    const auto mine = words();
    const auto theirs = other.words();
    for (std::size_t i = 0; i < mine.size(); ++i) mine[i] = operation(mine[i], theirs[i]);
    return *this;
  }

  std::size_t universe_ = 0;
  std::array<Word, kSmallWords> small_{};
  std::vector<Word> large_;
};

}  // namespace querist

template <>
struct std::hash<querist::AttributeSet> {
  std::size_t operator()(const querist::AttributeSet& set) const { return set.hash(); }
};
