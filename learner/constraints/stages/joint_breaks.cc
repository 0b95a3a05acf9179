// Each value that never worked is first tried alone. Then it is tried with one more value, in turns
// with two other kinds of question.
//
// Blocked values: an instance can work only if, for each constraint that it breaks, it has some
// value which that constraint's own refusals never had. A no rules out just the instances that
// break the same constraints in the same way, and have no such value that it lacked.
//
// Linked pairs: two constraints on nearby features may both be too wide where they overlap.
#include "querist/learner/constraints/stages/joint_breaks.h"

#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "querist/learner/constraints/stages/leanings.h"
#include "querist/learner/constraints/tuning.h"

namespace querist {
namespace {

Conjunction both_of(Conjunction a, const Conjunction& b, const Schema& schema) {
  a.conditions.insert(a.conditions.end(), b.conditions.begin(), b.conditions.end());
  return normalised(a, schema);
}

}  // namespace

std::vector<std::size_t> JointBreaks::broken_by(const Instance& instance) const {
  std::vector<std::size_t> broken;
  for (std::size_t i = 0; i < believed_.size(); ++i) {
    if (covers(believed_[i].never, instance)) broken.push_back(i);
  }
  return broken;
}

void JointBreaks::rule_out_around(const Instance& refusal) {
  const Schema& schema = inquiry_.schema;
  const std::vector<std::size_t> broken = broken_by(refusal);
  Conjunction own;
  Conjunction around;
  for (const std::size_t i : broken) {
    const Conjunction tested =
        generalised(believed_[i].hull, refusal, schema, Language::kInternalDisjunction);
    around = both_of(around, tested, schema);
    for (const auto& [feature, values] : believed_[i].never.conditions) {
      const bool is_wide =
          schema[feature].is_ordered() && values.count() > constraint_tuning::kMostValuesCovered;
      own.conditions.push_back(
          {feature, is_wide ? values : ValueSet::between(refusal[feature], refusal[feature])});
    }
  }
  ++times_broken_[broken];
  if (broken.size() < 2) return;
  untested_.push_back(solver_->forbid_when_on(both_of(around, own, schema)));
  if (broken.size() == 2) pairs_tried_.push_back(solver_->forbid_when_on(normalised(own, schema)));
}

void JointBreaks::list_linked_pairs() {
  std::vector<AttributeSet> features;
  for (const Believed& each : believed_) {
    features.emplace_back(inquiry_.schema.size());
    for (const Condition& condition : each.never.conditions)
      features.back().insert(condition.feature);
  }
  std::vector<Conjunction> sharing;
  std::vector<Conjunction> bridged;
  for (std::size_t a = 0; a < believed_.size(); ++a) {
    inquiry_.context.checkpoint();
    AttributeSet near = features[a];
    for (const AttributeSet& other : features) {
      if (other.intersects(features[a])) near |= other;
    }
    for (std::size_t b = 0; b < a; ++b) {
      const bool has_a_value = features[a].count() == 1 || features[b].count() == 1;
      if (!(has_a_value || near.intersects(features[b])) ||
          !(believed_[a].is_doubted && believed_[b].is_doubted))
        continue;
      Conjunction both = both_of(believed_[a].never, believed_[b].never, inquiry_.schema);
      if (!both.empty)
        (features[a].intersects(features[b]) ? sharing : bridged).push_back(std::move(both));
    }
  }
  inquiry_.random.shuffle(sharing);
  inquiry_.random.shuffle(bridged);
  pairs_.assign(sharing.begin(), sharing.end());
  pairs_.insert(pairs_.end(), bridged.begin(), bridged.end());
}

void JointBreaks::start() {
  believed_.clear();
  untested_.clear();
  pairs_tried_.clear();
  times_broken_.clear();
  never_worked_.clear();
  const double effort =
      inquiry_.causes.has_a_mute_one() ? 1 : constraint_tuning::kEffortWithMessages;
  patience_.start(inquiry_, effort * constraint_tuning::kLeastJointPatience,
                  effort * constraint_tuning::kJointPatienceShare);
  const auto is_undoubted = [](const auto& each) {
    return each.second.presumed || each.second.is_a_relation();
  };
  if (!inquiry_.causes.has_shared_messages() || !patience_.is_left() ||
      std::ranges::all_of(inquiry_.causes.all(), is_undoubted))
    return patience_.end_round();
  solver_ = std::make_unique<ConstraintSolver>(inquiry_.schema, inquiry_.background,
                                               inquiry_.context.checkpoint);

  Constraints relations;
  for (const Causes::Id id : inquiry_.working.irredundant()) {
    const Cause& cause = inquiry_.causes.all().at(id);
    const Conjunction& never = cause.likeliest();
    if (cause.is_a_relation()) {
      solver_->forbid(relations.forbidden.emplace_back(never));
      continue;
    }
    believed_.push_back({never, solver_->forbid_when_on(never), !cause.presumed});
    if (cause.presumed || !inquiry_.causes.is_ambiguous(cause))
      believed_.back().hull = cause.suspicion.hull();
  }
  for (const Condition& unseen : inquiry_.cases.values_that_never_worked()) {
    const auto is_sure = [&](const auto& each) {
      const Cause& cause = each.second;
      return cause.presumed && subsumes(cause.likeliest(), {{unseen}});
    };
    if (std::ranges::none_of(inquiry_.causes.all(), is_sure)) never_worked_.push_back(unseen);
  }
  std::vector<const Instance*> joint;
  for (const RefusedCase& refusal : inquiry_.cases.refusals) {
    if (classify(relations, refusal.instance) == Label::kNegative) continue;
    const std::vector<std::size_t> broken = broken_by(refusal.instance);
    if (broken.size() > 1) joint.push_back(&refusal.instance);
    if (broken.size() != 1) continue;
    Conjunction& hull = believed_[broken.front()].hull;
    hull = generalised(hull, refusal.instance, inquiry_.schema, Language::kInternalDisjunction);
  }
  for (const Believed& each : believed_) untested_.push_back(solver_->forbid_when_on(each.hull));
  list_linked_pairs();
  safest_ = leaning_instance(inquiry_.working.constraints(), inquiry_.any_positive(),
                             inquiry_.schema, false);
  for (const Instance* refusal : joint) rule_out_around(*refusal);
}

/// A value that has only been tried beside another mode may work on its own.
std::optional<Instance> JointBreaks::with_a_lone_value() {
  for (const auto& [feature, values] : never_worked_) {
    for (const Interval& interval : values.intervals()) {
      const Conjunction within{{{feature, ValueSet::between(interval.min, interval.max)}}};
      auto question = solver_->find_near(extreme_instance(inquiry_.schema, false), within);
      if (question && inquiry_.is_new(*question)) return question;
    }
  }
  return std::nullopt;
}

/// Or it needs one other value, and clashes with so many that the rest must keep their first.
std::optional<Instance> JointBreaks::with_a_value_and_one_more() {
  if (never_worked_.empty()) return std::nullopt;
  const Schema& schema = inquiry_.schema;
  Random& random = inquiry_.random;
  for (std::size_t draw = 0; draw < constraint_tuning::kDrawsOfOneMore; ++draw) {
    const auto& [feature, values] = never_worked_[random.below(never_worked_.size())];
    const Value value = values.at(random.below(values.count()));
    const std::size_t other = random.below(schema.size());
    const Instance wanted = extreme_instance(schema, false)
                                .with(other, random.between(schema[other].min, schema[other].max));
    std::vector<ConstraintSolver::Switch> on;
    const Conjunction within{{{feature, ValueSet::between(value, value)}}};
    for (const Believed& each : believed_) {
      if (!subsumes(each.never, within)) on.push_back(each.on);
    }
    auto question = solver_->find_near(wanted, within, on);
    if (question && inquiry_.is_new(*question)) return question;
  }
  return std::nullopt;
}

std::optional<Instance> JointBreaks::breaking_few_besides(const Conjunction& within) {
  const Instance& start = inquiry_.any_positive();
  std::vector<ConstraintSolver::Switch> on = untested_;
  std::optional<Instance> question = solver_->find_near(start, within, on);
  if (!question) return std::nullopt;
  std::vector<std::size_t> order(believed_.size());
  std::iota(order.begin(), order.end(), 0);
  inquiry_.random.shuffle(order);
  for (const std::size_t i : order) {
    if (subsumes(believed_[i].never, within)) continue;
    on.push_back(believed_[i].on);
    if (!covers(believed_[i].never, *question)) continue;
    if (auto better = solver_->find_near(start, within, on)) {
      question = std::move(better);
    } else {
      on.pop_back();
    }
  }
  return inquiry_.is_new(*question) ? question : std::nullopt;
}

std::optional<Instance> JointBreaks::with_blocked_values() {
  std::optional<Instance> best;
  double least = std::numeric_limits<double>::infinity();
  for (int found = 0; found < constraint_tuning::kJointCandidates;) {
    std::vector<Believed*> open;
    for (Believed& each : believed_) {
      if (each.strikes < constraint_tuning::kJointStrikes) open.push_back(&each);
    }
    if (open.empty()) break;
    Believed& first = *open[inquiry_.random.below(open.size())];
    std::optional<Instance> question = breaking_few_besides(first.never);
    const std::vector<std::size_t> broken =
        question ? broken_by(*question) : std::vector<std::size_t>{};
    double weight = 0;
    for (const std::size_t i : broken) {
      weight += believed_[i].never.conditions.size() == 1 ? constraint_tuning::kWeightOfAValue : 1;
    }
    if (broken.size() < 2 || weight > constraint_tuning::kMostBrokenTogether) {
      ++first.strikes;
      continue;
    }
    ++found;
    weight += constraint_tuning::kWeightOfRepeats * std::log2(1 + times_broken_[broken]);
    if (weight < least) best = std::move(question);
    least = std::min(least, weight);
  }
  return best;
}

std::optional<Instance> JointBreaks::with_a_linked_pair() {
  for (; !pairs_.empty(); pairs_.pop_front()) {
    std::vector<ConstraintSolver::Switch> on = pairs_tried_;
    for (const Believed& each : believed_) {
      if (!subsumes(each.never, pairs_.front())) on.push_back(each.on);
    }
    auto question = solver_->find_near(safest_, pairs_.front(), on);
    if (!question || !inquiry_.is_new(*question) || broken_by(*question).size() != 2) continue;
    pairs_.push_back(std::move(pairs_.front()));
    pairs_.pop_front();
    return question;
  }
  return std::nullopt;
}

std::optional<Instance> JointBreaks::next() {
  if (!patience_.is_left()) return std::nullopt;
  if (auto question = with_a_lone_value()) return question;
  constexpr std::array kWays = {&JointBreaks::with_blocked_values, &JointBreaks::with_a_linked_pair,
                                &JointBreaks::with_a_value_and_one_more};
  for (std::size_t tried = 0; tried < kWays.size(); ++tried) {
    const std::optional<Instance> question = (this->*kWays[turn_++ % kWays.size()])();
    if (!question) continue;
    rule_out_around(*question);
    patience_.spend_on_a_question();
    return question;
  }
  return std::nullopt;
}

}  // namespace querist
