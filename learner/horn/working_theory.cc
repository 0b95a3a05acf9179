#include "querist/learner/horn/working_theory.h"

#include <algorithm>

namespace querist::horn {

void WorkingTheory::catch_up() {
  const Positives& positives = evidence_.positives();
  for (; positives_seen_ < positives.size(); ++positives_seen_) {
    const Positives::Row& row = positives[positives_seen_];
    for (std::size_t place = 0; place < rules().size(); ++place) {
      if (!rules()[place].is_broken_by(row.possible)) continue;
      Rule rule = rules()[place];
      if (!row.weaken(rule)) continue;
      if (is_void(rule)) {
        drop(place);
      } else {
        replace(place, std::move(rule));
      }
    }
  }
  while (negatives_seen_ < evidence_.negatives().size()) unchecked_.push_back(negatives_seen_++);
}

std::optional<std::size_t> WorkingTheory::unexplained_negative() {
  for (catch_up(); !unchecked_.empty(); unchecked_.pop_back()) {
    const Evidence::Negative& negative = evidence_.negatives()[unchecked_.back()];
    const AttributeSet& x = negative.rule.premise;
    if (negative.is_excused() || evidence_.certain().close(x) != x) continue;
    const auto reason =
        std::ranges::find_if(rules(), [&](const Rule& rule) { return rule.is_broken_by(x); });
    if (reason == rules().end()) return unchecked_.back();
    rejected_by_[static_cast<std::size_t>(reason - rules().begin())].push_back(unchecked_.back());
  }
  return std::nullopt;
}

void WorkingTheory::add(const AttributeSet& premise) {
  Rule rule = evidence_.positives().strongest_rule(premise);
  if (is_void(rule)) return;
  for (std::size_t place = 0; place < rules().size(); ++place) {
    if (rule.is_broken_by(rules()[place].premise) && !is_void(rules()[place])) drop(place);
  }
  if (free_places_.empty()) {
    index_.add(std::move(rule));
    rejected_by_.emplace_back();
  } else {
    index_.replace(free_places_.back(), std::move(rule));
    free_places_.pop_back();
  }
}

void WorkingTheory::drop(std::size_t place) {
  // With this premise, hardly any closure looks at the void rule.
  const std::size_t attributes = evidence_.attributes();
  replace(place, {AttributeSet::full(attributes), AttributeSet(attributes)});
  free_places_.push_back(place);
}

void WorkingTheory::replace(std::size_t place, Rule rule) {
  std::erase_if(rejected_by_[place], [&](std::size_t negative) {
    if (rule.is_broken_by(evidence_.negatives()[negative].rule.premise)) return false;
    unchecked_.push_back(negative);
    return true;
  });
  index_.replace(place, std::move(rule));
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
