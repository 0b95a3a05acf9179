// A teacher that adds attributes at random keeps about half of a stored negative's needless
// attributes out of its next negative for the same rule, and all of the premise in. Their
// intersection then tells a bit for each condition, where a question of the learner's own tells one
// in all. The price is to find the stored negative that a new one belongs to, so this pays only
// where rules are few.

#include "querist/learner/horn/techniques/negative_intersection.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "querist/learner/horn/tuning.h"

namespace querist::horn {
namespace {

double ratio(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// That `x` holds the true premise within this rule's, and lacks its true conclusion, against that
/// it overlaps with them by chance.
double odds_of_same_rule(const Rule& rule, const AttributeSet& x) {
  const std::size_t stored = rule.premise.count();
  const std::size_t shared = (rule.premise & x).count();
  if (shared == stored) return 0;
  const double density = ratio(x.count() + 1, x.universe() + 2);
  double odds = 0;
  double of_this_size = 1;
  for (std::size_t size = 0; size <= shared && size < kShareOfSize.size(); ++size) {
    odds += kShareOfSize[size] * of_this_size;
    of_this_size *= ratio(shared - size, stored - size) / density;
  }
  if (rule.impossible) return odds;
  return odds * ratio((rule.conclusion - x).count(), rule.conclusion.count()) / (1 - density);
}

}  // namespace

HornTheory likely_same_rule(const HornTheory& found, const AttributeSet& x) {
  std::vector<std::pair<double, Rule>> ranked;
  for (const Rule& rule : found) {
    const double odds = odds_of_same_rule(rule, x);
    if (odds >= kLeastOddsWorthAQuestion) ranked.emplace_back(odds, rule);
  }
  std::ranges::sort(ranked, std::greater());
  HornTheory likely;
  for (auto& [odds, rule] : ranked) likely.push_back(std::move(rule));
  return likely;
}

// A rule's negatives all lack its true conclusion, and so tell as much about it as positives do.
HornTheory with_likeliest_conclusions(const HornTheory& rules, const Evidence& evidence,
                                      std::span<const AttributeSet> insisted) {
  // Smaller ones count first, as they are less likely to be negative for another reason.
  std::vector<std::pair<std::size_t, std::size_t>> order;
  for (const Evidence::Negative& negative : evidence.negatives()) {
    order.emplace_back(negative.attributes().count(), order.size());
  }
  std::ranges::sort(order);
  HornTheory narrowed = rules;
  for (Rule& rule : narrowed) {
    bool is_called_for = false;
    for (const auto& [size, place] : order) {
      const AttributeSet& x = evidence.negatives()[place].attributes();
      if (!rule.is_broken_by(x)) continue;
      rule.conclusion -= x;
      is_called_for = true;
    }
    if (!is_called_for) rule = {rule.premise, AttributeSet(evidence.attributes())};
  }
  for (const AttributeSet& x : insisted) {
    for (std::size_t place = 0; place < rules.size() && is_model(narrowed, x); ++place) {
      if (rules[place].is_broken_by(x)) narrowed[place].conclusion |= rules[place].conclusion - x;
    }
  }
  return narrowed;
}

}  // namespace querist::horn
