#include "querist/logic/horn/closure_index.h"

namespace querist {
namespace {

std::optional<std::size_t> first_missing(const AttributeSet& premise, const AttributeSet& x) {
  const auto needed = premise.words();
  const auto present = x.words();
  for (std::size_t i = 0; i < needed.size(); ++i) {
    if (const AttributeSet::Word missing = needed[i] & ~present[i]; missing != 0) {
      return (i * AttributeSet::kWordBits) + static_cast<std::size_t>(std::countr_zero(missing));
    }
  }
  return std::nullopt;
}

}  // namespace

ClosureIndex::ClosureIndex(std::size_t attributes, const HornTheory& theory)
    : watchers_(attributes + 1) {
  for (const Rule& rule : theory) add(rule);
}

std::size_t ClosureIndex::add(Rule rule) {
  rules_.push_back(std::move(rule));
  enabled_.push_back(true);
  watch(rules_.size() - 1);
  return rules_.size() - 1;
}

void ClosureIndex::replace(std::size_t place, Rule rule) {
  for (const std::size_t attribute : rules_[place].premise) std::erase(watchers_[attribute], place);
  std::erase(watchers_.back(), place);
  rules_[place] = std::move(rule);
  watch(place);
}

void ClosureIndex::watch(std::size_t place) {
  const AttributeSet& premise = rules_[place].premise;
  auto& watchers = premise.empty() ? watchers_.back() : watchers_[*premise.begin()];
  watchers.push_back(static_cast<std::uint32_t>(place));
}

std::optional<AttributeSet> ClosureIndex::close(AttributeSet x) const {
  arrived_.assign(1, watchers_.size() - 1);
  for (const std::size_t attribute : x) arrived_.push_back(attribute);
  while (!arrived_.empty()) {
    auto& watchers = watchers_[arrived_.back()];
    arrived_.pop_back();
    for (std::size_t i = watchers.size(); i-- > 0;) {
      const Rule& rule = rules_[watchers[i]];
      if (const auto missing = first_missing(rule.premise, x)) {
        watchers_[*missing].push_back(watchers[i]);
        watchers[i] = watchers.back();
        watchers.pop_back();
      } else if (enabled_[watchers[i]]) {
        if (rule.impossible) return std::nullopt;
        while (const auto concluded = first_missing(rule.conclusion, x)) {
          x.insert(*concluded);
          arrived_.push_back(*concluded);
        }
      }
    }
  }
  return x;
}

bool ClosureIndex::entails(const Rule& rule) const {
  const auto closed = close(rule.premise);
  return !closed || !rule.is_broken_by(*closed);
}

}  // namespace querist
