#include "querist/learner/elimination/narration.h"

#include <fmt/format.h>

#include <algorithm>

#include "querist/logic/notation.h"

namespace querist::elimination {
namespace {

constexpr std::size_t kNamesShown = 8;
constexpr std::size_t kExamplesExplained = 200;
constexpr std::uint64_t kNarrationWork = VersionSpace::kWork / 10;

std::string shortened_list(std::vector<std::string> items, std::string_view separator,
                           bool has_more) {
  if (items.size() > kNamesShown || has_more) {
    items.resize(std::min(items.size(), kNamesShown));
    items.emplace_back("...");
  }
  return fmt::format("{}", fmt::join(items, separator));
}

std::string specific_text(const VersionSpace& space) {
  return to_text(space.specific().value_or(Conjunction::nothing()), space.schema());
}

std::string general_text(const TolerantSpace& space, const Schema& schema) {
  const Listing general = space.general(kNamesShown, kNarrationWork);
  std::vector<std::string> members;
  for (const Conjunction& member : general.hypotheses) members.push_back(to_text(member, schema));
  return "{" + shortened_list(members, "; ", general.truncated) + "}";
}

// Adds `example` to `space`, and says what that does.
std::string effect_of(const Example& example, TolerantSpace& space) {
  if (example.label == Label::kUnknown) return "it has no label, so nothing changes";
  if (space.classify(example.instance) == example.label) {
    return "every hypothesis left agrees, so nothing changes";
  }
  const VersionSpace before = space.branches().front().space;
  const std::string old_general = general_text(space, before.schema());
  space.add(facts_of({&example, 1}));
  if (space.is_empty()) return "no hypothesis left agrees, so the version space collapses";

  std::vector<std::string> changes;
  const std::string specific = specific_text(space.branches().front().space);
  const std::string general = general_text(space, before.schema());
  const bool is_positive = example.label == Label::kPositive;
  if (specific != specific_text(before)) {
    changes.push_back((is_positive ? "S grows to " : "S becomes ") + specific);
  }
  if (general != old_general) {
    changes.push_back((is_positive ? "G keeps what covers it, " : "G narrows to ") + general);
  }
  changes.push_back(hypotheses_text(space.size(kNarrationWork)) + " left");
  return fmt::format("{}", fmt::join(changes, "; "));
}

}  // namespace

std::string hypotheses_text(const Count& count) {
  return to_text(count) + (count.value == 1 ? " hypothesis" : " hypotheses");
}

std::vector<std::string> boundary_lines(const TolerantSpace& space, const Listing& general) {
  if (space.is_empty()) return {"no hypothesis is left"};
  const VersionSpace& leader = space.branches().front().space;
  std::vector<std::string> lines{"S: " + specific_text(leader)};
  for (const Conjunction& member : general.hypotheses) {
    lines.push_back("G: " + to_text(member, leader.schema()));
  }
  if (general.truncated) lines.emplace_back("G: ... and more");
  lines.push_back(hypotheses_text(space.size(kNarrationWork)));
  return lines;
}

void explain_examples(TolerantSpace space, std::span<const Example> examples,
                      const Explain& explain) {
  for (std::size_t i = 0; i < examples.size() && !space.is_empty(); ++i) {
    if (i == kExamplesExplained) {
      explain(counted(examples.size() - i, "more example") + " taken in together.");
      return;
    }
    const Example& example = examples[i];
    const std::string instance = to_text(example.instance, space.branches().front().space.schema());
    explain(fmt::format("Given {}{}{}, {}: {}.", example.name, example.name.empty() ? "" : " ",
                        instance, name_of(example.label), effect_of(example, space)));
  }
}

std::string reason_for(const Instance& question, const TolerantSpace& space) {
  const VersionSpace& leader = space.branches().front().space;
  if (!leader.has_positive())
    return "No positive is known, so try an instance unlike the negatives.";
  if (!leader.is_anchored()) return "No positive shows every feature, so try to fill one in.";
  std::vector<std::string> departures;
  for (const Step& step : leader.axes().reach(question, false)) {
    departures.push_back(quoted_name(leader.schema()[leader.axes()[step.axis].feature].name));
  }
  const std::string split = fmt::format("{} of {} would say yes",
                                        to_text(space.support({question, true}, kNarrationWork)),
                                        hypotheses_text(space.size(kNarrationWork)));
  if (departures.empty()) return fmt::format("Check S on an instance that it covers: {}.", split);
  return fmt::format("Step outside S in {}: {}. A yes widens S, and a no narrows G.",
                     shortened_list(departures, ", ", false), split);
}

}  // namespace querist::elimination
