#include "querist/logic/concepts/version_space/tolerant_space.h"

#include <algorithm>
#include <iterator>

namespace querist {
namespace {

// Bounds the branches times their size, and so the time and memory that an answer takes.
constexpr std::size_t kBranchRoom = 500'000;

// With no tolerance, the positives that widen S and one negative that S covers clash if all do.
std::vector<Example> telling_examples(const Schema& schema, Language language,
                                      std::span<const Example> examples) {
  std::vector<Example> telling;
  VersionSpace space(schema, language);
  for (const Example& example : examples) {
    const Fact fact{example.instance, true};
    if (example.label != Label::kPositive || !space.admits(fact.denied())) continue;
    space.add(fact);
    telling.push_back(example);
  }
  for (const Example& example : examples) {
    if (example.label != Label::kNegative) continue;
    if (space.is_anchored() && space.admits({example.instance, false})) continue;
    telling.push_back(example);
    if (space.is_anchored()) break;
  }
  return telling;
}

}  // namespace

TolerantSpace::TolerantSpace(const Schema& schema, Language language, std::size_t tolerance)
    : language_(language),
      tolerance_(tolerance),
      most_branches_(std::max<std::size_t>(256, kBranchRoom / (schema.size() + 20))),
      branches_{{VersionSpace(schema, language)}} {}

void TolerantSpace::add(std::span<const Fact> answers, std::span<const Fact> certainties) {
  for (Branch& branch : branches_) {
    if (tolerance_ == 0 && !answers.empty()) branch.space.add(answers);
    if (!certainties.empty()) branch.space.add(certainties);
  }
  std::erase_if(branches_, [](const Branch& branch) { return branch.space.is_empty(); });
  if (tolerance_ == 0) return;
  // Positives go first: most negatives then lie far from S in every branch, and split none.
  for (const bool positives : {true, false}) {
    for (const Fact& answer : answers) {
      if (answer.is_positive == positives) split_on(answer);
    }
  }
}

void TolerantSpace::split_on(const Fact& answer) {
  const Fact denial = answer.denied();
  std::vector<Branch> next;
  for (Branch& branch : branches_) {
    const bool may_agree = branch.space.admits(answer);
    const bool may_differ = branch.space.admits(denial);
    if (may_differ && branch.contradictions < tolerance_) {
      next.push_back({branch.space, branch.contradictions + 1});
      if (may_agree) next.back().space.add(denial);
    }
    if (!may_agree) continue;
    if (may_differ) branch.space.add(answer);
    next.push_back(std::move(branch));
  }
  std::ranges::stable_sort(next, {}, &Branch::contradictions);
  for (; next.size() > most_branches_; next.pop_back()) was_cut_ = true;
  branches_ = std::move(next);
}

std::uint64_t TolerantSpace::work_per_branch(std::uint64_t work) const {
  return std::max<std::uint64_t>(work / std::max<std::size_t>(branches_.size(), 1), 10'000);
}

Listing TolerantSpace::general(std::size_t most, std::uint64_t work) const {
  if (branches_.size() == 1) return branches_.front().space.general(most, work);
  Listing all;
  for (const Branch& branch : branches_) {
    const Listing own = branch.space.general(most, work_per_branch(work));
    all.truncated = all.truncated || own.truncated;
    for (const Conjunction& member : own.hypotheses) {
      const auto is_above = [&](const Conjunction& other) { return subsumes(other, member); };
      if (std::ranges::any_of(all.hypotheses, is_above)) continue;
      std::erase_if(all.hypotheses,
                    [&](const Conjunction& other) { return subsumes(member, other); });
      if (all.hypotheses.size() < most) {
        all.hypotheses.push_back(member);
      } else {
        all.truncated = true;
      }
    }
  }
  std::ranges::sort(all.hypotheses);
  return all;
}

Count TolerantSpace::size(std::uint64_t work) const {
  Count total;
  for (const Branch& branch : branches_) total += branch.space.size(work_per_branch(work));
  total.is_estimate = total.is_estimate || was_cut_;
  return total;
}

Label TolerantSpace::classify(const Instance& instance) const {
  if (branches_.empty()) return Label::kUnknown;
  const Label first = branches_.front().space.classify(instance);
  const auto agrees = [&](const Branch& branch) {
    return branch.space.classify(instance) == first;
  };
  const bool is_unanimous =
      first != Label::kUnknown && std::all_of(branches_.begin() + 1, branches_.end(), agrees);
  return is_unanimous ? first : Label::kUnknown;
}

Count TolerantSpace::support(const Fact& fact, std::uint64_t work) const {
  Count total{.is_estimate = was_cut_};
  for (const Branch& branch : branches_) {
    if (!branch.space.admits(fact)) continue;
    VersionSpace agreeing = branch.space;
    agreeing.add(fact);
    total += agreeing.size(work_per_branch(work));
  }
  return total;
}

Conflict minimal_conflict(const Schema& schema, Language language,
                          std::span<const Example> examples, const HornTheory& rules,
                          std::size_t tolerance) {
  std::vector<Example> fewer;
  if (tolerance == 0) examples = fewer = telling_examples(schema, language, examples);

  // Items are the examples, then the rules. Each round finds the shortest prefix that clashes with
  // the items kept so far: its last item is needed, and all after it are not.
  std::vector<std::size_t> kept;
  const TolerantSpace everything(schema, language, tolerance);
  const auto clashes_with_prefix = [&](std::size_t length) {
    std::vector<Fact> answers;
    std::vector<Fact> certainties;
    const auto take = [&](std::size_t item) {
      if (item < examples.size()) {
        std::ranges::move(facts_of(examples.subspan(item, 1)), std::back_inserter(answers));
      } else {
        std::ranges::move(facts_of(rules[item - examples.size()]), std::back_inserter(certainties));
      }
    };
    std::ranges::for_each(kept, take);
    for (std::size_t item = 0; item < length; ++item) take(item);
    TolerantSpace space = everything;
    space.add(answers, certainties);
    return space.is_empty() && !space.was_cut();
  };
  for (std::size_t high = examples.size() + rules.size(); high > 0 && !clashes_with_prefix(0);) {
    std::size_t low = 0;
    while (high - low > 1) {
      const std::size_t probe = std::min((2 * low) + 1, low + ((high - low) / 2));
      (clashes_with_prefix(probe) ? high : low) = probe;
    }
    kept.push_back(--high);
  }

  Conflict conflict;
  std::ranges::reverse(kept);
  for (const std::size_t item : kept) {
    if (item < examples.size()) {
      conflict.examples.push_back(examples[item]);
    } else {
      conflict.rules.push_back(rules[item - examples.size()]);
    }
  }
  return conflict;
}

}  // namespace querist
