#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <utility>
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
  explicit AttributeSet(std::size_t universe) : universe_(universe) {
    if (!is_small()) storage_.large = new Word[words_for(universe)]();
  }
  AttributeSet(std::size_t universe, std::initializer_list<std::size_t> members);
  static AttributeSet full(std::size_t universe);

  AttributeSet(const AttributeSet& other) : universe_(other.universe_), storage_(other.storage_) {
    if (!is_small()) copy_large(other);
  }
  AttributeSet(AttributeSet&& other) noexcept
      : universe_(other.universe_), storage_(other.storage_) {
    if (!is_small()) other.forget();
  }
  AttributeSet& operator=(const AttributeSet& other) {
    if (this == &other) return *this;
    if (is_small() && other.is_small()) {
      universe_ = other.universe_;
      storage_ = other.storage_;
    } else if (universe_ == other.universe_) {
      combine(other, [](Word /*mine*/, Word theirs) { return theirs; });
    } else {
      *this = AttributeSet(other);
    }
    return *this;
  }
  AttributeSet& operator=(AttributeSet&& other) noexcept {
    std::swap(universe_, other.universe_);
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~AttributeSet() {
    if (!is_small()) delete[] storage_.large;
  }

  [[nodiscard]] std::size_t universe() const { return universe_; }
  [[nodiscard]] std::span<const Word> words() const {
    return {is_small() ? storage_.small.data() : storage_.large, words_for(universe_)};
  }
  /// Bits past the universe must stay clear.
  [[nodiscard]] std::span<Word> words() {
    return {is_small() ? storage_.small.data() : storage_.large, words_for(universe_)};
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
  [[nodiscard, gnu::always_inline]] bool is_subset_of(const AttributeSet& other) const {
    return is_clear(other, [](Word a, Word b) { return a & ~b; });
  }
  [[nodiscard, gnu::always_inline]] bool intersects(const AttributeSet& other) const {
    return !is_clear(other, [](Word a, Word b) { return a & b; });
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

  [[gnu::always_inline]] bool operator==(const AttributeSet& other) const {
    return universe_ == other.universe_ && is_clear(other, [](Word a, Word b) { return a ^ b; });
  }
  /// Smaller sets first; among equals, the one that has the first member that they don't share.
  std::strong_ordering operator<=>(const AttributeSet& other) const;
  [[nodiscard]] std::uint64_t hash() const;

 private:
  static constexpr std::size_t kSmallWords = 3;
  [[nodiscard]] bool is_small() const { return universe_ <= kSmallWords * kWordBits; }

  void copy_large(const AttributeSet& other);
  void forget() {
    universe_ = 0;
    storage_ = {};
  }

  /// Whether `operation` gives no bit for any two words. It must give none for two empty ones.
  /// Inlined by force, since in a large unit the compiler runs out of room for it.
  template <typename Operation>
  [[nodiscard, gnu::always_inline]] bool is_clear(const AttributeSet& other,
                                                  Operation operation) const {
    if (is_small()) {
      const auto& mine = storage_.small;
      const auto& theirs = other.storage_.small;
      return (operation(mine[0], theirs[0]) | operation(mine[1], theirs[1]) |
              operation(mine[2], theirs[2])) == 0;
    }
    return is_large_clear(other, operation);
  }

  template <typename Operation>
  [[nodiscard]] bool is_large_clear(const AttributeSet& other, Operation operation) const {
    for (std::size_t i = 0; i < words_for(universe_); ++i) {
      if (operation(storage_.large[i], other.storage_.large[i]) != 0) return false;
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

  // Half a cache line in all. Passes over many rules or rows are bound by the memory that they
  // read.
  union Storage {
    std::array<Word, kSmallWords> small;
    Word* large;
  };

  std::size_t universe_ = 0;
  Storage storage_{};
};

/// For each element of `universe`, the places of the sets that have it.
std::vector<AttributeSet> transposed(std::span<const AttributeSet> sets, std::size_t universe);

}  // namespace querist

template <>
struct std::hash<querist::AttributeSet> {
  std::size_t operator()(const querist::AttributeSet& set) const { return set.hash(); }
};
