// The constraints on two choices are the edges of a graph, and "at most one of" is a clique in it.
// The fewest cliques are hard to find, so each edge that is still unsaid grows one greedily.

#include "querist/logic/constraints/grouping.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "querist/logic/constraints/wording.h"

namespace querist {
namespace {

class Grouper {
 public:
  Grouper(const std::vector<Constraint>& constraints, const Schema& schema)
      : constraints_(constraints), schema_(schema), is_said_(constraints.size()) {
    for (std::size_t i = 0; i < constraints.size(); ++i) {
      const Conjunction& never = constraints[i].never;
      const auto& [chosen, needed] = requirements_.emplace_back(
          never.relations.empty() ? requirement_of(never, schema) : Requirement{});
      if (chosen.size() == 2 && needed.empty()) {
        excludes_[chosen[0]].try_emplace(chosen[1], i);
        excludes_[chosen[1]].try_emplace(chosen[0], i);
      }
      if (chosen.size() == 1 && needed.size() == 1) needs_[chosen[0]].try_emplace(needed[0], i);
    }
  }

  std::vector<ConstraintGroup> groups() && {
    for_each_unsaid(&Grouper::say_exactly_one);
    for_each_unsaid(&Grouper::say_at_most_one);
    for_each_unsaid(&Grouper::say_together);
    say_stars(excludes_, Kind::kExcludes);
    say_stars(needs_, Kind::kRequires);
    for_each_unsaid(&Grouper::say_alone);
    std::ranges::sort(groups_, {}, &ConstraintGroup::members);
    return std::move(groups_);
  }

 private:
  using Kind = ConstraintGroup::Kind;
  using Places = std::vector<std::size_t>;
  /// From a choice to another, and the constraint between them.
  using Graph = std::map<Condition, std::map<Condition, std::size_t>>;

  static std::optional<std::size_t> edge(const Graph& graph, const Condition& from,
                                         const Condition& to) {
    const auto node = graph.find(from);
    if (node == graph.end()) return std::nullopt;
    const auto found = node->second.find(to);
    return found == node->second.end() ? std::nullopt : std::optional(found->second);
  }

  void for_each_unsaid(void (Grouper::*say)(std::size_t)) {
    for (std::size_t i = 0; i < constraints_.size(); ++i) {
      if (!is_said_[i]) (this->*say)(i);
    }
  }

  /// Adds `term` if it excludes all of `clique`, and the unsaid constraints for that to `members`.
  bool join(const Condition& term, std::vector<Condition>& clique, Places& members) const {
    Places unsaid;
    for (const Condition& other : clique) {
      const std::optional<std::size_t> between = edge(excludes_, term, other);
      if (!between) return false;
      if (!is_said_[*between]) unsaid.push_back(*between);
    }
    clique.push_back(term);
    members.insert(members.end(), unsaid.begin(), unsaid.end());
    return true;
  }

  void say_exactly_one(std::size_t i) {
    const auto& [chosen, needed] = requirements_[i];
    if (!chosen.empty() || needed.size() < 2) return;
    std::vector<Condition> clique;
    Places members{i};
    for (const Condition& term : needed) {
      if (!join(term, clique, members)) return;
    }
    add({Kind::kExactlyOne, clique, members, "exactly one of " + phrase_of(clique, schema_, "")});
  }

  void say_at_most_one(std::size_t i) {
    const auto& [chosen, needed] = requirements_[i];
    if (chosen.size() != 2 || !needed.empty()) return;
    std::vector<Condition> clique = chosen;
    Places members{i};
    const auto* one = &excludes_.at(chosen[0]);
    const auto* other = &excludes_.at(chosen[1]);
    for (const auto& neighbour : *(one->size() < other->size() ? one : other)) {
      join(neighbour.first, clique, members);
    }
    // A group that mostly repeats others is longer than what it adds.
    if (members.size() < clique.size()) return;
    std::ranges::sort(clique);
    add({Kind::kAtMostOne, clique, members, "at most one of " + phrase_of(clique, schema_, "")});
  }

  void say_together(std::size_t i) {
    const auto& [chosen, needed] = requirements_[i];
    if (chosen.size() != 1 || needed.size() != 1) return;
    const std::optional<std::size_t> back = edge(needs_, needed[0], chosen[0]);
    if (!back || is_said_[*back]) return;
    const std::vector<Condition> pair{chosen[0], needed[0]};
    add({Kind::kTogether, pair, {i, *back}, phrase_of(pair, schema_, "and") + " only together"});
  }

  /// The largest first, since an exclusion belongs to the stars of both its ends.
  void say_stars(const Graph& graph, Kind kind) {
    using Rays = std::vector<std::pair<Condition, std::size_t>>;
    std::vector<std::pair<Condition, Rays>> stars;
    for (const auto& [centre, edges] : graph) {
      std::map<std::string, Rays> by_reason;
      for (const auto& [term, i] : edges) {
        if (!is_said_[i]) by_reason[constraints_[i].reason].emplace_back(term, i);
      }
      for (auto& same : by_reason) stars.emplace_back(centre, std::move(same.second));
    }
    std::ranges::stable_sort(stars, std::greater(), [](auto& star) { return star.second.size(); });
    for (const auto& [centre, rays] : stars) {
      ConstraintGroup group{kind};
      for (const auto& [term, i] : rays) {
        if (is_said_[i]) continue;
        group.terms.push_back(term);
        group.members.push_back(i);
      }
      if (group.members.size() < 2) continue;
      group.text =
          phrase_of(centre, schema_) +
          (kind == Kind::kExcludes ? " goes with none of " + phrase_of(group.terms, schema_, "")
                                   : " only with " + phrase_of(group.terms, schema_, "and"));
      group.terms.insert(group.terms.begin(), centre);
      add(std::move(group));
    }
  }

  void say_alone(std::size_t i) {
    add({Kind::kSingle, {}, {i}, phrase_of(constraints_[i].never, schema_)});
  }

  void add(ConstraintGroup group) {
    std::ranges::sort(group.members);
    for (const std::size_t i : group.members) is_said_[i] = true;
    groups_.push_back(std::move(group));
  }

  const std::vector<Constraint>& constraints_;
  const Schema& schema_;
  std::vector<Requirement> requirements_;
  Graph excludes_;
  Graph needs_;
  std::vector<bool> is_said_;
  std::vector<ConstraintGroup> groups_;
};

}  // namespace

std::vector<ConstraintGroup> groups_of(const std::vector<Constraint>& constraints,
                                       const Schema& schema) {
  return Grouper(constraints, schema).groups();
}

}  // namespace querist
