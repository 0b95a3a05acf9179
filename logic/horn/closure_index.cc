#include "querist/logic/horn/closure_index.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace querist {
namespace {

constexpr std::size_t kMostAttributesByColumn = 128;
constexpr std::size_t kLeastRulesByColumn = 256;
constexpr std::size_t kAttributesPerRuleScanned = 256;
/// Words of a column that are read in one go; columns are padded to that.
constexpr std::size_t kStripWords = 8;
constexpr std::size_t kStripRules = kStripWords * AttributeSet::kWordBits;
constexpr std::size_t kGroupAttributes = 4;
constexpr std::size_t kGroupSubsets = 1U << kGroupAttributes;

std::size_t part_in_group(const AttributeSet& x, std::size_t group) {
  const std::size_t first = group * kGroupAttributes;
  return (x.words()[first / AttributeSet::kWordBits] >> (first % AttributeSet::kWordBits)) %
         kGroupSubsets;
}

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
  rules_.reserve(theory.size());
  for (const Rule& rule : theory) add(rule);
}

std::size_t ClosureIndex::add(Rule rule) {
  const std::size_t place = rules_.size();
  enabled_.push_back(true);
  watches_.emplace_back();
  watch(place, rule.premise.empty() ? watchers_.size() - 1 : *rule.premise.begin());
  rules_.push_back(std::move(rule));
  if (rules_.size() < kLeastRulesByColumn || watchers_.size() - 1 > kMostAttributesByColumn)
    return place;
  const std::size_t first_unlisted = columns_.empty() ? 0 : place;
  columns_.resize(((place / kStripRules) + 1) * groups() * kGroupSubsets * kStripWords);
  for (std::size_t each = first_unlisted; each <= place; ++each) flip_columns(each);
  return place;
}

void ClosureIndex::replace(std::size_t place, Rule rule) {
  if (rule.premise == rules_[place].premise) {
    rules_[place] = std::move(rule);
    return;
  }
  unwatch(place);
  watch(place, rule.premise.empty() ? watchers_.size() - 1 : *rule.premise.begin());
  flip_columns(place);
  rules_[place] = std::move(rule);
  flip_columns(place);
}

std::size_t ClosureIndex::groups() const {
  return (watchers_.size() - 1 + kGroupAttributes - 1) / kGroupAttributes;
}

void ClosureIndex::flip_columns(std::size_t place) {
  if (columns_.empty()) return;
  Word* column = &columns_[((place / kStripRules) * groups() * kGroupSubsets * kStripWords) +
                           ((place % kStripRules) / AttributeSet::kWordBits)];
  for (std::size_t group = 0; group < groups(); ++group, column += kGroupSubsets * kStripWords) {
    const std::size_t part = part_in_group(rules_[place].premise, group);
    if (part == 0) continue;
    for (std::size_t subset = 1; subset < kGroupSubsets; ++subset) {
      column[subset * kStripWords] ^= static_cast<Word>((subset & part) != 0)
                                      << (place % AttributeSet::kWordBits);
    }
  }
}

template <typename Visit>
bool ClosureIndex::for_each_applicable(const AttributeSet& x, Visit visit) const {
  // Filled before it is read.
  std::array<std::size_t, kMostAttributesByColumn / kGroupAttributes> lacking;
  const std::size_t count = groups();
  for (std::size_t group = 0; group < count; ++group) {
    lacking[group] = (((group + 1) * kGroupSubsets) - 1 - part_in_group(x, group)) * kStripWords;
  }
  for (std::size_t first = 0; first * AttributeSet::kWordBits < rules_.size();
       first += kStripWords) {
    const Word* const strip = &columns_[first * count * kGroupSubsets];
    std::array<Word, kStripWords> blocked{};
    for (const std::size_t column : std::span(lacking).first(count)) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kStripWords; ++i) blocked[i] |= strip[column + i];
    }
    for (std::size_t i = 0; i < kStripWords; ++i) {
      for (Word open = ~blocked[i]; open != 0; open &= open - 1) {
        const std::size_t place = ((first + i) * AttributeSet::kWordBits) +
                                  static_cast<std::size_t>(std::countr_zero(open));
        if (place >= rules_.size()) return true;
        if (enabled_[place] && !visit(place)) return false;
      }
    }
  }
  return true;
}

std::optional<std::vector<std::size_t>> ClosureIndex::applicable_to(const AttributeSet& x,
                                                                    std::size_t most) const {
  constexpr std::size_t kUsualPlaces = 16;
  std::vector<std::size_t> places;
  places.reserve(kUsualPlaces);
  const auto take = [&](std::size_t place) {
    places.push_back(place);
    return places.size() <= most;
  };
  const auto take_watchers = [&](std::size_t attribute) {
    return std::ranges::all_of(watchers_[attribute], [&](std::size_t place) {
      return !enabled_[place] || !rules_[place].premise.is_subset_of(x) || take(place);
    });
  };
  const bool are_few = prefers_columns() ? for_each_applicable(x, take)
                                         : take_watchers(watchers_.size() - 1) &&
                                               std::ranges::all_of(x.members(), take_watchers);
  if (!are_few) return std::nullopt;
  return places;
}

