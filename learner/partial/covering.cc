#include "querist/learner/partial/covering.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "querist/logic/error.h"

namespace querist::partial {
namespace {

/// How many values of each feature are tried at the start, the most first.
std::vector<double> widths_of(const Schema& schema, const Manner& manner) {
  std::vector<double> widths;
  for (const Feature& feature : schema) {
    const bool is_long = feature.is_ordered() && feature.value_count() > manner.most_listed;
    if (feature.value_count() > 1) {
      widths.push_back(is_long ? 2 : static_cast<double>(feature.value_count()));
    }
  }
  std::ranges::sort(widths, std::greater());
  return widths;
}

/// The number of combinations of each size from 1 to `strength`.
std::vector<double> combination_counts(const std::vector<double>& widths, std::size_t strength) {
  std::vector<double> counts(strength + 1);
  counts[0] = 1;
  for (const double width : widths) {
    for (std::size_t size = strength; size > 0; --size) counts[size] += counts[size - 1] * width;
  }
  return {counts.begin() + 1, counts.end()};
}

/// The combinations of `size` values in a question about `values` of them.
double held_by(std::size_t values, std::size_t size) {
  return std::max(1.0, combination_counts(std::vector<double>(values, 1), size).back());
}

}  // namespace

/// Builds one question greedily.
class Covering::Packing {
 public:
  explicit Packing(const Covering& covering)
      : covering_(covering),
        holding_(covering.values_.size()),
        missing_(covering.open_.size()),
        gains_(covering.values_.size()),
        risks_(covering.values_.size()),
        is_chosen_(covering.values_.size()),
        is_excluded_(covering.values_.size()) {
    for (std::uint32_t place = 0; place < missing_.size(); ++place) {
      const Members& members = covering.open_[place];
      missing_[place] = static_cast<std::uint8_t>(members.size());
      for (const std::uint32_t member : members) holding_[member].push_back(place);
      if (members.size() == 1) credit_last_member(members);
    }
  }

  /// Of the shortest open combinations, those whose values are in the most others.
  [[nodiscard]] std::vector<Members> seeds(std::size_t most) const {
    std::vector<std::pair<std::int64_t, const Members*>> ranked;
    for (const Members& members : covering_.open_) {
      if (members.size() > covering_.open_.front().size()) break;
      std::int64_t others = 0;
      for (const std::uint32_t member : members) others += std::ssize(holding_[member]);
      ranked.emplace_back(-others, &members);
    }
    const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(most, ranked.size()));
    std::ranges::partial_sort(ranked, end);
    std::vector<Members> best;
    for (auto each = ranked.begin(); each != end; ++each) best.push_back(*each->second);
    return best;
  }

  /// Adds values to `seed` for as long as that pays.
  void grow_from(const Members& seed, std::size_t most_size) {
    for (const std::uint32_t member : seed) choose(member);
    while (chosen_.size() < most_size) {
      const std::optional<std::uint32_t> addition = best_addition();
      if (!addition) break;
      Members larger = chosen_;
      larger.insert(std::ranges::upper_bound(larger, *addition), *addition);
      if (covering_.is_worth_asking(larger)) {
        choose(*addition);
      } else {
        exclude(*addition);
      }
    }
  }

  [[nodiscard]] const Members& chosen() const { return chosen_; }
  [[nodiscard]] std::size_t gain() const { return gain_; }

 private:
  void choose(std::uint32_t member) {
    chosen_.insert(std::ranges::upper_bound(chosen_, member), member);
    is_chosen_[member] = true;
    gain_ += gains_[member];
    risk_ += risks_[member];
    for (std::uint32_t other = 0; other < is_excluded_.size(); ++other) {
      if (covering_.values_[other].feature == covering_.values_[member].feature) exclude(other);
    }
    for (const std::uint32_t place : holding_[member]) {
      if (--missing_[place] == 1) credit_last_member(covering_.open_[place]);
    }
  }

  void exclude(std::uint32_t member) { is_excluded_[member] = true; }

  /// The value that completes the most open combinations, within the risk that is left.
  [[nodiscard]] std::optional<std::uint32_t> best_addition() const {
    std::optional<std::uint32_t> best;
    const auto merit = [&](std::uint32_t member) {
      return std::pair(gains_[member], holding_[member].size());
    };
    for (std::uint32_t member = 0; member < gains_.size(); ++member) {
      if (is_excluded_[member] || gains_[member] == 0 || risk_ + risks_[member] > kMostRisk) {
        continue;
      }
      if (!best || merit(member) > merit(*best)) best = member;
    }
    return best;
  }

