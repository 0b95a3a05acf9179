#include "querist/oracles/simulated/tracked_hypothesis.h"

#include <algorithm>

#include "querist/logic/form.h"
#include "querist/oracles/simulated/teacher.h"

namespace querist {

TrackedHypothesis::TrackedHypothesis(std::size_t attributes) : index_(attributes) {}

void TrackedHypothesis::update(const Hypothesis& hypothesis, const Schema& schema,
                               const Judge& is_sound) {
  // Rules come by the thousand at every query, and so are not copied.
  std::visit(ByForm{[&](const HornTheory& theory) { update(theory, is_sound); },
                    [&](const Conjunction&) { update(rules_of(hypothesis, schema), is_sound); }},
             hypothesis);
}

void TrackedHypothesis::update(const HornTheory& theory, const Judge& is_sound) {
  ++updates_;
  std::optional<std::size_t> previous;
  for (const Rule& rule : theory) {
    // Most rules follow the one that they followed last time, which saves hashing them.
    std::size_t slot = previous ? slots_[*previous].next : 0;
    if (!previous || !slots_[slot].is_used || index_.rules()[slot] != rule) {
      slot = slot_of(rule, is_sound);
      if (previous) slots_[*previous].next = slot;
    }
    slots_[slot].seen = updates_;
    previous = slot;
  }
  unsound_.clear();
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (!slots_[slot].is_used) continue;
    if (slots_[slot].seen != updates_) {
      release(slot);
    } else if (!slots_[slot].is_sound) {
      unsound_.emplace_back(slots_[slot].hash, slot);
    }
  }
}

std::size_t TrackedHypothesis::slot_of(const Rule& rule, const Judge& is_sound) {
  const std::uint64_t hash = hash_of(rule);
  for (auto [at, end] = by_hash_.equal_range(hash); at != end; ++at) {
    if (index_.rules()[at->second] == rule) return at->second;
  }
  const Slot fresh{.hash = hash, .is_used = true, .is_sound = is_sound(rule)};
  std::size_t slot = slots_.size();
  if (free_.empty()) {
    index_.add(rule);
    slots_.push_back(fresh);
  } else {
    slot = free_.back();
    free_.pop_back();
    index_.replace(slot, rule);
    slots_[slot] = fresh;
  }
  by_hash_.emplace(hash, slot);
  hash_ += hash;
  return slot;
}

void TrackedHypothesis::release(std::size_t slot) {
  auto entry = by_hash_.equal_range(slots_[slot].hash).first;
  while (entry->second != slot) ++entry;
  by_hash_.erase(entry);
  hash_ -= slots_[slot].hash;
  slots_[slot].is_used = false;
  const AttributeSet& premise = index_.rules()[slot].premise;
  index_.replace(slot, {premise, AttributeSet(premise.universe())});
  free_.push_back(slot);
}

const Rule& TrackedHypothesis::unsound(std::size_t i) const {
  std::ranges::nth_element(unsound_, unsound_.begin() + static_cast<std::ptrdiff_t>(i));
  return index_.rules()[unsound_[i].second];
}

HornTheory TrackedHypothesis::rules() const {
  HornTheory theory;
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot].is_used) theory.push_back(index_.rules()[slot]);
  }
  std::ranges::sort(theory);
  return theory;
}

}  // namespace querist
