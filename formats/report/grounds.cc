#include "querist/formats/report/grounds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <unordered_map>

namespace querist {
namespace {

/// Values compared over all claims, which is about a second's work.
constexpr double kContrastWork = 2e8;
constexpr double kMostContrastCandidates = 200;

using Observed = std::vector<const Observation*>;

/// The least distance from `value` to a member of `values`.
Value distance_to(const ValueSet& values, Value value) {
  Value least = std::numeric_limits<Value>::max();
  for (const auto& [min, max] : values.intervals())
    least = std::min(least, std::max({min - value, value - max, Value{0}}));
  return least;
}

/// The one condition of `never` that `instance` fails, where it surely meets all the others.
std::optional<std::size_t> only_failed(const Conjunction& never, const Instance& instance) {
  const auto is_met = [&](const Relation& each) {
    return classify(each, instance) == Label::kPositive;
  };
  if (!std::ranges::all_of(never.relations, is_met)) return std::nullopt;
  std::optional<std::size_t> failed;
  for (std::size_t i = 0; i < never.conditions.size(); ++i) {
    const Value value = instance[never.conditions[i].feature];
    if (never.conditions[i].matching.contains(value)) continue;
    if (failed || value == kUnknownValue) return std::nullopt;
    failed = i;
  }
  return failed;
}

class ContrastFinder {
 public:
  ContrastFinder(const std::vector<Claim>& claims, const std::vector<Observation>& observations,
                 const Schema& schema)
      : observations_(observations),
        schema_(schema),
        explainers_(observations.size()),
        weights_(observations.size()) {
    double conditions = 1;
    for (const Claim& claim : claims) {
      for (const Conjunction& never : claim.forbids.forbidden)
        conditions += static_cast<double>(never.conditions.size() + never.relations.size());
    }
    const double pairs = kContrastWork / conditions / static_cast<double>(schema.size() + 1);
    candidates_ =
        static_cast<std::size_t>(std::clamp(std::sqrt(pairs), 1.0, kMostContrastCandidates));
    for (std::size_t i = 0; i < observations.size(); ++i) {
      const Example& example = observations[i].example;
      for (const std::size_t feature : example.instance.true_attributes())
        weights_[i] += schema[feature].kind == FeatureKind::kBoolean ? 1 : 0;
      if (example.label != Label::kNegative) continue;
      for (std::size_t claim = 0; claim < claims.size(); ++claim) {
        if (classify(claims[claim].forbids, example.instance) == Label::kNegative)
          explainers_[i].push_back(claim);
      }
    }
  }

  [[nodiscard]] Grounds grounds(std::size_t index, const Claim& claim) const {
    Grounds found;
    for (const Observation& each : observations_) {
      if (std::ranges::binary_search(explainers_[place(&each)], index))
        found.refusals.push_back(&each);
    }
    for (const Conjunction& never : claim.forbids.forbidden) add_contrasts(never, found);
    for (Contrast& contrast : found.contrasts) {
      if (contrast.no != nullptr) contrast.other_claims = explainers_[place(contrast.no)];
      std::erase(contrast.other_claims, index);
    }
    std::ranges::stable_sort(found.contrasts, {}, [&](const Contrast& contrast) {
      return std::tuple(contrast.no == nullptr, contrast.other_claims.size(),
                        contrast.no == nullptr ? 0 : weights_[place(contrast.no)]);
    });
    return found;
  }

 private:
  [[nodiscard]] std::size_t place(const Observation* observation) const {
    return static_cast<std::size_t>(observation - observations_.data());
  }

  /// Keeps the first few: those that least else explains, nearest to `goal`, and simplest.
  [[nodiscard]] Observed best_of(Observed all, const Condition& goal) const {
    const bool is_ordered = !goal.matching.empty() && schema_[goal.feature].is_ordered();
    const auto rank = [&](const Observation* each) {
      return std::tuple(
          explainers_[place(each)].size(),
          is_ordered ? distance_to(goal.matching, each->example.instance[goal.feature]) : 0,
          weights_[place(each)], place(each));
    };
    const std::size_t kept = std::min(all.size(), candidates_);
    std::ranges::partial_sort(all, all.begin() + static_cast<std::ptrdiff_t>(kept), {}, rank);
    all.resize(kept);
    return all;
  }