std::vector<std::size_t> ClosureIndex::broken_by(const AttributeSet& x) const {
  std::vector<std::size_t> places;
  const auto consider = [&](std::size_t place) {
    if (rules_[place].is_broken_by(x)) places.push_back(place);
    return true;
  };
  if (prefers_columns()) {
    for_each_applicable(x, consider);
    return places;
  }
  for (std::size_t place = 0; place < rules_.size(); ++place) {
    if (enabled_[place]) consider(place);
  }
  return places;
}

void ClosureIndex::watch(std::size_t place, std::size_t attribute) const {
  watches_[place] = {static_cast<std::uint32_t>(attribute),
                     static_cast<std::uint32_t>(watchers_[attribute].size())};
  watchers_[attribute].push_back(static_cast<std::uint32_t>(place));
}

void ClosureIndex::unwatch(std::size_t place) const {
  const auto [attribute, position] = watches_[place];
  auto& watchers = watchers_[attribute];
  watches_[watchers.back()].position = position;
  watchers[position] = watchers.back();
  watchers.pop_back();
}

bool ClosureIndex::propagate(AttributeSet& x, const AttributeSet* barred) const {
  const auto present = x.words();
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t next = 0; next < arrived_.size(); ++next) {
    const auto& watchers = watchers_[arrived_[next]];
    for (std::size_t i = watchers.size(); i-- > 0;) {
      const std::size_t place = watchers[i];
      const Rule& rule = rules_[place];
      if (const auto missing = first_missing(rule.premise, x)) {
        unwatch(place);
        watch(place, *missing);
        continue;
      }
      // A rule that fires stays where it is, since the attribute may be taken back.
      if (!enabled_[place]) continue;
      if (rule.impossible || (barred != nullptr && rule.conclusion.intersects(*barred)))
        return false;
      const auto concluded = rule.conclusion.words();
      for (std::size_t word = 0; word < concluded.size(); ++word) {
        for (auto fresh = concluded[word] & ~present[word]; fresh != 0; fresh &= fresh - 1) {
          arrived_.push_back((word * AttributeSet::kWordBits) +
                             static_cast<std::size_t>(std::countr_zero(fresh)));
        }
        present[word] |= concluded[word];
      }
    }
  }
  return true;
}

std::optional<AttributeSet> ClosureIndex::close(AttributeSet x) const {
  // A few rules over many attributes take fewer steps a word at a time than an attribute at a time.
  if (rules_.size() * kAttributesPerRuleScanned < x.universe())
    return close_by_scanning(std::move(x));
  return prefers_columns() ? close_by_columns(std::move(x)) : close_by_watches(std::move(x));
}

std::optional<AttributeSet> ClosureIndex::close_by_scanning(AttributeSet x) const {
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (std::size_t place = 0; place < rules_.size(); ++place) {
      if (!enabled_[place] || !rules_[place].is_broken_by(x)) continue;
      if (rules_[place].impossible) return std::nullopt;
      x |= rules_[place].conclusion;
      has_grown = true;
    }
  }
  return x;
}

std::optional<AttributeSet> ClosureIndex::close_by_columns(AttributeSet x) const {
  for (;;) {
    const AttributeSet before = x;
    const bool is_possible = for_each_applicable(before, [&](std::size_t place) {
      x |= rules_[place].conclusion;
      return !rules_[place].impossible;
    });
    if (!is_possible) return std::nullopt;
    if (x == before) return x;
  }
}

std::optional<AttributeSet> ClosureIndex::close_by_watches(AttributeSet x) const {
  if (rules_.empty()) return x;
  arrived_.assign(1, watchers_.size() - 1);
  for (const std::size_t attribute : x) {
    if (!watchers_[attribute].empty()) arrived_.push_back(attribute);
  }
  if (!propagate(x, nullptr)) return std::nullopt;
  return x;
}

bool ClosureIndex::entails(const Rule& rule) const {
  if (!prefers_columns()) {
    const auto closed = close(rule.premise);
    return !closed || !rule.is_broken_by(*closed);
  }
  // A closure goes over all rules at least twice, where one of the first may settle this.
  AttributeSet x = rule.premise;
  const auto leaves_it_open = [&](std::size_t place) {
    x |= rules_[place].conclusion;
    return !rules_[place].impossible && rule.is_broken_by(x);
  };
  for (AttributeSet before; before != x;) {
    before = x;
    if (!for_each_applicable(before, leaves_it_open)) return true;
  }
  return !rule.is_broken_by(x);
}

// Closing a model adds nothing, but leaves each rule that has not fired waiting for an attribute.
GrowingModel::GrowingModel(const ClosureIndex& theory, AttributeSet model, AttributeSet barred)
    : theory_(theory),
      model_(*theory.close_by_watches(std::move(model))),
      barred_(std::move(barred)) {}

bool GrowingModel::try_adding(std::size_t attribute) {
  if (model_.contains(attribute)) return true;
  if (barred_.contains(attribute)) return false;
  model_.insert(attribute);
  theory_.arrived_.assign(1, attribute);
  if (theory_.propagate(model_, &barred_)) return true;
  for (const std::size_t taken_back : theory_.arrived_) model_.erase(taken_back);
  barred_.insert(attribute);  // It would fail with any larger model too.
  return false;
}

void GrowingModel::bar(std::size_t attribute) {
  if (!model_.contains(attribute)) barred_.insert(attribute);
}

}  // namespace querist
