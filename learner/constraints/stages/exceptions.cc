// Exceptions are drawn from a prior, and those that no refusal refutes are a sample of what may
// still be wrong. A question is packed to hold many of a part of that sample. Its chance of a yes
// is judged on the rest, since any question fits what it was built from. More are drawn whenever
// too few are left to tell that chance.
#include "querist/learner/constraints/stages/exceptions.h"

#include <algorithm>
#include <utility>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {

void ExceptionSearch::start() {
  ranking_.clear();
  groups_.clear();
  switches_.clear();
  prior_.reset();
  drawn_ = 0;
  doubts_.renew();
  if (doubts_.doubted().empty()) return;
  prior_.emplace(inquiry_, doubts_);
  solver_.emplace(inquiry_.schema, doubts_.undoubted(), inquiry_.context.checkpoint);
  for (const DoubtedConstraint& each : doubts_.doubted())
    switches_.push_back(solver_->forbid_when_on(each.never));
  kept_.forbidden.assign(switches_.size(), Conjunction::nothing());
  std::ranges::copy(doubts_.undoubted().forbidden, std::back_inserter(kept_.forbidden));
}

bool ExceptionSearch::holds(const Instance& instance, const Exception& exception) const {
  return std::ranges::all_of(exception.conditions, [&](std::uint32_t place) {
    const auto& [feature, values] = prior_->conditions()[place];
    return values.contains(instance[feature]);
  });
}

void ExceptionSearch::draw(std::size_t count) {
  inquiry_.context.checkpoint();
  doubts_.catch_up();
  std::vector<AttributeSet> refusals_with;
  for (const Condition& each : prior_->conditions())
    refusals_with.push_back(doubts_.refused().rows_with(each));
  std::vector<std::span<const AttributeSet::Word>> sets;
  for (drawn_ += count; count > 0; --count) {
    const Exception* exception = prior_->draw();
    if (exception == nullptr) continue;
    sets.clear();
    for (const std::uint32_t place : exception->conditions)
      sets.emplace_back(refusals_with[place].words());
    if (!doubts_.speak_for(exception->lifted, sets))
      groups_[exception->lifted].open.push_back(*exception);
  }
  ranking_.clear();
  for (auto group = groups_.begin(); group != groups_.end(); ++group) {
    group->second.question.reset();
    group->second.tries = 0;
    if (!group->second.open.empty()) ranking_.emplace(group->second.open.size(), group);
  }
}

/// Where a condition has several values, all exceptions prefer the same one, so that they agree.
std::vector<WantedCombination> ExceptionSearch::cells_of(std::span<const Exception> exceptions) {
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
      cells.push_back(doubts_.worked().cell_with(feature, value));
    }
    std::ranges::sort(cells);
  }
  return wanted;
}

/// Gives the group a question, or else drops the exceptions that it was built from. A question
/// built around an odd exception says little of the others, so one that holds fewer than `enough`
/// is packed again, a few times.
void ExceptionSearch::pack(Groups::iterator group, double enough) {
  inquiry_.context.checkpoint();
  auto& [open, question, tries] = group->second;
  std::vector<ConstraintSolver::Switch> on;
  for (std::uint32_t i = 0; i < switches_.size(); ++i) {
    const bool is_lifted = std::ranges::binary_search(group->first, i);
    if (!is_lifted) on.push_back(switches_[i]);
    if (is_lifted != kept_.forbidden[i].empty)
      kept_.forbidden[i] = is_lifted ? Conjunction::nothing() : doubts_.doubted()[i].never;
  }
  inquiry_.random.shuffle(open);
  const std::size_t used = std::min((open.size() + 1) / 2, tuning::kMostExceptionsPacked);
  std::vector<WantedCombination> wanted = cells_of(std::span(open).last(used));
  const auto base = [&](const Combination& first) {
    return inquiry_.positive_near(first, doubts_.worked());
  };
  const std::optional<PackedRow> packed = pack_row(wanted, doubts_.worked(), {kept_, *solver_, on},
                                                   base, inquiry_.schema.size(), inquiry_.random);
  const auto is_held = [&](const Exception& each) { return holds(packed->row, each); };
  if (!packed) {
    open.resize(open.size() - used);
  } else if (!inquiry_.is_new(packed->row)) {
    std::erase_if(open, is_held);
  } else {
    question = packed->row;
  }
  if (open.empty()) return;
  std::size_t held = 1;
  if (question && open.size() > used) {
    const std::span rest = std::span(open).first(open.size() - used);
    held += std::ranges::count_if(rest, is_held) * open.size() / rest.size();
  }
  if (static_cast<double>(held) < enough && ++tries < tuning::kTries) question.reset();
  ranking_.emplace(question ? held : open.size(), group);
}

ExceptionSearch::Ranking::iterator ExceptionSearch::first_ready() {
  return std::ranges::find_if(
      ranking_, [](const auto& each) { return each.second->second.question.has_value(); });
}

double ExceptionSearch::gain(double least) {
  using namespace tuning;
  for (std::size_t rounds = 0; prior_; ++rounds) {
    const double gain_of_a_draw = doubts_.weight() / static_cast<double>(std::max(drawn_, 1UL));
    // Among many features, looking on for the best question would keep the oracle waiting.
    if (rounds * inquiry_.schema.size() > kMostPackingWork && first_ready() != ranking_.end()) {
      const double gain = gain_of_a_draw * static_cast<double>(first_ready()->first);
      if (gain >= least) return gain;
    }
    const bool can_refine =
        drawn_ == 0 || (gain_of_a_draw * kDrawsToTrust > least && drawn_ < kMostDraws);
    if (can_refine && (ranking_.empty() || ranking_.begin()->first < kDrawsToTrust)) {
      draw(std::max(drawn_, kFirstDraws));
      continue;
    }
    if (ranking_.empty()) break;
    const auto [draws, group] = *ranking_.begin();
    const double gain = gain_of_a_draw * static_cast<double>(draws);
    if (group->second.question || gain < least) return gain;
    ranking_.erase(ranking_.begin());
    pack(group, least / gain_of_a_draw);
  }
  return 0;
}

std::optional<Instance> ExceptionSearch::next() {
  const Groups::iterator group = ranking_.extract(first_ready()).mapped();
  auto& [open, packed, tries] = group->second;
  tries = 0;
  Instance question = *std::exchange(packed, std::nullopt);
  std::erase_if(open, [&](const Exception& each) { return holds(question, each); });
  if (!open.empty()) ranking_.emplace(open.size(), group);
  return question;
}

}  // namespace querist::constraints
