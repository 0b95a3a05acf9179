#include "querist/oracles/simulated/tracked_hypothesis.h"

#include <algorithm>

#include "querist/logic/form.h"
#include "querist/oracles/simulated/teacher.h"

namespace querist {

TrackedHypothesis::TrackedHypothesis(std::size_t attributes) : index_(attributes) {}

void TrackedHypothesis::update(const Hypothesis& hypothesis, const TheoryEdit* edit,
                               const Schema& schema, const Judge& is_sound) {
  const auto* theory = std::get_if<HornTheory>(&hypothesis);
  edit = TheoryEdit::of(theory, edit);
  // After an exception the counts are of no revision.
  const TheoryEdit::Revision seen = std::exchange(seen_, std::nullopt);
  if (edit != nullptr && edit->follows(seen)) {
    follow(*edit, is_sound);
  } else if (theory != nullptr) {
    recount(*theory, is_sound);
  } else {
    recount(rules_of(hypothesis, schema), is_sound);
  }
  std::erase_if(unsound_, [&](const auto& entry) { return !slots_[entry.second].is_used; });
  if (edit != nullptr) seen_ = edit->revision();
}

void TrackedHypothesis::recount(const HornTheory& theory, const Judge& is_sound) {
  for (Slot& slot : slots_) slot.copies = 0;
  for (const Rule& rule : theory) ++slots_[slot_of(rule, is_sound)].copies;
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot].is_used && slots_[slot].copies == 0) release(slot);
  }
}

void TrackedHypothesis::follow(const TheoryEdit& edit, const Judge& is_sound) {
  for (const Splice& splice : edit.splices()) {
    for (const Rule& rule : splice.rules) ++slots_[slot_of(rule, is_sound)].copies;
  }
  for (const Rule& rule : edit.removed()) {
    const std::size_t slot = slot_of(rule, is_sound);
    if (--slots_[slot].copies == 0) release(slot);
  }
}

std::size_t TrackedHypothesis::slot_of(const Rule& rule, const Judge& is_sound) {
  const std::uint64_t hash = hash_of(rule);
  for (auto [at, end] = by_hash_.equal_range(hash); at != end; ++at) {
    if (index_.rules()[at->second] == rule) return at->second;
  }
  const bool is_entailed = is_sound(rule);
  const Slot fresh{.hash = hash, .is_used = true};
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
  if (!is_entailed) unsound_.emplace_back(hash, slot);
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
