#include "querist/logic/horn/splices.h"

#include <algorithm>
#include <utility>

namespace querist {
namespace {

/// How many rules to pass over on each side to reach a pair that is equal. The search looks only
/// so far, and then gives that whole stretch up as changed.
std::pair<std::size_t, std::size_t> next_agreement(std::span<const Rule> before,
                                                   std::span<const Rule> after) {
  constexpr std::size_t kReach = 64;
  if (before.empty() || after.empty()) return {before.size(), after.size()};
  for (std::size_t distance = 1; distance <= kReach; ++distance) {
    for (std::size_t i = 0; i <= distance && i < before.size(); ++i) {
      const std::size_t j = distance - i;
      if (j < after.size() && before[i] == after[j]) return {i, j};
    }
  }
  return {std::min(kReach / 2, before.size()), std::min(kReach / 2, after.size())};
}

}  // namespace

std::vector<Splice> splices_between(std::span<const Rule> before, std::span<const Rule> after) {
  const auto shared_end = static_cast<std::size_t>(
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
      before.rbegin());
  auto old_rest = before.first(before.size() - shared_end);
  auto new_rest = after.first(after.size() - shared_end);
  std::vector<Splice> splices;
  while (true) {
    const auto [old_change, new_change] = std::ranges::mismatch(old_rest, new_rest);
    old_rest = {old_change, old_rest.end()};
    new_rest = {new_change, new_rest.end()};
    if (old_rest.empty() && new_rest.empty()) return splices;
    const auto [removed, added] = next_agreement(old_rest, new_rest);
    const auto rules = new_rest.first(added);
    splices.push_back(
        {before.size() - shared_end - old_rest.size(), removed, {rules.begin(), rules.end()}});
    old_rest = old_rest.subspan(removed);
    new_rest = new_rest.subspan(added);
  }
}

void apply_splices(std::vector<Splice> splices, HornTheory& theory) {
  // Until a splice changes the length, no other rule has to move.
  auto splice = splices.begin();
  for (; splice != splices.end() && splice->removed == splice->rules.size(); ++splice) {
    std::ranges::move(splice->rules, theory.data() + splice->start);
  }
  if (splice == splices.end()) return;

  const std::size_t offset = splice->start;
  HornTheory tail(std::make_move_iterator(theory.data() + offset),
                  std::make_move_iterator(theory.data() + theory.size()));
  theory.resize(offset);
  Rule* kept = tail.data();
  for (; splice != splices.end(); ++splice) {
    Rule* const changed = tail.data() + (splice->start - offset);
    std::move(kept, changed, std::back_inserter(theory));
    std::ranges::move(splice->rules, std::back_inserter(theory));
    kept = changed + splice->removed;
  }
  std::move(kept, tail.data() + tail.size(), std::back_inserter(theory));
}

}  // namespace querist
