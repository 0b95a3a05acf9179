#include "querist/oracles/simulated/counterexamples.h"

#include <deque>
#include <numeric>

namespace querist {
namespace {

std::optional<AttributeSet> least_model_between(const ClosureIndex& theory,
                                                const AttributeSet& present,
                                                const AttributeSet& absent) {
  auto model = theory.close(present);
  if (model && model->intersects(absent)) return std::nullopt;
  return model;
}

std::vector<std::size_t> shuffled_attributes(std::size_t attributes, Random& random) {
  std::vector<std::size_t> order(attributes);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  return order;
}

AttributeSet grown_by_policy(const ModelDraw& draw, AttributeSet x, const AttributeSet& absent) {
  const std::size_t tries = attributes_to_try(draw.policy, x.universe(), draw.random);
  if (tries == 0) return x;
  std::vector<std::size_t> order = shuffled_attributes(x.universe(), draw.random);
  order.resize(tries);
  GrowingModel growing(draw.theory, std::move(x), absent);
  for (const std::size_t attribute : order) growing.try_adding(attribute);
  return growing.model();
}

/// Every model above `least` is reached by adding one attribute at a time and closing, so a search
/// that goes on from the excused ones alone misses none.
std::optional<AttributeSet> unexcused_above(const ModelDraw& draw, const AttributeSet& least,
                                            const AttributeSet& absent) {
  if (!draw.excused->contains(least)) return least;
  const std::vector<std::size_t> order = shuffled_attributes(least.universe(), draw.random);
  ExcusedSets seen{least};
  for (std::deque<AttributeSet> open{least}; !open.empty(); open.pop_front()) {
    for (const std::size_t attribute : order) {
      auto larger = least_model_between(draw.theory, open.front().with(attribute), absent);
      if (!larger || !seen.insert(*larger).second) continue;
      if (!draw.excused->contains(*larger)) return larger;
      open.push_back(std::move(*larger));
    }
  }
  return std::nullopt;
}

std::optional<AttributeSet> drawn_above(const ModelDraw& draw, const AttributeSet& least,
                                        const AttributeSet& absent) {
  AttributeSet x = grown_by_policy(draw, least, absent);
  if (draw.excused == nullptr || !draw.excused->contains(x)) return x;
  return unexcused_above(draw, least, absent);
}

}  // namespace

std::size_t Deck::draw(Random& random) {
  const auto card_at = [&](std::size_t place) {
    const auto moved = moved_.find(place);
    return moved == moved_.end() ? place : moved->second;
  };
  const std::size_t place = random.below(left_--);
  const std::size_t card = card_at(place);
  const std::size_t last = card_at(left_);
  moved_[place] = last;
  return card;
}

std::size_t attributes_to_try(Policy policy, std::size_t attributes, Random& random) {
  if (policy == Policy::kSmallest) return 0;
  return policy == Policy::kLargest ? attributes : random.below(attributes + 1);
}

ExcusedSets excused_sets(const Excusal& excusal) {
  ExcusedSets sets;
  for (const Instance& instance : excusal.instances) sets.insert(instance.true_attributes());
  return sets;
}

std::optional<AttributeSet> ModelDraw::breaking(const Rule& rule) const {
  if (theory.entails(rule)) return std::nullopt;
  const auto least = theory.close(rule.premise);
  const AttributeSet none(least->universe());
  if (rule.impossible) return drawn_above(*this, *least, none);
  std::vector<std::size_t> missing = (rule.conclusion - *least).members();
  random.shuffle(missing);
  for (const std::size_t attribute : missing) {
    if (auto x = drawn_above(*this, *least, none.with(attribute))) return x;
  }
  return std::nullopt;
}

std::optional<AttributeSet> ModelDraw::between(const AttributeSet& present,
                                               const AttributeSet& absent) const {
  const auto least = least_model_between(theory, present, absent);
  return least ? drawn_above(*this, *least, absent) : std::nullopt;
}

}  // namespace querist
