// Before the first positive there is no S to walk away from. The best bet is an instance that many
// concepts cover which avoid the negatives: one like the other candidates, and unlike every
// negative. Random concepts are grown around the candidates, and they vote.

#include "querist/learner/elimination/first_positive.h"

#include <algorithm>

#include "querist/learner/elimination/phrasing.h"
#include "querist/logic/instance_list.h"

namespace querist::elimination {
namespace {

constexpr std::size_t kVoters = 128;
constexpr std::size_t kNegativesAvoided = 256;
constexpr std::size_t kDrawsPerCandidate = 4;
constexpr std::uint64_t kInstancesListed = 1 << 16;

struct Bound {
  [[nodiscard]] bool admits(const Instance& instance) const {
    return instance[feature] == kUnknownValue ||
           (range.min <= instance[feature] && instance[feature] <= range.max);
  }

  std::size_t feature;
  Interval range;
};

// Random conditions that `centre` meets and no negative does, where they differ at all.
std::vector<Bound> concept_around(const Instance& centre,
                                  std::span<const Instance* const> negatives, const Schema& schema,
                                  Random& random) {
  std::vector<Bound> bounds;
  std::vector<std::size_t> differences;
  for (const Instance* negative : negatives) {
    if (!std::ranges::all_of(bounds, [&](auto& bound) { return bound.admits(*negative); }))
      continue;
    differences.clear();
    for (std::size_t i = 0; i < schema.size(); ++i) {
      const bool are_known = centre[i] != kUnknownValue && (*negative)[i] != kUnknownValue;
      if (are_known && centre[i] != (*negative)[i]) differences.push_back(i);
    }
    if (differences.empty()) continue;
    const std::size_t i = differences[random.below(differences.size())];
    const Value own = centre[i];
    const Value other = (*negative)[i];
    if (!schema[i].is_ordered()) {
      bounds.push_back({i, {own, own}});
    } else if (other > own) {
      bounds.push_back({i, {schema[i].min, random.between(own, other - 1)}});
    } else {
      bounds.push_back({i, {random.between(other + 1, own), schema[i].max}});
    }
  }
  return bounds;
}

}  // namespace

std::vector<Instance> possible_positives(const VersionSpace& space, const Asked& asked,
                                         std::size_t most, Random& random) {
  const Axes& axes = space.axes();
  std::vector<Instance> found;
  std::vector<Value> values(axes.schema().size());
  const auto consider = [&] {
    Instance instance(values);
    if (!asked.contains(instance) && space.admits({instance, true}))
      found.push_back(std::move(instance));
  };
  for (std::size_t draw = 0; draw < most * kDrawsPerCandidate && found.size() < most; ++draw) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Feature& range = axes.schema()[i];
      values[i] = axes.is_open(i) ? random.between(range.min, range.max)
                                  : draw_from(axes.seen()[i], random);
    }
    consider();
  }
  // Draws miss the last few instances of a small space, and those that many rules leave.
  if (!found.empty()) return found;
  Schema open;
  for (const std::size_t i : axes.open_features()) open.push_back(axes.schema()[i]);
  std::uint64_t listed = 0;
  for_each_instance(open, [&](const Instance& part) {
    for (std::size_t i = 0; i < open.size(); ++i) values[axes.open_features()[i]] = part[i];
    consider();
    return found.empty() && ++listed < kInstancesListed;
  });
  return found;
}

std::optional<Instance> likeliest_positive(const std::vector<Instance>& candidates,
                                           const Schema& schema, const Asked& asked,
                                           Random& random) {
  if (candidates.empty()) return std::nullopt;
  const auto recent =
      std::span(asked.negatives()).last(std::min(asked.negatives().size(), kNegativesAvoided));
  std::vector<const Instance*> negatives(recent.begin(), recent.end());
  std::vector<std::size_t> votes(candidates.size());
  for (std::size_t voter = 0; voter < kVoters; ++voter) {
    random.shuffle(negatives);
    const auto bounds =
        concept_around(candidates[voter % candidates.size()], negatives, schema, random);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (std::ranges::all_of(bounds, [&](auto& bound) { return bound.admits(candidates[i]); }))
        ++votes[i];
    }
  }
  return candidates[static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin())];
}

}  // namespace querist::elimination
