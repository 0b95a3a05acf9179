#include "querist/learner/elimination/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "querist/logic/notation.h"

namespace querist::elimination {
namespace {

constexpr std::size_t kOpenFeaturesNamed = 12;
constexpr std::ptrdiff_t kNegativesAllListed = 1000;

// So that the order of the examples leaves no trace in a result.
void put_in_order(std::vector<Instance>& instances) {
  std::ranges::sort(instances, [](const Instance& a, const Instance& b) {
    std::size_t i = 0;
    while (i < a.size() && a[i] == b[i]) ++i;
    return i < a.size() && a[i] < b[i];
  });
}

// What bars a hypothesis from one negative bars it from all that lie further out.
bool is_new_barrier(const VersionSpace& space, const Instance& negative,
                    std::set<Reach>& barriers) {
  return barriers.erase(space.axes().reach(negative, true)) > 0;
}

// Above S, ruling out all that breaks a rule is the same as ruling out the breach nearest to S.
void add_breaches(const HornTheory& rules, const VersionSpace& space,
                  std::vector<Instance>& negatives) {
  for (const Rule& rule : rules) {
    for (const Fact& breach : facts_of(rule)) {
      std::vector<Value> values = breach.instance.values();
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] == kUnknownValue) values[i] = space.axes().seen()[i].min();
      }
      negatives.emplace_back(std::move(values));
    }
  }
}

}  // namespace

std::string assumption_of(Language language) {
  return language == Language::kInternalDisjunction
             ? "the target is a conjunction with internal disjunction"
             : "the target is a conjunction";
}

ConceptFindings findings_of(const TolerantSpace& space, Listing general, const Count& size,
                            const std::deque<Example>& examples, const HornTheory& rules) {
  ConceptFindings findings{.language = space.language(),
                           .general = std::move(general.hypotheses),
                           .general_truncated = general.truncated,
                           .version_space_size = size.value.get_str(),
                           .size_is_estimate = size.is_estimate,
                           .tolerance = space.tolerance()};
  const VersionSpace* leader = space.is_empty() ? nullptr : &space.branches().front().space;
  if (leader != nullptr) findings.specific = leader->specific();
  const bool s_says_all = leader != nullptr && leader->is_anchored() && space.tolerance() == 0;
  std::optional<std::set<Reach>> barriers;  // Where just the nearest negatives are listed.
  if (s_says_all &&
      std::ranges::count(examples, Label::kNegative, &Example::label) > kNegativesAllListed) {
    barriers.emplace(leader->barriers().begin(), leader->barriers().end());
  }
  for (const auto& [instance, label, name, note] : examples) {
    if (label == Label::kNegative && (!barriers || is_new_barrier(*leader, instance, *barriers)))
      findings.negatives.push_back(instance);
    if (label == Label::kPositive && !s_says_all) findings.positives.push_back(instance);
  }
  if (s_says_all) add_breaches(rules, *leader, findings.negatives);
  put_in_order(findings.negatives);
  put_in_order(findings.positives);
  return findings;
}

std::string open_features_note(const TolerantSpace& space) {
  const Axes& leader = space.branches().front().space.axes();
  std::vector<bool> is_open(leader.schema().size());
  bool is_exact = true;  // A positive with unknown values leaves the ceilings too high.
  for (const auto& branch : space.branches()) {
    const Axes& axes = branch.space.axes();
    const std::vector<std::uint64_t> ceilings = branch.space.ceilings();
    for (std::size_t i = 0; i < axes.size(); ++i) {
      if (ceilings[i] > 0) is_open[axes[i].feature] = true;
    }
    for (std::size_t i = 0; i < is_open.size(); ++i) {
      if (axes.seen()[i] != leader.seen()[i]) is_open[i] = true;
      is_exact = is_exact && !axes.is_open(i);
    }
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < is_open.size(); ++i) {
    if (is_open[i]) names.push_back(quoted_name(leader.schema()[i].name));
  }
  if (names.size() > kOpenFeaturesNamed) {
    const std::size_t more = names.size() - kOpenFeaturesNamed;
    names.resize(kOpenFeaturesNamed);
    names.push_back(fmt::format("and {} more", more));
  }
  return fmt::format("{}: what the concept asks of {}.",
                     is_exact ? "Still open" : "Perhaps still open", fmt::join(names, ", "));
}

}  // namespace querist::elimination
