#include "querist/learner/horn/working_theory.h"

#include <algorithm>
#include <utility>

namespace querist::horn {
namespace {

/// That of a subset has no bit more.
AttributeSet::Word sketch_of(const AttributeSet& set) {
  AttributeSet::Word sketch = 0;
  for (const AttributeSet::Word word : set.words()) sketch |= word;
  return sketch;
}

}  // namespace

void WorkingTheory::catch_up() {
  const Positives& positives = evidence_.positives();
  for (; positives_seen_ < positives.size(); ++positives_seen_) {
    const Positives::Row& row = positives[positives_seen_];
    for (const std::size_t place : index_.broken_by(row.possible)) {
      Rule rule = rules()[place];
      if (!row.weaken(rule)) continue;
      if (is_void(rule)) {
        drop(place);
      } else {
        replace(place, std::move(rule));
      }
    }
  }
  while (negatives_seen_ < evidence_.negatives().size()) queue(negatives_seen_++);
}

std::optional<AttributeSet> WorkingTheory::unexplained_negative() {
  for (catch_up(); !unchecked_.empty(); unchecked_.erase(unchecked_.begin())) {
    const std::size_t place = unchecked_.begin()->second;
    const Evidence::Negative& negative = evidence_.negatives()[place];
    const AttributeSet& x = negative.attributes();
    if (negative.is_excused || evidence_.certain().close(x) != x) continue;
    const std::vector<std::size_t> reasons = index_.broken_by(x);
    if (reasons.empty()) return x;
    standings_[reasons.back()].rejects.push_back(place);
  }
  return std::nullopt;
}

void WorkingTheory::add(const AttributeSet& premise) {
  Rule rule = evidence_.positives().strongest_rule(premise);
  const AttributeSet::Word needed = sketch_of(premise);
  for (std::size_t place = 0; place < sketches_.size(); ++place) {
    if ((needed & ~sketches_[place]) != 0) continue;
    if (rule.is_broken_by(rules()[place].premise) && !is_void(rules()[place])) drop(place);
  }
  put(std::move(rule), false);
}

void WorkingTheory::add_guess(const AttributeSet& premise) {
  put(evidence_.positives().strongest_rule(premise), true);
}

void WorkingTheory::withdraw_guesses() {
  for (std::size_t place = 0; place < rules().size(); ++place) {
    if (standings_[place].is_guess) drop(place);
  }
}

AttributeSet WorkingTheory::concluded_within(const AttributeSet& x) const {
  AttributeSet concluded(x.universe());
  for (const HornTheory* theory : {&rules(), &evidence_.certain().rules()}) {
    for (const Rule& rule : *theory) {
      if (rule.premise.is_subset_of(x)) concluded |= rule.impossible ? x : rule.conclusion;
    }
  }
  return concluded;
}

std::size_t WorkingTheory::rules_found() const {
  return rules().size() - free_places_.size() - guesses_;
}

HornTheory WorkingTheory::found() const {
  HornTheory found;
  for (std::size_t place = 0; place < rules().size(); ++place) {
    if (!standings_[place].is_guess && !is_void(rules()[place])) found.push_back(rules()[place]);
  }
  return found;
}

void WorkingTheory::put(Rule rule, bool is_guess) {
  if (is_void(rule)) return;
  guesses_ += is_guess ? 1 : 0;
  if (free_places_.empty()) {
    sketches_.emplace_back();
    note_change(index_.add(std::move(rule)));
    standings_.push_back({is_guess});
    return;
  }
  index_.replace(free_places_.back(), std::move(rule));
  note_change(free_places_.back());
  standings_[free_places_.back()].is_guess = is_guess;
  free_places_.pop_back();
}

void WorkingTheory::replace(std::size_t place, Rule rule) {
  std::erase_if(standings_[place].rejects, [&](std::size_t negative) {
    if (rule.is_broken_by(evidence_.negatives()[negative].attributes())) return false;
    queue(negative);
    return true;
  });
  index_.replace(place, std::move(rule));
  note_change(place);
}

void WorkingTheory::note_change(std::size_t place) {
  sketches_[place] = sketch_of(rules()[place].premise);
  changed_.push_back(place);
}

void WorkingTheory::drop(std::size_t place) {
  // With this premise, hardly any closure looks at the void rule.
  const std::size_t attributes = evidence_.attributes();
  replace(place, {AttributeSet::full(attributes), AttributeSet(attributes)});
  guesses_ -= std::exchange(standings_[place].is_guess, false) ? 1 : 0;
  free_places_.push_back(place);
}

void WorkingTheory::queue(std::size_t negative) {
  unchecked_.emplace(evidence_.negatives()[negative].attributes().count(), negative);
}

std::optional<AttributeSet> WorkingTheory::close_without(std::size_t place, AttributeSet x) {
  index_.set_enabled(place, false);
  auto closed = close(std::move(x));
  index_.set_enabled(place, true);
  return closed;
}

std::optional<AttributeSet> WorkingTheory::close(AttributeSet x) const {
  for (;;) {
    auto ours = index_.close(std::move(x));
    if (!ours || evidence_.certain().rules().empty()) return ours;
    auto both = evidence_.certain().close(*ours);
    if (!both || both == ours) return both;
    x = std::move(*both);
  }
}

}  // namespace querist::horn
