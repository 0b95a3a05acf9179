// Apriori (Agrawal and Srikant, 1994) over free sets, those in which no attribute follows from the
// others. A least set that no row has is made of free parts, so it is found on their border. Free
// sets can be exponentially many where the basis is small, hence the cap on work.

#include "querist/logic/basis/exclusions.h"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "querist/logic/basis/columns.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/search_budget.h"

namespace querist {
namespace {

/// About a second.
constexpr std::uint64_t kMostExclusionWork = 1'000'000'000;
constexpr std::uint64_t kWorkOfLookup = 100;
constexpr std::size_t kMostFreeSets = 200'000;

class BorderSearch {
 public:
  BorderSearch(std::size_t attributes, std::span<const AttributeSet> rows,
               const SearchLimits& limits)
      : attributes_(attributes),
        columns_(attributes, rows),
        words_(AttributeSet::words_for(rows.size())),
        min_support_(limits.min_support),
        budget_(kMostExclusionWork, limits.should_stop) {
    if (rows.size() >= min_support_) level_.emplace(AttributeSet(attributes), rows.size());
  }

  [[nodiscard]] bool is_done() const { return level_.empty(); }

  /// The sets with one attribute more that no row has, unless the budget runs out.
  std::optional<std::vector<AttributeSet>> next_level() {
    Level next;
    std::vector<AttributeSet> absent;
    for (const auto& entry : level_) {
      const AttributeSet& set = entry.first;
      for (std::size_t added = set.empty() ? 0 : set.members().back() + 1; added < attributes_;
           ++added) {
        if (!budget_.spend(kWorkOfLookup) || next.size() + absent.size() > kMostFreeSets)
          return std::nullopt;
        AttributeSet larger = set.with(added);
        const std::size_t bound = least_support_of_parts(larger);
        if (bound == 0) continue;
        budget_.spend(words_ * larger.count());
        const std::size_t support = columns_.rows_with(larger).count();
        if (support == 0) {
          absent.push_back(std::move(larger));
        } else if (support >= min_support_ && support < bound) {
          next.emplace(std::move(larger), support);
        }
      }
    }
    level_ = std::move(next);
    return absent;
  }

 private:
  using Level = std::unordered_map<AttributeSet, std::size_t>;

  /// Zero unless each part with one attribute fewer is frequent and free.
  [[nodiscard]] std::size_t least_support_of_parts(const AttributeSet& set) const {
    std::size_t least = std::numeric_limits<std::size_t>::max();
    for (const std::size_t member : set) {
      const auto part = level_.find(set.without(member));
      if (part == level_.end()) return 0;
      least = std::min(least, part->second);
    }
    return least;
  }

  std::size_t attributes_;
  Columns columns_;
  std::size_t words_;
  std::size_t min_support_;
  SearchBudget budget_;
  Level level_;  // The frequent free sets of one size, with their supports.
};

}  // namespace

Exclusions frequent_exclusions(std::size_t attributes, std::span<const AttributeSet> rows,
                               const HornTheory& frequent_rules, const SearchLimits& limits) {
  const auto must_stop = [&] { return limits.should_stop && limits.should_stop(); };
  Exclusions found;
  const ClosureIndex frequent(attributes, frequent_rules);
  std::vector<AttributeSet> premises;
  BorderSearch search(attributes, rows, limits);
  for (std::size_t size = 0; size < limits.max_premise && !search.is_done(); ++size) {
    const auto absent = search.next_level();
    for (std::size_t i = 0; absent && i < absent->size() && !must_stop(); ++i) {
      const auto closed = frequent.close((*absent)[i]);
      if (closed && closed->count() <= limits.max_premise) premises.push_back(*closed);
    }
    if (absent && !must_stop()) continue;
    found.complete_up_to = size;
    break;
  }
  std::ranges::sort(premises);
  ClosureIndex kept(attributes);
  for (std::size_t i = 0; i < premises.size() && !must_stop(); ++i) {
    const Rule rule = Rule::forbidding(premises[i]);
    if (kept.entails(rule)) continue;
    kept.add(rule);
    found.rules.push_back(rule);
  }
  return found;
}

}  // namespace querist
