#include "querist/learner/session/witnesses.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <optional>

namespace querist {
namespace {

/// Where few cases work, one that is refused by mistake leaves no trace in the constraints.
constexpr std::size_t kFewWorking = 32;
constexpr std::size_t kMostRefusalsAllRerun = 256;
/// Otherwise it shows as a constraint with at most so many refusals of its own.
constexpr std::size_t kFewRefusals = 4;
constexpr std::size_t kSpotCheckWork = 4'000'000;

using CasePlaces = std::vector<std::size_t>;

bool is_forbidden_by(const Conjunction& never, const Instance& instance) {
  return classify(never, instance) == Label::kPositive;
}

class WitnessSearch {
 public:
  WitnessSearch(const Constraints& constraints, const Schema& schema,
                const std::vector<TriedCase>& cases, const WitnessPlan& plan)
      : all_(constraints.forbidden), schema_(schema), cases_(cases), plan_(plan) {}

  std::vector<CaseToRerun> run() {
    std::vector<CasePlaces> own(all_.size());
    CasePlaces refusals;
    for (std::size_t place = 0; place < cases_.size(); ++place) {
      if (cases_[place].works) continue;
      refusals.push_back(place);
      const auto is_broken = [&](const Conjunction& never) {
        return is_forbidden_by(never, at(place));
      };
      const auto first = std::ranges::find_if(all_, is_broken);
      if (first != all_.end() && std::none_of(first + 1, all_.end(), is_broken)) {
        own[static_cast<std::size_t>(first - all_.begin())].push_back(place);
      }
    }
    if (plan_.is_exact && cases_.size() - refusals.size() <= kFewWorking &&
        refusals.size() <= kMostRefusalsAllRerun) {
      for (const std::size_t place : refusals) {
        if (!cases_[place].has_usual_reason) want(place, plan_.lead);
      }
    }
    for (std::size_t i = 0; i < all_.size(); ++i) {
      if (own[i].empty()) {
        std::ranges::copy_if(refusals, std::back_inserter(own[i]), [&](std::size_t place) {
          return is_forbidden_by(all_[i], at(place));
        });
      }
      if (!own[i].empty()) support(all_[i], own[i]);
    }
    want_lone_exceptions();
    std::vector<CaseToRerun> reruns;
    for (const auto& [place, lead] : leads_) reruns.push_back({place, lead});
    return reruns;
  }

 private:
  [[nodiscard]] const Instance& at(std::size_t place) const { return *cases_[place].instance; }

  /// A given example counts as one run.
  void want(std::size_t place, std::size_t lead) {
    if (cases_[place].lead >= lead) return;
    leads_[place] = std::max(leads_[place], cases_[place].lead == 0 ? lead - 1 : lead);
  }

  void support(const Conjunction& never, const CasePlaces& own) {
    if (plan_.is_exact && own.size() <= kFewRefusals) {
      for (const std::size_t place : own) want(place, plan_.lead + (own.size() <= 2 ? 1 : 0));
    }
    for (const Condition& condition : never.conditions) want_lone_values(condition, own);
    for (const Relation& relation : never.relations) want_nearest(relation, own);
    const auto is_planned = [&](std::size_t place) { return leads_.contains(place); };
    if (std::ranges::any_of(own, is_planned)) return;
    const std::size_t surest =
        std::ranges::max(own, {}, [&](std::size_t place) { return cases_[place].lead; });
    want(surest, plan_.lead);
    if (std::ranges::all_of(own, [&](std::size_t place) { return cases_[place].is_stale; })) {
      leads_.try_emplace(surest, 1);
    }
  }

  /// A value, or the inner end of a range, that is forbidden because of one refusal.
  void want_lone_values(const Condition& condition, const CasePlaces& own) {
    if (condition.matching.count() < 2) return;
    std::map<Value, CasePlaces> by_value;
    for (const std::size_t place : own) by_value[at(place)[condition.feature]].push_back(place);
    const Feature& feature = schema_[condition.feature];
    const auto is_outside = [&](Value value) {
      return feature.has(value) && !condition.matching.contains(value);
    };
    for (const auto& [value, places] : by_value) {
      const bool is_edge = !feature.is_ordered() || is_outside(value - 1) || is_outside(value + 1);
      if (is_edge && places.size() == 1) want(places.front(), plan_.lead);
    }
  }

