#include "querist/learner/elimination/knowledge.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "querist/learner/elimination/narration.h"
#include "querist/logic/notation.h"
#include "querist/logic/setting_names.h"

namespace querist::elimination {
namespace {

constexpr std::size_t kLongestListedBoundary = 2048;
constexpr std::size_t kLeastBatch = 4096;

std::vector<Fact> breaches_of(std::span<const Rule> rules) {
  std::vector<Fact> facts;
  for (const Rule& rule : rules) std::ranges::move(facts_of(rule), std::back_inserter(facts));
  return facts;
}

}  // namespace

Knowledge::Knowledge(Context& context, const EliminationSettings& settings)
    : context_(context), space_(context.schema, settings.language, settings.tolerance) {
  if (settings.is_textbook && settings.tolerance == 0) {
    boundaries_.emplace(context.schema, settings.language);
  }
  catch_up();
}

void Knowledge::catch_up() {
  const std::size_t first = examples_read_;
  for (; examples_read_ < context_.examples.size(); ++examples_read_) {
    asked_.add(context_.examples[examples_read_]);
  }
  const std::vector<Fact> breaches =
      breaches_of(std::span(context_.certain_rules).subspan(rules_read_));
  rules_read_ = context_.certain_rules.size();
  for (const Label label : {Label::kPositive, Label::kNegative}) add_examples(first, label);
  if (!space_.is_empty()) {
    const VersionSpace& leader = space_.branches().front().space;
    context_.deduced += static_cast<std::uint64_t>(std::ranges::count_if(
        breaches, [&](const Fact& breach) { return leader.admits(breach.denied()); }));
  }
  space_.add({}, breaches);
  if (space_.is_empty() && space_.was_cut()) {
    throw Error(
        fmt::format("With {0} {2} there are too many ways for answers to be wrong to follow "
                    "them all, and "
                    "none of those followed fits. Use a lower tolerance, or {1}.",
                    setting_names().tolerance, setting_names().repeat, space_.tolerance()));
  }
  update_boundaries(first);
}

// In batches, since few negatives of a large table matter, and each takes room until that is seen.
// A batch goes over those that do, and so grows with them.
void Knowledge::add_examples(std::size_t first, Label label) {
  std::vector<Fact> facts;
  for (const Example& example : context_.examples | std::views::drop(first)) {
    if (example.label != label || space_.is_empty()) continue;
    facts.push_back({example.instance, label == Label::kPositive});
    if (facts.size() < kLeastBatch + space_.branches().front().space.barriers().size()) continue;
    space_.add(std::exchange(facts, {}), {});
  }
  space_.add(facts, {});
}

void Knowledge::update_boundaries(std::size_t first) {
  for (const Example& example : context_.examples | std::views::drop(first)) {
    if (!boundaries_ || example.label == Label::kUnknown) continue;
    if (example.instance.is_complete() && boundaries_->add(example, kLongestListedBoundary))
      continue;
    boundaries_.reset();
    context_.announce(
        fmt::format("{}, so G is no longer kept as a list, and is worked out on demand.",
                    example.instance.is_complete()
                        ? fmt::format("G has outgrown {} members", kLongestListedBoundary)
                        : "An example has unknown values"));
  }
  if (rules_read_ > 0) boundaries_.reset();
}

void Knowledge::explain_start() const {
  if (!context_.explain) return;
  TolerantSpace start(context_.schema, space_.language(), space_.tolerance());
  context_.explain(fmt::format("The language has {}: S is false, and G is {{true}}.",
                               hypotheses_text(start.size())));
  if (rules_read_ > 0) {
    start.add({}, breaches_of(context_.certain_rules));
    context_.explain(fmt::format("Whatever breaks the {} is negative: {} left.",
                                 counted(rules_read_, "background rule"),
                                 hypotheses_text(start.size())));
  }
  explain_examples(start, std::vector(context_.examples.begin(), context_.examples.end()),
                   context_.explain);
}

Listing Knowledge::general(std::size_t most, std::uint64_t work) const {
  if (!boundaries_) return space_.general(most, work);
  Listing listing{boundaries_->general(), boundaries_->general().size() > most};
  listing.hypotheses.resize(std::min(most, listing.hypotheses.size()));
  return listing;
}

Conflict Knowledge::conflict() const {
  return minimal_conflict(context_.schema, space_.language(),
                          std::vector(context_.examples.begin(), context_.examples.end()),
                          context_.certain_rules, space_.tolerance());
}

}  // namespace querist::elimination
