// The culprits are found from the last to the first. With those found so far, a prefix of the other
// items fails just if it holds the rest. So each is a binary search for the shortest failing
// prefix, where the empty one means that none is left. Each question halves the prior weight and
// not the range, so the whole search takes little more than the entropy of the answer.

#include "querist/learner/culprits/culprit_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

namespace querist {
namespace {

/// The chance of so many culprits; each further one halves it.
double chance_of_culprits(std::size_t count, bool has_suspects) {
  constexpr std::array kWithout{0.01, 0.55, 0.25, 0.12, 0.04};
  constexpr std::array kBeyondSuspects{0.6, 0.25, 0.08, 0.04, 0.015};
  const auto& chances = has_suspects ? kBeyondSuspects : kWithout;
  const std::size_t listed = std::min(count, chances.size() - 1);
  return std::ldexp(chances.at(listed), -static_cast<int>(count - listed));
}

double log_choose(std::size_t n, std::size_t k) {
  const auto log_factorial = [](std::size_t m) { return std::lgamma(static_cast<double>(m) + 1); };
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

/// For each length up to `open`: the weight of that prefix, or a shorter one, holding all the rest.
std::vector<double> weights_up_to(std::size_t open, std::size_t found, std::size_t all,
                                  bool has_suspects) {
  constexpr std::size_t kMostFurtherWeighed = 12;
  std::vector<double> weights(open + 1);
  for (std::size_t length = 0; length <= open; ++length) {
    for (std::size_t more = 0; more <= std::min(length, kMostFurtherWeighed); ++more) {
      weights[length] += chance_of_culprits(found + more, has_suspects) *
                         std::exp(log_choose(length, more) - log_choose(all, found + more) +
                                  log_choose(all, found));
    }
  }
  return weights;
}

ItemSet united(const ItemSet& items, std::size_t length, const ItemSet& others) {
  ItemSet all;
  std::set_union(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(length), others.begin(),
                 others.end(), std::back_inserter(all));
  return all;
}

}  // namespace

ItemSet without(ItemSet items, const ItemSet& others) {
  std::erase_if(items, [&](std::size_t item) { return std::ranges::binary_search(others, item); });
  return items;
}

ItemSet narrow_failure(const ItemSet& items, const ItemSet& suspects,
                       const std::function<bool(const ItemSet&)>& fails) {
  const ItemSet others = without(items, suspects);
  ItemSet kept = suspects;
  for (std::size_t open = others.size(); open > 0;) {
    const std::vector<double> weights =
        weights_up_to(open, kept.size() - suspects.size(), others.size(), !suspects.empty());
    std::size_t least = 0;
    std::size_t failing = open;
    while (least < failing) {
      const double half = ((least > 0 ? weights[least - 1] : 0) + weights[failing]) / 2;
      std::size_t length = least;
      while (length + 1 < failing &&
             std::abs(weights[length + 1] - half) < std::abs(weights[length] - half))
        ++length;
      if (fails(united(others, length, kept))) {
        failing = length;
      } else {
        least = length + 1;
      }
    }
    if (failing == 0) break;
    open = failing - 1;
    kept = united({others[open]}, 1, kept);
  }
  for (const std::size_t suspect : suspects) {
    if (ItemSet rest = without(kept, {suspect}); fails(rest)) kept = std::move(rest);
  }
  return kept;
}

}  // namespace querist
