// Two kinds of row are suspect. On the first, a short rival that fits every answer gives the other
// label: the inferred labels with one condition added by "or" or by "and", or a few conditions
// alone. The second has many pairs of values that no answered row with its label has.

#include "querist/dialogue/suspect_rows.h"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace querist {
namespace {

/// Of a larger pool, rows are looked at in even steps.
constexpr std::size_t kMostRowsSuspected = 2000;
/// The limits tried on a number, and the parts of its range whose rows count as alike.
constexpr std::size_t kMostLimitsTried = 100;
constexpr std::size_t kPartsOfARange = 3;
/// A condition that holds in fewer than one of this many rows makes no rival.
constexpr std::size_t kRarestCondition = 100;
/// A row is checked where this share of its pairs of values is new, up to so many answers in all.
constexpr double kNoveltyForAConcept = 0.4;
constexpr double kNoveltyAfterAFailure = 0.1;
constexpr std::size_t kMostAnswersForAConcept = 40;
constexpr std::size_t kMostAnswersForNovelty = 80;
/// The checks of a concept stop at half of the rows, unless that is fewer than this.
constexpr std::size_t kLeastAnswersForAConcept = 10;

/// With more conditions that fit, rivals of three are too many to list.
constexpr std::size_t kMostConditionsForThree = 150;

/// Calls `use` with unions of `so_far` and up to `most` of `sets` that hold all of `wanted`. Only
/// the last may be needless for that.
void for_each_cover(const AttributeSet& wanted, const AttributeSet& so_far,
                    const std::vector<const AttributeSet*>& sets, std::size_t most,
                    const std::function<void(const AttributeSet&)>& use) {
  const AttributeSet missing = wanted - so_far;
  if (missing.empty()) use(so_far);
  if (most == 0) return;
  for (const AttributeSet* set : sets) {
    if (missing.empty()) {
      use(so_far | *set);
    } else if (set->contains(*missing.begin())) {
      for_each_cover(wanted, so_far | *set, sets, most - 1, use);
    }
  }
}

}  // namespace

struct SuspectRows::Labels {
  AttributeSet inferred;  ///< The rows whose label is yes, however they got it.
  AttributeSet yes;       ///< These two were answered.
  AttributeSet no;
  AttributeSet unasked;
};

SuspectRows::SuspectRows(const std::vector<Example>& pool, const Schema& schema) {
  const std::size_t size = std::min(pool.size(), kMostRowsSuspected);
  for (std::size_t i = 0; i < size; ++i) places_.push_back(i * pool.size() / size);
  groups_.resize(size);
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    add_conditions_on(feature, pool, schema[feature].is_ordered());
  }
  std::erase_if(conditions_, [&](const AttributeSet& rows) {
    return rows.empty() || rows.count() * kRarestCondition < size;
  });
}

void SuspectRows::add_conditions_on(std::size_t feature, const std::vector<Example>& pool,
                                    bool is_ordered) {
  const std::size_t size = places_.size();
  std::map<Value, std::vector<std::size_t>> rows_by_value;
  for (std::size_t row = 0; row < size; ++row) {
    rows_by_value[pool[places_[row]].instance[feature]].push_back(row);
  }
  const std::size_t values = rows_by_value.size();
  AttributeSet meeting(size);
  std::size_t rank = 0;
  for (const auto& [value, rows] : rows_by_value) {
    if (!is_ordered) meeting = AttributeSet(size);
    for (const std::size_t row : rows) {
      meeting.insert(row);
      groups_[row].push_back(is_ordered ? rank * kPartsOfARange / values : rank);
    }
    if (rank++ % (1 + (is_ordered ? values / kMostLimitsTried : 0)) > 0) continue;
    conditions_.push_back(meeting);
    conditions_.push_back(~meeting);
  }
}

