#include "querist/learner/testing/models.h"

#include <numeric>
#include <utility>

namespace querist::tester {

std::vector<std::size_t> in_order(std::size_t attributes) {
  std::vector<std::size_t> order(attributes);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

AttributeSet grown(const ClosureIndex& theory, AttributeSet x, std::span<const std::size_t> order,
                   std::optional<std::size_t> avoided) {
  for (const std::size_t attribute : order) {
    if (x.contains(attribute)) continue;
    std::optional<AttributeSet> larger = theory.close(x.with(attribute));
    if (larger && !(avoided && larger->contains(*avoided))) x = std::move(*larger);
  }
  return x;
}

std::optional<AttributeSet> random_model(const ClosureIndex& theory, std::size_t attributes,
                                         Random& random) {
  std::optional<AttributeSet> model = theory.close(AttributeSet(attributes));
  AttributeSet left_out(attributes);
  for (std::size_t attribute = 0; model && attribute < attributes; ++attribute) {
    // Tossed even where it is not needed, so that like theories give like models from one seed.
    const bool heads = random.chance(0.5);
    if (model->contains(attribute)) continue;
    std::optional<AttributeSet> larger = heads ? theory.close(model->with(attribute)) : std::nullopt;
    if (larger && !larger->intersects(left_out)) {
      model = std::move(larger);
    } else {
      left_out.insert(attribute);
    }
  }
  return model;
}

ModelList::ModelList(const ClosureIndex& theory, std::size_t attributes,
                     std::vector<std::size_t> varied)
    : theory_(theory), varied_(std::move(varied)), least_(theory.close(AttributeSet(attributes))) {}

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
    std::optional<AttributeSet> larger = theory_.close(branch.model.with(attribute));
    if (!larger) continue;
    const AttributeSet added = *larger - branch.model;
    if (*added.begin() != attribute) continue;  // An earlier branch has it.
    path_.push_back({*larger, branch.next_place});
    return larger;
  }
  return std::nullopt;
}

}  // namespace querist::tester
