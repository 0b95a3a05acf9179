#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Lists that take little more room than the file that they are read from.
namespace querist::tables {

/// Small numbers, each in as few bits as the largest needs.
class PackedCodes {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  std::uint32_t operator[](std::size_t i) const {
    const std::size_t bit = i * width_;
    return static_cast<std::uint32_t>(words_[bit / kBits] >> (bit % kBits)) & largest_;
  }
  void push_back(std::uint32_t code) {
    while (code > largest_) widen();
    const std::size_t bit = size_++ * width_;
    if (bit % kBits == 0) words_.push_back(0);
    words_.back() |= std::uint64_t{code} << (bit % kBits);
  }

 private:
  static constexpr std::size_t kBits = 64;

  void widen();

  std::vector<std::uint64_t> words_;
  std::size_t size_ = 0;
  std::uint32_t width_ = 1;  // A power of two, so that no code spans two words.
  std::uint32_t largest_ = 1;
};

/// Texts, end to end.
class TextList {
 public:
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  std::string_view operator[](std::size_t i) const {
    return {bytes_.data() + starts_[i], starts_[i + 1] - starts_[i]};
  }
  void push_back(std::string_view text) {
    bytes_ += text;
    starts_.push_back(static_cast<std::uint32_t>(bytes_.size()));
  }
  void pop_back() {
    starts_.pop_back();
    bytes_.resize(starts_.back());
  }

  /// The place of the first text that passes `test`, or size().
  template <typename Test>
  [[nodiscard]] std::size_t find(Test test) const {
    std::size_t i = 0;
    while (i < size() && !test((*this)[i])) ++i;
    return i;
  }
  template <typename Test>
  [[nodiscard]] bool any(Test test) const {
    return find(test) < size();
  }
  template <typename Test>
  [[nodiscard]] bool all(Test test) const {
    return !any([&](std::string_view text) { return !test(text); });
  }

 private:
  std::string bytes_;
  std::vector<std::uint32_t> starts_{0};
};

/// Finds texts in a list that only grows, and only through it.
class TextIndex {
 public:
  /// The place of `text` in `texts`, at whose end it is added if it is new.
  std::uint32_t place_of(std::string_view text, TextList& texts);

 private:
  [[nodiscard]] std::size_t slot_of(std::string_view text, const TextList& texts) const;

  std::vector<std::uint32_t> slots_;  // A place plus one, or zero.
};

}  // namespace querist::tables