  [[nodiscard]] std::size_t differences_of(const Observation* no, const Observation* yes) const {
    std::size_t differences = 0;
    for (std::size_t i = 0; i < schema_.size(); ++i)
      differences += no->example.instance[i] != yes->example.instance[i] ? 1 : 0;
    return differences;
  }

  [[nodiscard]] auto rank_of(const Observation* no, const Observation* yes,
                             std::size_t feature) const {
    const Instance& refused = no->example.instance;
    const Instance& accepted = yes->example.instance;
    const Value gap =
        schema_[feature].is_ordered() ? std::abs(refused[feature] - accepted[feature]) : 0;
    return std::tuple(explainers_[place(no)].size(), gap,
                      (2 * differences_of(no, yes)) + weights_[place(no)]);
  }

  [[nodiscard]] Contrast closest(const Observed& noes, const Observed& yeses,
                                 std::size_t feature) const {
    if (noes.empty()) return {.yeses = {yeses.front()}};
    Contrast best{.no = noes.front(), .yeses = {yeses.front()}};
    auto least = rank_of(best.no, yeses.front(), feature);
    for (const Observation* no : noes) {
      for (const Observation* yes : yeses) {
        const auto rank = rank_of(no, yes, feature);
        if (rank >= least) continue;
        least = rank;
        best = {.no = no, .yeses = {yes}};
      }
    }
    return best;
  }

  static void join(const Contrast& contrast, std::vector<Contrast>& all) {
    const auto same = std::ranges::find(all, contrast.no, &Contrast::no);
    if (same == all.end()) {
      all.push_back(contrast);
      return;
    }
    for (const Observation* yes : contrast.yeses) {
      if (std::ranges::count(same->yeses, yes) == 0) same->yeses.push_back(yes);
    }
  }

  /// The no and the yes, both under the guard, that are nearest in the features of the relations.
  bool add_contrast_of_relations(const Conjunction& never, const Observed& noes,
                                 Grounds& found) const {
    if (never.relations.empty() || noes.empty()) return false;
    const std::vector<std::size_t> related = features_of({.relations = never.relations});
    const Conjunction guard{never.conditions};
    const Observed refusals = best_of(noes, {});
    std::optional<std::tuple<std::size_t, double, std::size_t>> least;
    Contrast best;
    for (const Observation& yes : observations_) {
      const Instance& accepted = yes.example.instance;
      if (yes.example.label != Label::kPositive || !accepted.is_complete() ||
          classify(guard, accepted) != Label::kPositive) {
        continue;
      }
      for (const Observation* no : refusals) {
        double gap = 0;
        for (const std::size_t i : related) {
          gap += std::abs(static_cast<double>(accepted[i]) -
                          static_cast<double>(no->example.instance[i]));
        }
        const std::tuple rank(explainers_[place(no)].size(), gap, differences_of(no, &yes));
        if (least && rank >= *least) continue;
        least = rank;
        best = {.no = no, .yeses = {&yes}};
      }
    }
    if (least) join(best, found.contrasts);
    return least.has_value();
  }

