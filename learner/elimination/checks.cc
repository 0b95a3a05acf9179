// Learning varies one positive, and takes each feature to act by itself. A target that is no
// conjunction belies that in one of two ways. Values that each work fail together, which shows
// among the instances that the concept covers. Or something makes up for a failed condition, which
// shows among the near misses. So the two kinds take turns, and each check is as unlike the known
// examples of its kind as a few draws can make it (Chen, Leung and Mak, "Adaptive random testing").
// Ordered features mostly go to the ends of their ranges, where a threshold is surest to be passed.

#include "querist/learner/elimination/checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "querist/learner/elimination/phrasing.h"
#include "querist/logic/notation.h"

namespace querist::elimination {
namespace {

constexpr std::uint64_t kCheckStream = 2;
constexpr std::size_t kMostCheckDraws = 64;
/// Draws times features for one check, so that many features take no longer than a few.
constexpr std::size_t kCheckValuesDrawn = 8192;
constexpr std::size_t kLeastCheckDraws = 4;
/// An example's distance only matters to the nearest, and these stand for the rest.
constexpr std::size_t kExamplesCompared = 64;
constexpr std::size_t kExamplesScanned = 4096;
/// One check in so many has values from within the ranges, where a hole would show,
constexpr std::size_t kChecksPerInterior = 5;
/// and one near miss in so many fails several conditions, which may only work together.
constexpr std::size_t kNearMissesPerJoint = 4;
/// Kinds of check that are tried before it is taken that none is left.
constexpr std::size_t kCheckAttempts = 32;

}  // namespace

CheckPicker::CheckPicker(Conjunction learned, const Context& context, const Asked& asked)
    : concept_(std::move(learned)),
      context_(context),
      asked_(asked),
      random_(mix(context.seed, kCheckStream)),
      order_(concept_.conditions.size()) {
  for (const Feature& feature : context.schema) allowed_.push_back(ValueSet::all_of(feature));
  for (const auto& [feature, allowed] : concept_.conditions) allowed_[feature] = allowed;
  std::iota(order_.begin(), order_.end(), 0);
  random_.shuffle(order_);
}

std::optional<Instance> CheckPicker::next() {
  for (std::size_t attempt = 0; attempt < kCheckAttempts; ++attempt) {
    context_.checkpoint();
    std::vector<std::size_t> broken;
    if (turn_++ % 2 == 1 && !order_.empty()) {
      broken.push_back(
          order_[(near_misses_ - (near_misses_ / kNearMissesPerJoint)) % order_.size()]);
      if (++near_misses_ % kNearMissesPerJoint == 0) {
        broken = order_;
        random_.shuffle(broken);
        broken.resize(random_.chance(0.5) ? std::min<std::size_t>(2, broken.size())
                                          : 1 + random_.below(broken.size()));
        std::ranges::sort(broken);
      }
    }
    auto check = context_.pool.empty() ? best_breaking(broken) : best_row(label_of(broken.empty()));
    if (check) return check;
  }
  return std::nullopt;
}

std::optional<Instance> CheckPicker::best_breaking(const std::vector<std::size_t>& broken) {
  const std::vector<const Instance*> known = peers(broken);
  const std::size_t draws =
      std::clamp(kCheckValuesDrawn / (allowed_.size() + 1), kLeastCheckDraws, kMostCheckDraws);
  std::optional<Instance> best;
  double best_novelty = -1;
  for (std::size_t i = 0; i < draws; ++i) {
    Instance instance = draw(broken, turn_ % kChecksPerInterior != 0);
    if (!is_open(instance)) continue;
    if (const double own = novelty(instance, known); own > best_novelty) {
      best_novelty = own;
      best = std::move(instance);
    }
  }
  return best;
}

/// Among the negatives, the rows that fail the fewest conditions come first.
std::optional<Instance> CheckPicker::best_row(Label predicted) {
  const std::vector<Example>& pool = context_.pool;
  const std::vector<const Instance*> known = peers({});
  const std::size_t stride = 1 + (pool.size() / kExamplesScanned);
  std::optional<Instance> best;
  std::pair<double, double> best_worth;
  for (std::size_t i = random_.below(stride); i < pool.size(); i += stride) {
    const Instance& row = pool[i].instance;
    if (!row.is_complete() || classify(concept_, row) != predicted || !is_open(row)) continue;
    const std::pair worth(-static_cast<double>(broken_by(row).size()), novelty(row, known));
    if (best && worth <= best_worth) continue;
    best_worth = worth;
    best = row;
  }
  return best;
}

Instance CheckPicker::draw(const std::vector<std::size_t>& broken, bool at_ends) {
  std::vector<Value> values;
  for (std::size_t feature = 0; feature < allowed_.size(); ++feature) {
    const ValueSet& allowed = allowed_[feature];
    if (at_ends && context_.schema[feature].is_ordered()) {
      values.push_back(random_.chance(0.5) ? allowed.min() : allowed.max());
    } else {
      values.push_back(draw_from(allowed, random_));
    }
  }
  for (const std::size_t place : broken) {
    const auto& [feature, allowed] = concept_.conditions[place];
    ValueSet outside = ValueSet::all_of(context_.schema[feature]) - allowed;
    if (at_ends && context_.schema[feature].is_ordered()) {
      outside = outside & ValueSet::of({allowed.min() - 1, allowed.max() + 1});
    }
    values[feature] = draw_from(outside, random_);
  }
  return Instance(std::move(values));
}

std::vector<std::size_t> CheckPicker::broken_by(const Instance& instance) const {
  std::vector<std::size_t> broken;
  for (std::size_t place = 0; place < concept_.conditions.size(); ++place) {
    const auto& [feature, allowed] = concept_.conditions[place];
    if (!allowed.contains(instance[feature])) broken.push_back(place);
  }
  return broken;
}

std::vector<const Instance*> CheckPicker::peers(const std::vector<std::size_t>& broken) const {
  std::vector<const Instance*> found;
  const std::size_t all = context_.examples.size();
  for (std::size_t i = 0; i < std::min(all, kExamplesScanned) && found.size() < kExamplesCompared;
       ++i) {
    const Example& example = context_.examples[all - 1 - i];
    if (example.label == label_of(broken.empty()) && example.instance.is_complete() &&
        broken_by(example.instance) == broken) {
      found.push_back(&example.instance);
    }
  }
  return found;
}

/// High where no example is near, with each feature's whole range as one step.
double CheckPicker::novelty(const Instance& instance,
                            const std::vector<const Instance*>& known) const {
  double crowding = 0;
  for (const Instance* example : known) {
    double distance = 0;
    for (std::size_t i = 0; i < allowed_.size(); ++i) {
      if (instance[i] == (*example)[i]) continue;
      const Feature& feature = context_.schema[i];
      distance += feature.is_ordered()
                      ? static_cast<double>(std::abs(instance[i] - (*example)[i])) /
                            static_cast<double>(feature.max - feature.min)
                      : 1;
    }
    crowding += 1 / (distance * distance * distance * distance);
  }
  return 1 / (1e-30 + crowding);
}

bool CheckPicker::is_open(const Instance& instance) const {
  return !asked_.contains(instance) &&
         classify(context_.certain_rules, instance) != Label::kNegative;
}

void CheckRecord::note(const Conjunction& learned, Example answer) {
  if (answer.label == Label::kUnknown) {
    ++unanswered_;
  } else if (answer.label == classify(learned, answer.instance)) {
    ++(answer.label == Label::kPositive ? covered_ : near_misses_);
  } else {
    ++against_;
    refuted_ = learned;
    refutation_ = std::move(answer);
  }
}

std::string CheckRecord::statement(bool has_every_label) const {
  if (has_every_label) return "Every instance has an answer.";
  if (covered_ + near_misses_ == 0) {
    return "Whether one list of conditions is enough at all was not checked.";
  }
  return fmt::format(
      "{} of whether one list of conditions is enough agreed with it: {} that it covers, and {}{}.",
      counted(covered_ + near_misses_, "check"), counted(covered_, "instance"),
      counted(near_misses_, "near miss", "near misses"),
      against_ == 0 ? "" : fmt::format("; {} did not", against_));
}

std::optional<std::string> CheckRecord::disagreement(const Schema& schema) const {
  if (against_ == 0) return std::nullopt;
  return fmt::format("The earlier answers left just {}, but a check refutes it: {} got a {}.",
                     to_text(refuted_, schema), to_text(refutation_.instance, schema),
                     name_of(refutation_.label));
}

std::string reason_for_check(Label predicted) {
  return predicted == Label::kPositive
             ? "Check the concept: values that each work may fail together."
             : "Check the concept: something may make up for a condition that fails.";
}

}  // namespace querist::elimination
