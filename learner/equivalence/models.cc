#include "querist/learner/equivalence/models.h"

#include <numeric>
#include <utility>

namespace querist::tester {

std::vector<std::size_t> in_order(std::size_t attributes) {
  std::vector<std::size_t> order(attributes);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Models::Models(std::size_t attributes, const HornTheory& rules)
    : index_(attributes, rules), nothing_(attributes) {}

void Models::leave_out(std::size_t place) {
  if (left_out_) index_.set_enabled(*left_out_, true);
  index_.set_enabled(place, false);
  left_out_ = place;
}

AttributeSet Models::grown(AttributeSet x, std::span<const std::size_t> order,
                           std::optional<std::size_t> avoided) const {
  GrowingModel growing(index_, std::move(x), nothing_);
  if (avoided) growing.bar(*avoided);
  for (const std::size_t attribute : order) growing.try_adding(attribute);
  return growing.model();
}

std::optional<AttributeSet> Models::draw(Random& random) const {
  std::optional<AttributeSet> model = least();
  if (!model) return std::nullopt;
  GrowingModel growing(index_, std::move(*model), nothing_);
  for (std::size_t attribute = 0; attribute < nothing_.universe(); ++attribute) {
    // Tossed even where it is not needed, so that like theories give like models from one seed.
    if (random.chance(0.5)) growing.try_adding(attribute);
    growing.bar(attribute);
  }
  return growing.model();
}

std::optional<AttributeSet> ModelList::next() {
  if (least_) {
    path_.push_back({*least_, 0});
    return std::exchange(least_, std::nullopt);
  }
  while (!path_.empty()) {
    Branch& branch = path_.back();
    if (branch.next_place == varied_.size()) {
      path_.pop_back();
      continue;
    }
    const std::size_t attribute = varied_[branch.next_place++];
    if (branch.model.contains(attribute)) continue;
    std::optional<AttributeSet> larger = models_.with(branch.model, attribute);
    if (!larger) continue;
    const AttributeSet added = *larger - branch.model;
    if (*added.begin() != attribute) continue;  // An earlier branch has it.
    path_.push_back({*larger, branch.next_place});
    return larger;
  }
  return std::nullopt;
}

}  // namespace querist::tester