  void credit_last_member(const Members& members) {
    const std::uint32_t last =
        *std::ranges::find_if(members, [&](std::uint32_t each) { return !is_chosen_[each]; });
    // A shorter combination counts for more: it is likelier to hide a constraint.
    gains_[last] += 1 + covering_.strength_ - members.size();
    risks_[last] += covering_.chance_of(members);
  }

  const Covering& covering_;
  std::vector<std::vector<std::uint32_t>> holding_;  // For each value, its open combinations.
  std::vector<std::uint8_t> missing_;                // For each of those, the values not chosen.
  std::vector<std::size_t> gains_;
  std::vector<double> risks_;
  std::vector<bool> is_chosen_;
  std::vector<bool> is_excluded_;
  Members chosen_;
  std::size_t gain_ = 0;
  double risk_ = 0;
};

Covering::Covering(KnownCombinations& known, const Manner& manner, std::size_t strength)
    : known_(known), manner_(manner), odds_(known.schema()) {
  const std::vector<double> widths = widths_of(known.schema(), manner);
  strength_ = std::clamp<std::size_t>(widths.size(), 1, strength);
  const std::vector<double> counts = combination_counts(widths, strength_);
  if (std::ranges::max(counts) > kMostCombinations) {
    throw InputError(
        fmt::format("these features have more than {} combinations of up to {} values, which is "
                    "too many to try; give a lower --strength",
                    kMostCombinations, strength_));
  }
  list_all();
  catch_up();
}

bool Covering::is_listed(const Feature& feature) const {
  return !feature.is_ordered() || feature.value_count() <= manner_.most_listed;
}

bool Covering::skips_values() const {
  return !std::ranges::all_of(known_.schema(), [&](const Feature& f) { return is_listed(f); });
}

Assignment Covering::values_to_try() const {
  const Schema& schema = known_.schema();
  std::set<Assigned> values;
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    const Feature& declared = schema[feature];
    if (declared.value_count() == 1) continue;
    const ValueSet tried = is_listed(declared) ? ValueSet::all_of(declared)
                                               : ValueSet::of({declared.min, declared.max});
    for (const Value value : tried.values()) values.insert({feature, value});
  }
  for (const Conjunction& never : struck_) {
    for (const auto& [feature, refused] : never.conditions) {
      const ValueSet rest = ValueSet::all_of(schema[feature]) - refused;
      for (const Interval& range : rest.intervals()) {
        values.insert({{feature, range.min}, {feature, range.max}});
      }
    }
  }
  return {values.begin(), values.end()};
}

Assignment Covering::assignment_of(const Members& members) const {
  Assignment assignment;
  for (const std::uint32_t member : members) assignment.push_back(values_[member]);
  return assignment;
}

double Covering::chance_of(const Members& members) const {
  double chance = odds_.base(members.size());
  for (const std::uint32_t member : members) {
    chance *= odds_.factor(values_[member], members.size());
  }
  return chance;
}

bool Covering::is_at_the_limits(const Members& members) {
  return std::ranges::all_of(members, [&](const std::uint32_t& member) {
    const auto [feature, value] = values_[member];
    const Feature& declared = known_.schema()[feature];
    if (is_listed(declared) || value == declared.min || value == declared.max) return true;
    Assignment moved = assignment_of(members);
    return std::ranges::any_of(std::array{value - 1, value + 1}, [&](Value next) {
      moved[static_cast<std::size_t>(&member - members.data())].value = next;
      return !known_.is_worth_asking(combination_of(moved));
    });
  });
}

void Covering::list_extensions_of(Members& members) {
  for (auto next = members.empty() ? 0 : members.back() + 1; next < values_.size(); ++next) {
    if (!members.empty() && values_[next].feature == values_[members.back()].feature) continue;
    members.push_back(next);
    if (is_at_the_limits(members)) open_.push_back(members);
    if (members.size() < strength_) list_extensions_of(members);
    members.pop_back();
  }
}

void Covering::list_all() {
  values_ = values_to_try();
  open_.clear();
  Members members;
  list_extensions_of(members);
  std::ranges::stable_sort(open_, {}, &Members::size);
  totals_.assign(strength_, 0);
  for (const Members& each : open_) ++totals_[each.size() - 1];
  odds_.set_totals(totals_);
  possible_seen_ = 0;
}

