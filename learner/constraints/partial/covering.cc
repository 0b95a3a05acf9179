#include "querist/learner/constraints/partial/covering.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <utility>

#include "querist/logic/error.h"
#include "querist/logic/setting_names.h"

namespace querist::partial {
namespace {

/// How many values of each feature are tried at the start, the most first.
std::vector<double> widths_of(const Schema& schema, const QuestionStyle& style) {
  std::vector<double> widths;
  for (const Feature& feature : schema) {
    const bool is_long = feature.is_ordered() && feature.value_count() > style.most_listed;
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

/// About how many questions hold all combinations of `strength` values.
double questions_to_cover(const Schema& schema, const QuestionStyle& style, std::size_t strength) {
  const std::vector<double> widths = widths_of(schema, style);
  // A question holds one combination for each choice of features, and only so many in all.
  double fullest = 1;
  for (std::size_t i = 0; i < std::min(strength, widths.size()); ++i) {
    if (!style.asks_ranges || i > 0) fullest *= widths[i];
  }
  const double room = held_by(std::min(style.most_size, widths.size()), strength);
  const double slack = style.asks_ranges ? kCoveringSlackWithRanges : kCoveringSlack;
  return slack * std::max(fullest, combination_counts(widths, strength).back() / room);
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
        is_excluded_(covering.values_.size()),
        widths_(covering.known_.schema().size()) {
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
    add_the_hub(most_size);
    while (const std::optional<std::uint32_t> addition = best_addition(most_size)) {
      try_to_choose(*addition);
    }
  }

  [[nodiscard]] const Members& chosen() const { return chosen_; }
  [[nodiscard]] std::size_t gain() const { return gain_; }

 private:
  void try_to_choose(std::uint32_t member) {
    Members larger = chosen_;
    larger.insert(std::ranges::upper_bound(larger, member), member);
    if (covering_.is_wholly_open(larger)) choose(member);
    is_excluded_[member] = true;
  }

  /// Whatever it gains: see Odds::hub().
  void add_the_hub(std::size_t most_size) {
    const std::optional<std::size_t> hub = covering_.odds_.hub();
    while (hub && covering_.has_ranges_ && widths_[*hub] == 0) {
      std::optional<std::uint32_t> best;
      for (std::uint32_t member = 0; member < gains_.size(); ++member) {
        if (covering_.values_[member].feature != hub || is_excluded_[member] ||
            !fits(member, most_size))
          continue;
        if (!best || gains_[member] > gains_[*best]) best = member;
      }
      if (!best) return;
      try_to_choose(*best);
    }
  }

  void choose(std::uint32_t member) {
    chosen_.insert(std::ranges::upper_bound(chosen_, member), member);
    is_chosen_[member] = true;
    gain_ += gains_[member];
    risk_ += risks_[member];
    is_excluded_[member] = true;
    const auto& [feature, values] = covering_.values_[member];
    features_ += widths_[feature] == 0 ? 1 : 0;
    ranges_ += makes_a_range(member) ? 1 : 0;
    widths_[feature] += values.count();
    for (const std::uint32_t place : holding_[member]) {
      if (--missing_[place] == 1) credit_last_member(covering_.open_[place]);
    }
  }

  [[nodiscard]] bool makes_a_range(std::uint32_t member) const {
    const auto& [feature, values] = covering_.values_[member];
    return widths_[feature] <= 1 && widths_[feature] + values.count() > 1;
  }

  /// Whether the question stays short with it, and has one run of values of an ordered feature.
  [[nodiscard]] bool fits(std::uint32_t member, std::size_t most_size) const {
    const std::size_t feature = covering_.values_[member].feature;
    if (makes_a_range(member) && ranges_ >= kMostRanges) return false;
    if (widths_[feature] == 0) return features_ < most_size;
    const Feature& declared = covering_.known_.schema()[feature];
    if (!covering_.has_ranges_ || declared.kind == FeatureKind::kBoolean) return false;
    const auto is_beside = [&](std::size_t other) {
      return other < is_chosen_.size() && is_chosen_[other] &&
             covering_.values_[other].feature == feature;
    };
    return !declared.is_ordered() || is_beside(std::size_t{member} - 1) || is_beside(member + 1);
  }

  /// The value that completes the most open combinations, within the risk that is left.
  [[nodiscard]] std::optional<std::uint32_t> best_addition(std::size_t most_size) const {
    std::optional<std::uint32_t> best;
    const auto merit = [&](std::uint32_t member) {
      return std::pair(gains_[member], holding_[member].size());
    };
    for (std::uint32_t member = 0; member < gains_.size(); ++member) {
      if (is_excluded_[member] || gains_[member] == 0 ||
          risk_ + risks_[member] > covering_.style_.most_risk || !fits(member, most_size)) {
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
  std::vector<std::uint64_t> widths_;  // For each feature, its values that are chosen.
  std::size_t features_ = 0;
  std::size_t ranges_ = 0;
  Members chosen_;
  std::size_t gain_ = 0;
  double risk_ = 0;
};

Covering::Covering(KnownCombinations& known, const QuestionStyle& style, std::size_t strength)
    : known_(known), style_(style), odds_(known.schema(), style.asks_ranges) {
  const std::vector<double> widths = widths_of(known.schema(), style);
  strength_ = std::clamp<std::size_t>(widths.size(), 1, strength);
  const std::vector<double> counts = combination_counts(widths, strength_);
  if (std::ranges::max(counts) > kMostCombinations) {
    throw InputError(
        fmt::format("these features have more than {} combinations of up to {} values, which is "
                    "too many to try; give a lower {}",
                    kMostCombinations, strength_, setting_names().strength));
  }
  catch_up();
}

bool Covering::is_listed(const Feature& feature) const {
  return !feature.is_ordered() || feature.value_count() <= style_.most_listed;
}

std::vector<std::size_t> Covering::skipping_features() const {
  std::vector<std::size_t> features;
  for (std::size_t feature = 0; !has_ranges_ && feature < known_.schema().size(); ++feature) {
    if (!is_listed(known_.schema()[feature])) features.push_back(feature);
  }
  return features;
}

bool Covering::takes_ranges() const {
  const auto is_untold = [&](const LabelledCombination& answer) {
    return answer.put_as == PutAs::kEach && answer.label == Label::kUnknown &&
           known_.is_wholly_open(answer.combination) &&
           !holders_of(answer.combination, known_.possible());
  };
  return style_.asks_ranges &&
         std::cmp_less(std::ranges::count_if(known_.answers(), is_untold), kMostRangesUntold);
}

// With `Children <= Guests`, a limit on the guests of a small hall is one on its children too.
void Covering::cut_where_relations_reach(std::size_t feature, std::set<Value>& starts) const {
  const Schema& schema = known_.schema();
  std::set<Assignment> settings{{}};
  for (const Conjunction& never : struck_) {
    for (const auto& [other, refused] : never.conditions) {
      if (other != feature) settings.insert({{other, refused.min()}});
    }
  }
  for (const Assignment& setting : settings) {
    const auto is_allowed = [&](Value value) {
      Assignment values = setting;
      values.push_back({feature, value});
      return known_.is_worth_asking(normalised(combination_of(values), schema));
    };
    const Value first = schema[feature].min;
    const Value last = schema[feature].max;
    const bool at_first = is_allowed(first);
    if (at_first == is_allowed(last)) continue;
    starts.insert(1 +
                  last_value_that(first, last, [&](Value v) { return is_allowed(v) == at_first; }));
  }
}

/// Where each range of a long feature starts, and one past its end.
std::set<Value> Covering::starts_in(std::size_t feature) const {
  const Feature& declared = known_.schema()[feature];
  std::set<Value> starts{declared.min, declared.max + 1};
  if (declared.kind == FeatureKind::kInteger) starts.insert(declared.first_number());
  bool is_related = false;
  for (const Conjunction& never : struck_) {
    const ValueSet refused = allowed_values(never, feature, known_.schema());
    for (const auto& [min, max] : refused.intervals()) starts.insert({min, max + 1});
    for (const Relation& relation : never.relations) {
      is_related = is_related || std::ranges::count(relation.features(), feature) > 0;
    }
  }
  if (!is_related) return starts;
  starts.insert({declared.min + 1, declared.max});
  cut_where_relations_reach(feature, starts);
  return starts;
}

std::vector<Condition> Covering::values_to_try() const {
  const Schema& schema = known_.schema();
  std::vector<Condition> tried;
  for (std::size_t feature = 0; feature < schema.size(); ++feature) {
    const Feature& declared = schema[feature];
    const auto add = [&](Value min, Value max) {
      const Condition values{feature, ValueSet::between(min, max)};
      if (tried.empty() || tried.back() != values) tried.push_back(values);
    };
    if (declared.value_count() == 1) continue;
    if (is_listed(declared)) {
      for (Value value = declared.min; value <= declared.max; ++value) add(value, value);
      continue;
    }
    const std::set<Value> starts = starts_in(feature);
    for (auto start = starts.begin(); *start <= declared.max; ++start) {
      const Value last = *std::next(start) - 1;
      add(*start, has_ranges_ ? last : *start);
      if (!has_ranges_) add(last, last);
    }
  }
  return tried;
}

Conjunction Covering::box_of(const Members& members) const {
  Conjunction box;
  for (const std::uint32_t member : members) {
    if (box.conditions.empty() || box.conditions.back().feature != values_[member].feature) {
      box.conditions.push_back(values_[member]);
    } else {
      box.conditions.back().matching = box.conditions.back().matching | values_[member].matching;
    }
  }
  return box;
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
    const Value value = values_[member].matching.min();
    const Feature& declared = known_.schema()[values_[member].feature];
    if (has_ranges_ || is_listed(declared) || value == declared.min || value == declared.max)
      return true;
    return std::ranges::any_of(std::array{value - 1, value + 1}, [&](Value next) {
      const auto place = static_cast<std::size_t>(&member - members.data());
      return !known_.is_worth_asking(with_values(box_of(members), place, ValueSet::of({next})));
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
  gaps_.clear();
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
    const auto of_feature = std::ranges::equal_range(values_, feature, {}, &Condition::feature);
    for (const Condition& each : of_feature) {
      is_named[static_cast<std::size_t>(&each - values_.data())] =
          each.matching.is_subset_of(allowed);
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
  const bool had_ranges = std::exchange(has_ranges_, takes_ranges());
  const bool has_limits =
      !std::ranges::all_of(known_.schema(), [&](const Feature& each) { return is_listed(each); });
  const bool has_news = totals_.empty() || before != struck_ || had_ranges != has_ranges_;
  if (totals_.empty() || (has_news && has_limits)) {
    list_all();
    before.clear();
  }
  const std::set<Conjunction> done(before.begin(), before.end());
  for (const Conjunction& never : struck_) {
    if (!done.contains(never) && never.relations.empty()) strike(never, false);
  }
  for (; possible_seen_ < known_.possible().size(); ++possible_seen_) {
    strike(known_.possible()[possible_seen_], true);
  }
  if (has_news && open_.size() <= kMostSifted) {
    pass_over([&](const Members& members) {
      return is_on_a_staircase(members) || !is_wholly_open(members);
    });
  }
  std::vector<double> settled(strength_, 1);
  for (const Members& each : open_) settled[each.size() - 1] -= 1 / totals_[each.size() - 1];
  odds_.update(known_.forbidden(), settled);
}

bool Covering::is_wholly_open(const Members& members) const {
  return known_.is_wholly_open(box_of(members));
}

std::optional<std::vector<std::size_t>> Covering::relation_within(const Conjunction& box) const {
  for (const Conjunction& never : struck_) {
    for (const Relation& relation : never.relations) {
      if (std::ranges::includes(features_of(box), relation.features())) return relation.features();
    }
  }
  return std::nullopt;
}

// No few ranges fill the triangle that a relation allows. Beside a further feature, its corners do.
bool Covering::is_on_a_staircase(const Members& members) const {
  const Conjunction box = box_of(members);
  const std::optional<std::vector<std::size_t>> related = relation_within(box);
  if (!has_ranges_ || !related || related->size() == members.size()) return false;
  return std::ranges::any_of(*related, [&](std::size_t feature) {
    const Feature& declared = known_.schema()[feature];
    const ValueSet& values = *values_in(box, feature);
    return !is_listed(declared) && values.min() > declared.min && values.max() < declared.max;
  });
}

void Covering::pass_over(const std::function<bool(const Members&)>& is_passed_over) {
  std::erase_if(open_, [&](const Members& members) {
    if (!is_passed_over(members)) return false;
    const Conjunction box = box_of(members);
    if (!has_ranges_ || !known_.is_worth_asking(box)) return true;
    const std::vector<std::size_t> features = relation_within(box).value_or(features_of(box));
    const auto is_part = [&](const auto& gap) { return std::ranges::includes(features, gap); };
    if (std::ranges::none_of(gaps_, is_part)) gaps_.insert(features);
    return true;
  });
}

std::optional<Conjunction> Covering::next_question(std::size_t most_size) {
  while (!open_.empty()) {
    const Packing empty(*this);
    const std::vector<Members> seeds =
        empty.seeds(std::clamp<std::size_t>(kMostPackingWork / open_.size(), 1, kMostCandidates));
    // An interview ends by saying that each combination got a "yes", so there none is deduced.
    const auto settled = std::ranges::find_if(seeds, [&](const Members& seed) {
      return !is_wholly_open(seed) || (!style_.confirms_whole && known_.implied(box_of(seed)));
    });
    if (settled != seeds.end()) {
      // Where several constraints together forbid one, they forbid many.
      const bool is_forbidden = !is_wholly_open(*settled);
      pass_over([&](const Members& members) {
        return members == *settled ||
               (is_forbidden && members.size() == settled->size() && !is_wholly_open(members));
      });
      continue;
    }
    std::pair<std::size_t, Members> best;
    for (const Members& seed : seeds) {
      Packing packing = empty;
      packing.grow_from(seed, most_size);
      if (packing.gain() > best.first) best = {packing.gain(), packing.chosen()};
    }
    // One that was asked, and is still open, got no answer that could be put down to a value.
    for (const Members& members : {best.second, seeds.front()}) {
      if (!known_.was_put(box_of(members), PutAs::kEach)) return box_of(members);
    }
    pass_over([&](const Members& members) { return members == seeds.front(); });
  }
  return std::nullopt;
}

std::size_t Covering::strength_reached() const {
  return open_.empty() ? strength_ : open_.front().size() - 1;
}

std::uint64_t Covering::questions_left() const {
  const Schema& schema = known_.schema();
  const std::vector<double> features(widths_of(schema, style_).size(), 1);
  double open = 0;
  for (const Members& members : open_) {
    double share = members.size() == strength_ ? 1 : 0;
    for (const std::uint32_t member : members) {
      const Feature& feature = schema[values_[member].feature];
      share *= has_ranges_ || is_listed(feature)
                   ? static_cast<double>(values_[member].matching.count()) /
                         static_cast<double>(feature.value_count())
                   : 0.5;
    }
    open += share;
  }
  open = std::min(1.0, open / std::max(1.0, combination_counts(features, strength_).back()));
  const double constraints = kExpectedConstraints[1] * static_cast<double>(features.size());
  double cases = 1;
  for (const Feature& feature : schema) cases *= static_cast<double>(feature.value_count());
  const double in_all = std::min(cases, questions_to_cover(schema, style_, strength_) +
                                            (kQuestionsPerConstraint * constraints));
  // The last combinations go a few at a time, and the constraints that hide there come late.
  return static_cast<std::uint64_t>(std::ceil(std::sqrt(open) * in_all));
}

bool is_within_reach(const Schema& schema, const QuestionStyle& style, std::size_t strength) {
  const std::vector<double> widths = widths_of(schema, style);
  return strength <= widths.size() &&
         combination_counts(widths, strength).back() <= kMostCombinations / 20.0;
}

std::size_t default_strength(const Schema& schema, const QuestionStyle& style) {
  return is_within_reach(schema, style, 3) &&
                 questions_to_cover(schema, style, 3) <= static_cast<double>(style.most_for_three)
             ? 3
             : 2;
}

}  // namespace querist::partial
