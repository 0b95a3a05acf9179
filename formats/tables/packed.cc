#include "querist/formats/tables/packed.h"

#include <algorithm>
#include <functional>

namespace querist::tables {

void PackedCodes::widen() {
  PackedCodes wider;
  wider.width_ = 2 * width_;
  wider.largest_ = static_cast<std::uint32_t>((std::uint64_t{1} << wider.width_) - 1);
  for (std::size_t i = 0; i < size_; ++i) wider.push_back((*this)[i]);
  *this = std::move(wider);
}

std::size_t TextIndex::slot_of(std::string_view text, const TextList& texts) const {
  // Most cells of large tables are one digit or one letter, which needs no hashing.
  const bool is_byte = text.size() == 1;
  std::size_t slot =
      is_byte ? static_cast<unsigned char>(text[0]) : std::hash<std::string_view>()(text);
  for (;; ++slot) {
    slot &= slots_.size() - 1;
    if (slots_[slot] == 0) return slot;
    const std::string_view other = texts[slots_[slot] - 1];
    if (is_byte ? other.size() == 1 && other[0] == text[0] : other == text) return slot;
  }
}

std::uint32_t TextIndex::place_of(std::string_view text, TextList& texts) {
  if (texts.size() * 4 >= slots_.size() * 3) {
    slots_.assign(std::max<std::size_t>(8, 2 * slots_.size()), 0);
    for (std::uint32_t i = 0; i < texts.size(); ++i) slots_[slot_of(texts[i], texts)] = i + 1;
  }
  std::uint32_t& slot = slots_[slot_of(text, texts)];
  if (slot == 0) {
    texts.push_back(text);
    slot = static_cast<std::uint32_t>(texts.size());
  }
  return slot - 1;
}

}  // namespace querist::tables