/// For each rival with an "or", the rows on which it differs from `inferred`.
void SuspectRows::add_rivals(const AttributeSet& inferred, const AttributeSet& yes,
                             const AttributeSet& no, bool trusts,
                             std::vector<AttributeSet>& differences) const {
  std::vector<const AttributeSet*> fitting;
  for (const AttributeSet& condition : conditions_) {
    if (condition.intersects(no)) continue;
    fitting.push_back(&condition);
    differences.push_back(condition - inferred);
  }
  const std::size_t most = trusts || fitting.size() > kMostConditionsForThree ? 2 : 3;
  for_each_cover(yes, AttributeSet(places_.size()), fitting, most, [&](const AttributeSet& rival) {
    differences.push_back((rival - inferred) | (inferred - rival));
  });
}

/// Where it `trusts` the labels, the row that would refute the most rivals; or else half of them.
std::optional<std::size_t> SuspectRows::most_disputed(const Labels& labels, bool trusts) const {
  std::vector<AttributeSet> differences;
  add_rivals(labels.inferred, labels.yes, labels.no, trusts, differences);
  add_rivals(~labels.inferred, labels.no, labels.yes, trusts, differences);
  std::unordered_set<Instance> distinct;
  std::vector<std::size_t> against(places_.size());
  for (const AttributeSet& difference : differences) {
    const AttributeSet rows = difference & labels.unasked;
    if (rows.empty() || !distinct.emplace(rows).second) continue;
    for (const std::size_t row : rows) ++against[row];
  }
  if (distinct.empty()) return std::nullopt;
  const auto best = std::ranges::max_element(against, {}, [&](std::size_t rivals) {
    return trusts ? rivals : std::min(rivals, distinct.size() + 1 - rivals);
  });
  return static_cast<std::size_t>(best - against.begin());
}

double SuspectRows::novelty_of(std::size_t row, const AttributeSet& peers) const {
  const std::vector<std::size_t>& own = groups_[row];
  std::vector<AttributeSet> seen_with(own.size(), AttributeSet(own.size()));
  for (const std::size_t peer : peers) {
    AttributeSet shared(own.size());
    for (std::size_t feature = 0; feature < own.size(); ++feature) {
      if (groups_[peer][feature] == own[feature]) shared.insert(feature);
    }
    for (const std::size_t feature : shared) seen_with[feature] = seen_with[feature] | shared;
  }
  std::size_t seen = 0;
  for (const AttributeSet& others : seen_with) seen += others.count();
  return 1 - (static_cast<double>(seen) / static_cast<double>(own.size() * own.size()));
}

std::optional<std::size_t> SuspectRows::next(const std::vector<Example>& rows,
                                             const std::deque<Example>& answers,
                                             Doubt doubt) const {
  std::unordered_map<Instance, Label> answered;
  for (const Example& answer : answers) answered[answer.instance] = answer.label;
  const AttributeSet none(places_.size());
  Labels labels{none, none, none, none};
  for (std::size_t row = 0; row < places_.size(); ++row) {
    const Example& labelled = rows[places_[row]];
    if (labelled.label == Label::kPositive) labels.inferred.insert(row);
    const auto answer = answered.find(labelled.instance);
    if (answer == answered.end()) {
      if (labelled.label != Label::kUnknown) labels.unasked.insert(row);
    } else if (answer->second != Label::kUnknown) {
      (answer->second == Label::kPositive ? labels.yes : labels.no).insert(row);
    }
  }
  const std::size_t asked = (labels.yes | labels.no).count();
  const bool trusts = doubt == Doubt::kOfAConcept;
  if (trusts &&
      asked >= std::clamp(rows.size() / 2, kLeastAnswersForAConcept, kMostAnswersForAConcept)) {
    return std::nullopt;
  }
  if (const auto row = most_disputed(labels, trusts)) return places_[*row];

  double most = trusts ? kNoveltyForAConcept : kNoveltyAfterAFailure;
  if (asked >= kMostAnswersForNovelty) most = 1;
  if (doubt == Doubt::kAny) most = -1;
  std::optional<std::size_t> newest;
  for (const std::size_t row : labels.unasked) {
    const double novelty = novelty_of(row, labels.inferred.contains(row) ? labels.yes : labels.no);
    if (novelty <= most) continue;
    most = novelty;
    newest = places_[row];
  }
  return newest;
}

}  // namespace querist
