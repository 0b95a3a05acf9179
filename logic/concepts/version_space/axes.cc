#include "querist/logic/concepts/version_space/axes.h"

#include <utility>

namespace querist {

bool is_within(const Reach& inner, const Reach& outer) {
  if (inner.size() > outer.size()) return false;
  auto other = outer.begin();
  for (const Step& step : inner) {
    while (other != outer.end() && other->axis < step.axis) ++other;
    if (other == outer.end() || other->axis != step.axis || other->level < step.level) return false;
  }
  return true;
}

Axes::Axes(std::shared_ptr<const Schema> schema, Language language, std::vector<ValueSet> seen)
    : schema_(std::move(schema)), language_(language), seen_(std::move(seen)) {
  for (std::size_t feature = 0; feature < seen_.size(); ++feature) {
    first_.push_back(axes_.size());
    add_axes_of(feature);
    if (is_open(feature)) open_.push_back(feature);
  }
  first_.push_back(axes_.size());
}

void Axes::add_axes_of(std::size_t feature) {
  const Feature& range = schema()[feature];
  ValueSet& seen = seen_[feature];
  const std::uint64_t count = seen.count();
  if (count == range.value_count()) return;
  if (range.value_count() == 1 || (count > 1 && is_single_valued(feature))) {
    seen = ValueSet::all_of(range);
  } else if (range.is_ordered()) {
    const Value low = seen.empty() ? range.max + 1 : seen.min();
    const Value high = seen.empty() ? range.min - 1 : seen.max();
    seen = ValueSet::between(low, high);
    const auto below = static_cast<std::uint64_t>(low - range.min);
    const auto above = static_cast<std::uint64_t>(range.max - high);
    if (below > 0) axes_.push_back({feature, Axis::Kind::kLower, low, below});
    if (above > 0) axes_.push_back({feature, Axis::Kind::kRaise, high, above});
  } else if (count == 1 && is_single_valued(feature)) {
    axes_.push_back({feature, Axis::Kind::kDrop, seen.min()});
  } else {
    for (Value value = range.min; value <= range.max; ++value) {
      if (!seen.contains(value)) axes_.push_back({feature, Axis::Kind::kAllow, value});
    }
  }
}

Reach Axes::reach(const Instance& instance, bool for_every) const {
  Reach steps;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    const Value value = instance[axes_[i].feature];
    if (value == kUnknownValue) {
      if (for_every) steps.push_back({i, axes_[i].top});
    } else if (const std::uint64_t level = axes_[i].level_of(value); level > 0) {
      steps.push_back({i, level});
    }
  }
  return steps;
}

ValueSet Axes::allowed(std::size_t axis, std::uint64_t level) const {
  const auto& [feature, kind, origin, top] = axes_[axis];
  const Feature& range = schema()[feature];
  if (level == top) return ValueSet::all_of(range);
  const auto distance = static_cast<Value>(level);
  if (kind == Axis::Kind::kLower) return ValueSet::between(origin - distance, range.max);
  if (kind == Axis::Kind::kRaise) return ValueSet::between(range.min, origin + distance);
  const ValueSet just_origin = ValueSet::between(origin, origin);
  return kind == Axis::Kind::kDrop ? just_origin : ValueSet::all_of(range) - just_origin;
}

}  // namespace querist