// A "yes" settles each part of its combination, and a "no" each combination that it is part of.
void Covering::strike(const Conjunction& combination, bool is_possible) {
  std::vector<bool> is_named(values_.size());
  for (const auto& [feature, allowed] : combination.conditions) {
    if (is_possible && allowed.count() > 1) continue;
    const auto of_feature = std::ranges::equal_range(values_, feature, {}, &Assigned::feature);
    for (const Assigned& each : of_feature) {
      is_named[static_cast<std::size_t>(&each - values_.data())] = allowed.contains(each.value);
    }
  }
  std::erase_if(open_, [&](const Members& members) {
    std::size_t named = 0;
    for (const std::uint32_t member : members) named += is_named[member] ? 1 : 0;
    return named == (is_possible ? members.size() : combination.conditions.size());
  });
}

void Covering::catch_up() {
  std::vector<Conjunction> before = std::exchange(struck_, known_.forbidden());
  struck_.insert(struck_.end(), known_.avoided().begin(), known_.avoided().end());
  if (before != struck_ && skips_values()) {  // The limits have moved.
    list_all();
    before.clear();
  }
  const std::set<Conjunction> done(before.begin(), before.end());
  for (const Conjunction& never : struck_) {
    if (!done.contains(never)) strike(never, false);
  }
  for (; possible_seen_ < known_.possible().size(); ++possible_seen_) {
    strike(known_.possible()[possible_seen_], true);
  }
  std::vector<double> settled(strength_, 1);
  for (const Members& each : open_) settled[each.size() - 1] -= 1 / totals_[each.size() - 1];
  odds_.update(known_.forbidden(), settled);
}

bool Covering::is_worth_asking(const Members& members) const {
  return known_.is_worth_asking(combination_of(assignment_of(members)));
}

std::optional<Assignment> Covering::next_question(std::size_t most_size) {
  while (!open_.empty()) {
    const Packing empty(*this);
    const std::vector<Members> seeds =
        empty.seeds(std::clamp<std::size_t>(kMostPackingWork / open_.size(), 1, kMostCandidates));
    const auto settled = std::ranges::find_if(seeds, [&](const Members& seed) {
      return !is_worth_asking(seed) || known_.implied(combination_of(assignment_of(seed)));
    });
    if (settled != seeds.end()) {
      // Where several constraints together forbid one, they forbid many.
      const bool is_forbidden = !is_worth_asking(*settled);
      std::erase_if(open_, [&](const Members& members) {
        return members == *settled ||
               (is_forbidden && members.size() == settled->size() && !is_worth_asking(members));
      });
      continue;
    }
    std::pair<std::size_t, Members> best;
    for (const Members& seed : seeds) {
      Packing packing = empty;
      packing.grow_from(seed, most_size);
      if (packing.gain() > best.first) best = {packing.gain(), packing.chosen()};
    }
    return assignment_of(best.second);
  }
  return std::nullopt;
}

std::size_t Covering::strength_reached() const {
  return open_.empty() ? strength_ : open_.front().size() - 1;
}

std::uint64_t Covering::questions_left() const {
  // A question holds one combination for each choice of features, and only so many in all.
  std::map<std::vector<std::size_t>, double> by_features;
  double fullest = 0;
  double longest = 0;
  double hidden = 0;
  for (const Members& members : open_) {
    hidden += chance_of(members);
    if (members.size() < open_.back().size()) continue;
    std::vector<std::size_t> features;
    for (const std::uint32_t member : members) features.push_back(values_[member].feature);
    fullest = std::max(fullest, ++by_features[features]);
    ++longest;
  }
  const double room = held_by(std::min(manner_.most_size, known_.schema().size()), strength_);
  return static_cast<std::uint64_t>(std::ceil((kCoveringSlack * std::max(fullest, longest / room)) +
                                              (kQuestionsPerConstraint * hidden)));
}

std::size_t default_strength(const Schema& schema, const Manner& manner) {
  const std::vector<double> widths = widths_of(schema, manner);
  if (widths.size() < 3) return 2;
  const double triples = combination_counts(widths, 3).back();
  const double questions =
      kCoveringSlack * std::max(widths[0] * widths[1] * widths[2],
                                triples / held_by(std::min(manner.most_size, widths.size()), 3));
  const bool is_cheap = questions <= static_cast<double>(manner.most_for_three);
  return is_cheap && triples <= kMostCombinations / 20.0 ? 3 : 2;
}

}  // namespace querist::partial
