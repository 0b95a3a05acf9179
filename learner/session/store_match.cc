#include "querist/learner/session/store_match.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "querist/logic/error.h"
#include "querist/logic/scaling.h"

namespace querist {
namespace {

std::optional<std::string> difference_between(const Schema& stored, const Schema& run) {
  return schema_difference(stored, "the store", run, "this run");
}

/// Whether `attributes` are what a learner of rules makes of the run's features.
bool are_attributes_of(const Schema& attributes, const StoreHeader& run) {
  if (!run.declared.empty()) return !difference_between(attributes, run.schema);
  try {
    return !difference_between(attributes, Scaling::with_defaults(run.schema).attributes());
  } catch (const InputError&) {
    return false;  // These features cannot be scaled.
  }
}

/// An oracle may join or leave a run, but none may take another's place.
std::vector<std::string> joined_oracles(std::vector<std::string> stored, const StoreHeader& run,
                                        const std::string& path) {
  for (std::size_t i = 0; i < std::min(run.former_oracles.size(), run.oracles.size()); ++i) {
    std::ranges::replace(stored, run.former_oracles[i], run.oracles[i]);
  }
  const std::set<std::string> before(stored.begin(), stored.end());
  const std::set<std::string> now(run.oracles.begin(), run.oracles.end());
  if (std::ranges::includes(before, now)) return stored;
  if (std::ranges::includes(now, before)) return run.oracles;
  throw ForeignStore(fmt::format(
      "the answer store {} belongs to another oracle: its answers are from {}, not from {}. It is "
      "left untouched; name a new store with {}",
      path, fmt::join(before, " and "), fmt::join(now, " and "), run.option));
}

StoreMatch match_features(const StoreContents& stored, const StoreHeader& run,
                          const std::string& path) {
  const StoreHeader& held = stored.header;
  const bool is_scaled = !held.declared.empty();
  const bool scales = !run.declared.empty();
  auto difference = difference_between(declared_features(held), declared_features(run));
  if (!difference && is_scaled && scales) difference = difference_between(held.schema, run.schema);
  if (!difference) {
    return scales && !is_scaled ? StoreMatch{run.schema, run.declared, true}
                                : StoreMatch{held.schema, held.declared, scales};
  }
  // The run's oracle offers the store's attributes, and does not say what they were made of.
  if (is_scaled && !scales && !difference_between(held.schema, run.schema)) {
    return {held.schema, held.declared, true};
  }
  const auto is_on_combination = [](const Answer& each) { return each.combination.has_value(); };
  if (!is_scaled && are_attributes_of(held.schema, run) &&
      std::ranges::none_of(stored.answers, is_on_combination)) {
    return {held.schema, declared_features(run), scales};
  }
  if (!is_scaled && scales && is_boolean(held.schema)) {
    difference = difference_between(held.schema, run.schema);
  }
  throw ForeignStore(fmt::format(
      "the answer store {} belongs to other features: {}. It is left untouched; name a new "
      "store with {}",
      path, difference.value_or(""), run.option));
}

}  // namespace

StoreMatch match_store(const StoreContents& stored, const StoreHeader& run,
                       const std::string& path) {
  StoreMatch match = match_features(stored, run, path);
  match.oracles = joined_oracles(stored.header.oracles, run, path);
  return match;
}

}  // namespace querist
