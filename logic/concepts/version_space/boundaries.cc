#include "querist/logic/concepts/version_space/boundaries.h"

#include <algorithm>
#include <set>

namespace querist {
namespace {

// Candidates for G, before the redundant ones go, may outnumber its cap by this factor.
constexpr std::size_t kCandidateFactor = 4;

}  // namespace

bool Boundaries::add(const Example& example, std::size_t most) {
  const auto covers = [&](const Conjunction& member) {
    return classify(member, example.instance) == Label::kPositive;
  };
  if (example.label == Label::kPositive) {
    std::erase_if(general_, [&](const Conjunction& member) { return !covers(member); });
    specific_ = generalised(specific_, example.instance, schema_, language_);
    return true;
  }

  std::set<Conjunction> candidates;
  for (const Conjunction& member : general_) {
    if (!covers(member)) {
      candidates.insert(member);
      continue;
    }
    for (Conjunction& narrower : specialisations(member, example.instance)) {
      if (subsumes(narrower, specific_)) candidates.insert(std::move(narrower));
    }
    if (candidates.size() > kCandidateFactor * most) return false;
  }
  std::vector<Conjunction> next;
  for (const Conjunction& member : candidates) {
    const auto is_above = [&](const Conjunction& other) {
      return &other != &member && subsumes(other, member);
    };
    if (std::ranges::binary_search(general_, member) ||
        std::ranges::none_of(candidates, is_above)) {
      next.push_back(member);
    }
    if (next.size() > most) return false;
  }
  general_ = std::move(next);
  return true;
}

std::vector<Conjunction> Boundaries::specialisations(const Conjunction& member,
                                                     const Instance& negative) const {
  std::vector<Conjunction> found{Conjunction::nothing()};
  for (std::size_t i = 0; i < schema_.size(); ++i) {
    const Feature& feature = schema_[i];
    const auto restrict_to = [&](const ValueSet& allowed) {
      if (!allowed_values(specific_, i, schema_).is_subset_of(allowed)) return;
      Conjunction narrower = member;
      narrower.conditions.push_back({i, allowed});
      found.push_back(normalised(narrower, schema_));
    };
    const ValueSet below = ValueSet::between(feature.min, negative[i] - 1);
    const ValueSet above = ValueSet::between(negative[i] + 1, feature.max);
    if (feature.is_ordered()) {
      restrict_to(below);
      restrict_to(above);
    } else if (language_ == Language::kInternalDisjunction) {
      restrict_to(below | above);
    } else {
      for (const Value value : (below | above).values())
        restrict_to(ValueSet::between(value, value));
    }
  }
  return found;
}

}  // namespace querist