  /// The refusal that alone comes nearest to the border of a relation.
  void want_nearest(const Relation& relation, const CasePlaces& own) {
    std::map<double, CasePlaces> by_distance;
    for (const std::size_t place : own) {
      const auto left = relation.left.value_in(at(place));
      const auto right = relation.right.value_in(at(place));
      if (!left || !right) continue;
      by_distance[std::abs(static_cast<double>(*left) - static_cast<double>(*right))].push_back(
          place);
    }
    if (by_distance.empty() || by_distance.begin()->second.size() > 1) return;
    want(by_distance.begin()->second.front(), plan_.lead);
  }

  /// A wrong yes cuts a hole in a constraint, and leaves several that each pass it by one
  /// condition.
  void want_lone_exceptions() {
    std::map<std::size_t, std::size_t> held;
    for (const Conjunction& never : all_) {
      std::map<std::size_t, CasePlaces> spared_by;
      for (std::size_t place = 0; place < cases_.size(); ++place) {
        const auto is_met = [&](const Relation& each) {
          return classify(each, at(place)) == Label::kPositive;
        };
        if (!cases_[place].works || !std::ranges::all_of(never.relations, is_met)) continue;
        const auto is_unmet = [&](const Condition& condition) {
          return !condition.matching.contains(at(place)[condition.feature]);
        };
        const auto unmet = std::ranges::find_if(never.conditions, is_unmet);
        if (unmet != never.conditions.end() &&
            std::none_of(unmet + 1, never.conditions.end(), is_unmet)) {
          spared_by[unmet->feature].push_back(place);
        }
      }
      for (const auto& [feature, places] : spared_by) {
        if (places.size() == 1) ++held[places.front()];
      }
    }
    for (const auto& [place, conditions] : held) {
      if (conditions >= plan_.conditions_held || cases_[place].lead == 0) want(place, plan_.lead);
    }
  }

  const std::vector<Conjunction>& all_;
  const Schema& schema_;
  const std::vector<TriedCase>& cases_;
  const WitnessPlan& plan_;
  std::map<std::size_t, std::size_t> leads_;
};

/// Each pair of the values of `instance` counts a quarter as much for each of `chosen` that has it.
/// Before that comes whether it has a pair that none of them has.
std::pair<bool, double> novelty_of(const Instance& instance,
                                   const std::vector<const Instance*>& chosen) {
  std::vector<std::uint64_t> holders(instance.size());
  for (std::size_t i = 0; i < instance.size(); ++i) {
    for (const Instance* other : chosen) {
      holders[i] = (holders[i] << 1U) | ((*other)[i] == instance[i] ? 1U : 0U);
    }
  }
  double novelty = 0;
  bool has_new_pair = false;
  for (std::size_t i = 0; i < holders.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      novelty += std::ldexp(1.0, -2 * std::popcount(holders[i] & holders[j]));
      has_new_pair = has_new_pair || (holders[i] & holders[j]) == 0;
    }
  }
  return {has_new_pair, novelty};
}

}  // namespace

std::vector<CaseToRerun> witnesses_of(const Constraints& constraints, const Schema& schema,
                                      const std::vector<TriedCase>& cases,
                                      const WitnessPlan& plan) {
  return WitnessSearch(constraints, schema, cases, plan).run();
}

std::vector<std::size_t> spot_checks(const std::vector<TriedCase>& cases, bool works,
                                     std::size_t least, std::size_t most) {
  CasePlaces stale;
  std::vector<const Instance*> chosen;
  for (std::size_t place = 0; place < cases.size(); ++place) {
    if (cases[place].works != works || cases[place].lead == 0) continue;
    if (cases[place].is_stale) {
      stale.push_back(place);
    } else {
      chosen.push_back(cases[place].instance);
    }
  }
  if (stale.size() <= least) return stale;
  const std::size_t width = cases.front().instance->size() + 1;
  const std::size_t rated =
      std::min(stale.size(), std::max(most, kSpotCheckWork / (width * width * (most + 1))));
  CasePlaces candidates;
  for (std::size_t i = 0; i < rated; ++i) candidates.push_back(stale[i * stale.size() / rated]);
  CasePlaces picked;
  while (picked.size() < most && !candidates.empty()) {
    std::vector<std::pair<bool, double>> novelties;
    for (const std::size_t place : candidates)
      novelties.push_back(novelty_of(*cases[place].instance, chosen));
    const auto highest = std::ranges::max_element(novelties);
    if (picked.size() >= least && !highest->first) break;
    const auto best = candidates.begin() + (highest - novelties.begin());
    picked.push_back(*best);
    chosen.push_back(cases[*best].instance);
    candidates.erase(best);
  }
  return picked;
}

}  // namespace querist
