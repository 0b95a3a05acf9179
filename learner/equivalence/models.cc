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
    : index_(attributes, rules), nothing_(attributes), rules_with_(attributes) {
  for (std::size_t place = 0; place < rules.size(); ++place) {
    for (const std::size_t attribute : rules[place].premise)
      rules_with_[attribute].push_back(place);
  }
}

void Models::leave_out(std::size_t place) {
  if (left_out_) index_.set_enabled(*left_out_, true);
  index_.set_enabled(place, false);
  left_out_ = place;
}

bool Models::try_add(AttributeSet& x, std::size_t attribute, const AttributeSet& barred) const {
  if (x.contains(attribute)) return true;
  if (barred.contains(attribute)) return false;
  x.insert(attribute);
  added_.assign(1, attribute);
  for (std::size_t done = 0; done < added_.size(); ++done) {
    for (const std::size_t place : rules_with_[added_[done]]) {
      const Rule& rule = rules()[place];
      if (place == left_out_ || !rule.is_broken_by(x)) continue;
      if (rule.impossible || rule.conclusion.intersects(barred)) {
        for (const std::size_t added : added_) x.erase(added);
        return false;
      }
      const AttributeSet implied = rule.conclusion - x;
      for (const std::size_t added : implied) added_.push_back(added);
      x |= implied;
    }
  }
  return true;
}

std::optional<AttributeSet> Models::with(AttributeSet x, std::size_t attribute) const {
  return try_add(x, attribute, nothing_) ? std::optional(std::move(x)) : std::nullopt;
}

AttributeSet Models::grown(AttributeSet x, std::span<const std::size_t> order,
                           std::optional<std::size_t> avoided) const {
  AttributeSet barred = avoided ? nothing_.with(*avoided) : nothing_;
  for (const std::size_t attribute : order) {
    if (!try_add(x, attribute, barred)) barred.insert(attribute);
  }
  return x;
}

std::optional<AttributeSet> Models::draw(Random& random) const {
  std::optional<AttributeSet> model = least();
  AttributeSet barred = nothing_;
  for (std::size_t attribute = 0; model && attribute < rules_with_.size(); ++attribute) {
    // Tossed even where it is not needed, so that like theories give like models from one seed.
    if (random.chance(0.5)) try_add(*model, attribute, barred);
    if (!model->contains(attribute)) barred.insert(attribute);
  }
  return model;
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
