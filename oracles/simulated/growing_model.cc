#include "querist/oracles/simulated/growing_model.h"

#include <limits>

namespace querist {
namespace {

constexpr std::uint32_t kEndOfList = std::numeric_limits<std::uint32_t>::max();

}  // namespace

GrowingModel::GrowingModel(const HornTheory& theory, AttributeSet model, AttributeSet absent)
    : theory_(theory),
      model_(std::move(model)),
      absent_(std::move(absent)),
      first_(model_.universe(), kEndOfList),
      next_(theory.size()) {
  for (std::uint32_t place = 0; place < theory.size(); ++place) waits(place);
}

void GrowingModel::try_adding(std::size_t attribute) {
  arrived_.clear();
  bool is_fine = arrive(attribute);
  for (std::size_t i = 0; is_fine && i < arrived_.size(); ++i) is_fine = wake_rules_on(arrived_[i]);
  if (is_fine) return;
  for (const std::size_t taken_back : arrived_) model_.erase(taken_back);
  absent_.insert(attribute);  // It would fail with any larger model too.
}

bool GrowingModel::waits(std::uint32_t place) {
  for (const std::size_t condition : theory_[place].premise) {
    if (model_.contains(condition)) continue;
    next_[place] = first_[condition];
    first_[condition] = place;
    return true;
  }
  return false;
}

bool GrowingModel::arrive(std::size_t attribute) {
  if (model_.contains(attribute)) return true;
  model_.insert(attribute);
  arrived_.push_back(attribute);
  return !absent_.contains(attribute);
}

bool GrowingModel::wake_rules_on(std::size_t attribute) {
  // A rule that fires stays in the list, since the attribute may be taken back.
  for (std::uint32_t* link = &first_[attribute]; *link != kEndOfList;) {
    const std::uint32_t place = *link;
    if (const std::uint32_t following = next_[place]; waits(place)) {
      *link = following;
      continue;
    }
    if (theory_[place].impossible) return false;
    for (const std::size_t concluded : theory_[place].conclusion) {
      if (!arrive(concluded)) return false;
    }
    link = &next_[place];
  }
  return true;
}

}  // namespace querist