  void add_contrasts(const Conjunction& never, Grounds& found) const {
    Observed noes = found.refusals;
    std::erase_if(noes, [&](const Observation* each) {
      return classify(never, each->example.instance) != Label::kPositive;
    });
    std::vector<Observed> near_misses(never.conditions.size());
    for (const Observation& each : observations_) {
      if (each.example.label != Label::kPositive) continue;
      if (const auto failed = only_failed(never, each.example.instance))
        near_misses[*failed].push_back(&each);
    }
    bool has_yes = add_contrast_of_relations(never, noes, found);
    for (std::size_t i = 0; i < never.conditions.size(); ++i) {
      const Condition& condition = never.conditions[i];
      for (const ValueSet& side : sides_of(condition, schema_[condition.feature])) {
        Observed yeses = near_misses[i];
        std::erase_if(yeses, [&](const Observation* each) {
          return !side.contains(each->example.instance[condition.feature]);
        });
        if (yeses.empty()) continue;
        has_yes = true;
        join(closest(best_of(noes, {condition.feature, side}), best_of(yeses, condition),
                     condition.feature),
             found.contrasts);
      }
    }
    if (!has_yes && !noes.empty()) join({.no = best_of(noes, {}).front()}, found.contrasts);
  }

  const std::vector<Observation>& observations_;
  const Schema& schema_;
  std::vector<std::vector<std::size_t>> explainers_;  // For each no, the claims that it breaks.
  std::vector<std::size_t> weights_;                  // How many Boolean features are true.
  std::size_t candidates_ = 1;
};

/// A result shortens the rules that were confirmed, so either may be the wider.
bool bears_on(const Constraints& confirmed, const Claim& claim) {
  return std::ranges::any_of(confirmed.forbidden, [&](const Conjunction& said) {
    return std::ranges::any_of(claim.forbids.forbidden, [&](const Conjunction& never) {
      return subsumes(never, said) || subsumes(said, never);
    });
  });
}

}  // namespace

std::vector<ValueSet> sides_of(const Condition& condition, const Feature& feature) {
  const ValueSet beyond = ValueSet::all_of(feature) - condition.matching;
  if (!feature.is_ordered()) return {beyond};
  std::vector<ValueSet> sides;
  for (const auto& [min, max] : beyond.intervals()) sides.push_back(ValueSet::between(min, max));
  return sides;
}

std::vector<Observation> observations_of(const RunRecord& record) {
  const auto has_label = [](const Answer& answer) {
    return !answer.is_retracted && answer.example && answer.example->label != Label::kUnknown;
  };
  std::unordered_map<Instance, std::array<std::size_t, 2>> votes;  // By label.
  for (const Answer& answer : record.answers) {
    if (has_label(answer))
      ++votes[answer.example->instance][static_cast<std::size_t>(answer.example->label)];
  }
  const auto votes_on = [&](const Example& example) {
    const auto [noes, yeses] = votes[example.instance];
    return example.label == Label::kPositive ? std::pair(yeses, noes) : std::pair(noes, yeses);
  };
  std::vector<Observation> observations;
  for (std::size_t i = 0; i < record.given.size(); ++i) {
    const auto [times, against] = votes_on(record.given[i]);
    if (record.given[i].label != Label::kUnknown && against <= times)
      observations.push_back({record.given[i], 0, i + 1});
  }
  for (const Answer& answer : record.answers) {
    if (!has_label(answer)) continue;
    const auto [times, against] = votes_on(*answer.example);
    if (times <= against) continue;
    observations.push_back({*answer.example, answer.id, 0, times, against});
    votes.erase(answer.example->instance);
  }
  return observations;
}

std::vector<Grounds> grounds_of(const std::vector<Claim>& claims,
                                const std::vector<Observation>& observations,
                                const std::vector<Confirmation>& confirmations,
                                const Schema& schema) {
  const ContrastFinder finder(claims, observations, schema);
  std::vector<Grounds> grounds;
  for (std::size_t i = 0; i < claims.size(); ++i) grounds.push_back(finder.grounds(i, claims[i]));
  for (const Confirmation& each : confirmations) {
    for (std::size_t i = 0; i < claims.size(); ++i) {
      if (bears_on(each.forbids, claims[i])) grounds[i].confirmations.push_back(each);
    }
  }
  for (std::size_t i = 0; i < claims.size(); ++i) {
    std::ranges::stable_partition(grounds[i].confirmations, [&](const Confirmation& each) {
      return each.forbids == claims[i].forbids;
    });
  }
  return grounds;
}

}  // namespace querist
