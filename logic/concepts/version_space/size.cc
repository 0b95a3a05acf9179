// The size of a version space: each axis is a variable, and each negative demands a level below it
// on some axis. The axes of an open feature hang together, so they make one variable.

#include <algorithm>
#include <map>
#include <ranges>

#include "querist/logic/concepts/version_space/cover_count.h"
#include "querist/logic/concepts/version_space/version_space.h"
#include "querist/logic/random.h"

namespace querist {
namespace {

// Past this many barriers the longest, which rule out least, are left out of an estimate.
constexpr std::size_t kMostBarriersCounted = 4096;
// Past about this many settings, an open feature is represented by a sample of them.
constexpr std::size_t kMostSettings = 1024;
constexpr std::size_t kSampledSettings = 128;

class SizeProblem {
 public:
  explicit SizeProblem(const VersionSpace& space) : axes_(space.axes()), uses_(axes_.size()) {
    const std::vector<std::uint64_t> ceilings = space.ceilings();
    for (const Reach& barrier : space.barriers()) {
      if (barrier.size() == 1 && barrier[0].level > ceilings[barrier[0].axis]) continue;
      is_approximate_ = demands_ == kMostBarriersCounted;
      if (is_approximate_) break;
      for (const Step& step : barrier) uses_[step.axis][step.level].push_back(demands_);
      ++demands_;
    }
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      if (axes_.is_open(axes_[axis].feature)) continue;
      if (uses_[axis].empty()) {
        unhindered_ways_ *= ceilings[axis] + 1;
      } else {
        variables_.push_back(levels_of(axis, ceilings[axis]));
      }
    }
    for (const std::size_t feature : axes_.open_features())
      variables_.push_back(conditions_on(feature));
  }

  [[nodiscard]] Count solve(std::uint64_t work) const {
    const Count count = count_covers(variables_, demands_, work);
    return {count.value * unhindered_ways_, count.is_estimate || is_approximate_};
  }

 private:
  [[nodiscard]] Variable levels_of(std::size_t axis, std::uint64_t ceiling) const {
    Variable settings;
    AttributeSet meets(demands_);
    std::uint64_t end = ceiling + 1;
    for (const auto& [level, demands] : std::views::reverse(uses_[axis])) {
      settings.push_back({end - level, meets});
      for (const std::size_t demand : demands) meets.insert(demand);
      end = level;
    }
    settings.push_back({end, meets});
    return settings;
  }

  // `ways` conditions that keep out the same negatives as `allowed` does.
  [[nodiscard]] Setting setting(std::size_t feature, const ValueSet& allowed,
                                mpz_class ways) const {
    AttributeSet meets(demands_);
    for (auto i = axes_.first_of(feature); i < axes_.first_of(feature + 1); ++i) {
      const Axis& axis = axes_[i];
      const std::uint64_t level =
          axis.kind == Axis::Kind::kAllow
              ? static_cast<std::uint64_t>(allowed.contains(axis.origin))
              : std::max(axis.level_of(allowed.min()), axis.level_of(allowed.max()));
      for (auto use = uses_[i].upper_bound(level); use != uses_[i].end(); ++use) {
        for (const std::size_t demand : use->second) meets.insert(demand);
      }
    }
    return {std::move(ways), std::move(meets)};
  }

  Variable conditions_on(std::size_t feature) {
    const Feature& range = axes_.schema()[feature];
    if (range.is_ordered()) return intervals_of(feature);
    if (!axes_.is_single_valued(feature)) return subsets_of(feature);
    Variable settings{setting(feature, ValueSet::all_of(range), 1)};
    for (Value value = range.min; value <= range.max; ++value) {
      settings.push_back(setting(feature, ValueSet::between(value, value), 1));
    }
    return settings;
  }

  Variable intervals_of(std::size_t feature) {
    const Feature& range = axes_.schema()[feature];
    std::vector<Value> starts{range.min, range.min + 1, range.max, range.max + 1};
    for (const auto& use : uses_[axes_.first_of(feature) + 1]) {
      const Value value = range.min - 1 + static_cast<Value>(use.first);
      starts.insert(starts.end(), {value, value + 1});
    }
    std::ranges::sort(starts);
    starts.erase(std::ranges::unique(starts).begin(), starts.end());
    if (starts.size() * starts.size() > 2 * kMostSettings) {
      return sample(feature, mpz_class(range.value_count()) * (range.value_count() + 1) / 2, [&] {
        const Value from = random_.between(range.min, range.max + 1);
        const Value to = random_.between(range.min, range.max);
        return to >= from ? ValueSet::between(from, to) : ValueSet::between(to, from - 1);
      });
    }
    Variable settings;
    for (std::size_t low = 0; low + 1 < starts.size(); ++low) {
      const mpz_class width = starts[low + 1] - starts[low];
      for (std::size_t high = low; high + 1 < starts.size(); ++high) {
        const mpz_class ways = high == low ? mpz_class(width * (width + 1) / 2)
                                           : mpz_class(width * (starts[high + 1] - starts[high]));
        settings.push_back(setting(feature, ValueSet::between(starts[low], starts[high]), ways));
      }
    }
    return settings;
  }

  Variable subsets_of(std::size_t feature) {
    std::vector<Value> named;  // By some negative.
    std::vector<Value> others;
    for (auto axis = axes_.first_of(feature); axis < axes_.first_of(feature + 1); ++axis) {
      (uses_[axis].empty() ? others : named).push_back(axes_[axis].origin);
    }
    const mpz_class other_subsets = mpz_class(1) << others.size();
    if (named.size() >= 64 || (std::uint64_t{1} << named.size()) > kMostSettings) {
      return sample(feature, (other_subsets << named.size()) - 1, [&] {
        std::vector<Value> some = named;
        std::erase_if(some, [&](Value) { return random_.chance(0.5); });
        return ValueSet::of(some);
      });
    }
    Variable settings;
    for (std::uint64_t mask = others.empty() ? 1 : 0; (mask >> named.size()) == 0; ++mask) {
      std::vector<Value> some;
      for (std::size_t i = 0; i < named.size(); ++i) {
        if (((mask >> i) & 1) != 0) some.push_back(named[i]);
      }
      settings.push_back(setting(feature, ValueSet::of(some), other_subsets - (mask == 0 ? 1 : 0)));
    }
    return settings;
  }

  template <typename Draw>
  Variable sample(std::size_t feature, const mpz_class& conditions, Draw draw) {
    is_approximate_ = true;
    Variable settings;
    for (std::size_t i = 0; i < kSampledSettings; ++i) {
      settings.push_back(setting(feature, draw(), (conditions + i) / kSampledSettings));
    }
    return settings;
  }

  const Axes& axes_;
  std::vector<std::map<std::uint64_t, std::vector<std::size_t>>> uses_;  // By axis and level.
  std::size_t demands_ = 0;
  std::vector<Variable> variables_;
  mpz_class unhindered_ways_ = 1;
  bool is_approximate_ = false;
  Random random_{0};
};

}  // namespace

Count VersionSpace::size(std::uint64_t work) const {
  if (is_empty_) return {};
  Count count = SizeProblem(*this).solve(work);
  if (!has_positive_ || count.value == 0) ++count.value;  // The empty concept, or a missed member.
  return count;
}

}  // namespace querist
