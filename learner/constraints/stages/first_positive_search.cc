// Programs mostly work with their defaults, or with one option more, so those come first. In turn
// with them, the messages lead: all refusals with one message are taken to have one cause, and the
// next question lies outside every such hull. It changes a feature that the last message named.
#include "querist/learner/constraints/stages/first_positive_search.h"

#include <utility>

#include "querist/learner/constraints/stages/lopsided_cases.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

FirstPositiveSearch::FirstPositiveSearch(Inquiry& inquiry) : inquiry_(inquiry) {
  const Cells cells =
      cells_to_cover(inquiry.schema, {}, tuning::kMostValuesCovered, tuning::kParts);
  for (std::size_t feature = cells.size(); feature-- > 0;) {
    for (std::size_t i = cells[feature].size(); i-- > 1;)
      changes_.emplace_back(feature, cells[feature][i].max);
  }
  most_ = tuning::kLeastFirstSearch + (tuning::kFirstSearchForAValue * changes_.size());
}

void FirstPositiveSearch::take_in_refusals() {
  for (; refusals_taken_ < inquiry_.cases.refusals.size(); ++refusals_taken_) {
    const RefusedCase& refusal = inquiry_.cases.refusals[refusals_taken_];
    Conjunction& hull = hulls_.try_emplace(refusal.kind, Conjunction::nothing()).first->second;
    hull = generalised(hull, refusal.instance, inquiry_.schema, Language::kInternalDisjunction);
    // A message that has come with every value serves several causes: its hull starts over.
    if (hull.conditions.empty()) hull = only(refusal.instance, inquiry_.schema);
  }
}

std::optional<Instance> FirstPositiveSearch::outside_the_hulls(const Instance& wanted) {
  ConstraintSolver solver(inquiry_.schema, inquiry_.background, inquiry_.context.checkpoint);
  for (const auto& [kind, hull] : hulls_) solver.forbid(hull);
  std::optional<Instance> question = solver.find_near(wanted);
  if (!question) hulls_.clear();
  return question;
}

std::optional<Instance> FirstPositiveSearch::with_one_change() {
  const auto [feature, value] = changes_.back();
  changes_.pop_back();
  return inquiry_.working.solver().find_near(extreme_instance(inquiry_.schema, false),
                                             {{{feature, ValueSet::between(value, value)}}});
}

/// The last refusal with a named feature changed, or else an instance with any share of defaults.
Instance FirstPositiveSearch::drawn() {
  Random& random = inquiry_.random;
  const std::vector<RefusedCase>& refusals = inquiry_.cases.refusals;
  if (!refusals.empty() && random.chance(tuning::kNamedShare)) {
    const RefusedCase& last = refusals.back();
    const std::vector<std::size_t>& named = inquiry_.cases.messages.named_by(last.kind);
    if (!named.empty()) {
      const std::size_t feature = named[random.below(named.size())];
      const Value value = last.instance[feature];
      const ValueSet others =
          ValueSet::all_of(inquiry_.schema[feature]) - ValueSet::between(value, value);
      if (!others.empty())
        return last.instance.with(feature, others.at(random.below(others.count())));
    }
  }
  std::vector<Value> values = random_instance(inquiry_.schema, random).values();
  const double share = (2 * random.fraction()) - 1;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (random.chance(share * share))
      values[i] = share > 0 ? inquiry_.schema[i].min : inquiry_.schema[i].max;
  }
  return Instance(std::move(values));
}

std::optional<Instance> FirstPositiveSearch::next() {
  take_in_refusals();
  const bool has_messages = inquiry_.cases.messages.count() > 1;
  while (asked_ < most_) {
    const std::size_t turn = asked_++;
    std::optional<Instance> question;
    if (turn < tuning::kTriesOfEarlierResult && !inquiry_.causes.all().empty()) {
      question = inquiry_.any_allowed();
    } else if (std::exchange(is_default_untried_, false)) {
      question = inquiry_.working.solver().find_near(extreme_instance(inquiry_.schema, false));
    } else if (!changes_.empty() && turn % 4 != 0 && (!has_messages || turn % 4 == 1)) {
      question = with_one_change();
    } else {
      question = outside_the_hulls(turn == 4 ? extreme_instance(inquiry_.schema, true) : drawn());
    }
    if (question && inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

}  // namespace querist::constraints
