// Exceptions are drawn from a prior, and those that no refusal refutes are a sample of what may
// still be wrong. A question holds as many of them as fit together, and their share of the draws
// is its chance of a yes. More are drawn whenever too few are left to tell that chance.
#include "querist/learner/constraints/stages/exceptions.h"

#include <algorithm>
#include <utility>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

void ForbiddenCases::start() {
  ranking_.clear();
  groups_.clear();
  switches_.clear();
  prior_.reset();
  drawn_ = 0;
  const Doubts& doubts = doubts_.emplace(inquiry_);
  if (doubts.doubted().empty()) return;
  prior_.emplace(inquiry_, doubts);
  solver_.emplace(inquiry_.schema, doubts.undoubted(), inquiry_.context.checkpoint);
  for (const DoubtedConstraint& each : doubts.doubted())
    switches_.push_back(solver_->forbid_when_on(each.never));
}

bool ForbiddenCases::holds(const Instance& instance, const Exception& exception) const {
  return std::ranges::all_of(exception.conditions, [&](std::uint32_t place) {
    const auto& [feature, values] = prior_->conditions()[place];
    return values.contains(instance[feature]);
  });
}

void ForbiddenCases::draw(std::size_t count) {
  inquiry_.context.checkpoint();
  doubts_->catch_up();
  std::vector<AttributeSet> refusals_with;
  for (const Condition& each : prior_->conditions())
    refusals_with.push_back(doubts_->refusals_with(each));
  AttributeSet refusals;
  for (drawn_ += count; count > 0; --count) {
    std::optional<Exception> exception = prior_->draw();
    if (!exception) continue;
    refusals = refusals_with[exception->conditions.front()];
    for (const std::uint32_t place : exception->conditions) refusals &= refusals_with[place];
    if (doubts_->speak_for(refusals, exception->lifted)) continue;
    Group& group = groups_[exception->lifted];
    group.open.push_back(std::move(*exception));
  }
  ranking_.clear();
  for (auto group = groups_.begin(); group != groups_.end(); ++group) {
    group->second.question.reset();
    if (!group->second.open.empty()) ranking_.emplace(group->second.open.size(), group);
  }
}

/// Where a condition has several values, all exceptions prefer the same one, so that they agree.
std::vector<WantedCombination> ForbiddenCases::cells_of(std::span<const Exception> exceptions) {
  const Instance preferred = random_instance(inquiry_.schema, inquiry_.random);
  const std::uint64_t otherwise = inquiry_.random.next();
  std::vector<WantedCombination> wanted;
  for (const Exception& each : exceptions) {
    Combination& cells = wanted.emplace_back().cells;
    for (const std::uint32_t place : each.conditions) {
      const auto& [feature, values] = prior_->conditions()[place];
      const Value value = values.contains(preferred[feature])
                              ? preferred[feature]
                              : values.at(mix(otherwise, feature) % values.count());
      cells.push_back(doubts_->worked().cell_with(feature, value));
    }
    std::ranges::sort(cells);
  }
  return wanted;
}

/// Gives the group a question, or else drops the exceptions that it was built from.
void ForbiddenCases::pack(Groups::iterator group) {
  inquiry_.context.checkpoint();
  auto& [open, question] = group->second;
  Constraints others = doubts_->undoubted();
  std::vector<ConstraintSolver::Switch> on;
  for (std::uint32_t i = 0; i < switches_.size(); ++i) {
    if (std::ranges::binary_search(group->first, i)) continue;
    others.forbidden.push_back(doubts_->doubted()[i].never);
    on.push_back(switches_[i]);
  }
  inquiry_.random.shuffle(open);
  const std::size_t used = std::min(open.size(), tuning::kMostSuspectsKept);
  std::vector<WantedCombination> wanted = cells_of(std::span(open).last(used));
  const std::optional<Instance>& surroundings = open.back().surroundings;
  const auto base = [&](const Combination& first) {
    return surroundings ? *surroundings : inquiry_.positive_near(first, doubts_->worked());
  };
  const std::optional<PackedRow> packed =
      pack_row(wanted, doubts_->worked(), {others, *solver_, on}, base, inquiry_.schema.size(),
               inquiry_.random);
  const auto is_held = [&](const Exception& each) { return holds(packed->row, each); };
  if (!packed) {
    open.resize(open.size() - used);
  } else if (!inquiry_.is_new(packed->row)) {
    std::erase_if(open, is_held);
  } else {
    question = packed->row;
  }
  if (!open.empty())
    ranking_.emplace(question ? std::ranges::count_if(open, is_held) : std::ssize(open), group);
}

double ForbiddenCases::gain(double least) {
  using namespace tuning;
  // The prior has a long tail, and would never give up by itself.
  const double most = kMostSurprisesExpected / (1 + in_vain_);
  while (prior_ && most >= least) {
    const double gain_of_a_draw = doubts_->weight() / static_cast<double>(std::max(drawn_, 1UL));
    const bool can_refine =
        drawn_ == 0 || (gain_of_a_draw * kDrawsToTrust > least && drawn_ < kMostDraws);
    if (can_refine && (ranking_.empty() || ranking_.begin()->first < kDrawsToTrust)) {
      draw(std::max(drawn_, kMostSuspectsWeighed));
      continue;
    }
    if (ranking_.empty()) break;
    const auto [draws, group] = *ranking_.begin();
    const double gain = gain_of_a_draw * static_cast<double>(draws);
    if (group->second.question || gain < least) return std::min(gain, most);
    ranking_.erase(ranking_.begin());
    pack(group);
  }
  return 0;
}

std::optional<Instance> ForbiddenCases::next() {
  if (ranking_.empty() || !ranking_.begin()->second->second.question) return std::nullopt;
  const Groups::iterator group = ranking_.extract(ranking_.begin()).mapped();
  auto& [open, packed] = group->second;
  Instance question = *std::exchange(packed, std::nullopt);
  std::erase_if(open, [&](const Exception& each) { return holds(question, each); });
  if (!open.empty()) ranking_.emplace(open.size(), group);
  return question;
}

void ForbiddenCases::heard(const Instance& /*question*/, Label label) {
  in_vain_ = label == Label::kPositive ? 0 : in_vain_ + 1;
}

}  // namespace querist::constraints
