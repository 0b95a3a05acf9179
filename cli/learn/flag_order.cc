// A learner sees sets of flags, and a program a list of them, in which a later flag may undo an
// earlier one. So a few cases are run once more with their flags reversed. Where that changes the
// answer, a binary search over the swaps of neighbours that lead from one order to the other finds
// two flags whose order matters.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "querist/cli/learn/carriers.h"
#include "querist/cli/learn/learn.h"
#include "querist/cli/oracles/program_flags.h"
#include "querist/logic/form.h"
#include "querist/oracles/program/shell_line.h"

namespace querist::cli {
namespace {

constexpr std::size_t kLeastOrdersTried = 3;
constexpr std::size_t kCasesPerOrderTried = 40;
constexpr std::size_t kMostPairsLookedFor = 3;
constexpr std::size_t kMostCasesRated = 400;

using FlagPair = std::pair<std::size_t, std::size_t>;

/// Runs the program with its flags in any order.
class ReorderedProgram final : public MembershipOracle {
 public:
  explicit ReorderedProgram(const ProgramOptions& program) : program_(program) {
    ProgramOptions each = program;
    each.arguments_for = [this](const Instance& instance) { return arguments(instance); };
    oracle_ = program_oracle(std::move(each));
  }

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    return oracle_.membership->classify(instances, request);
  }
  [[nodiscard]] std::vector<std::string> arguments(const Instance& instance) const {
    return command_.filled(instance, order);
  }
  [[nodiscard]] std::vector<std::size_t> flags_of(const Instance& instance) const {
    return command_.flags_of(instance);
  }

  std::vector<std::size_t> order;

 private:
  ProgramOptions program_;
  CommandTemplate command_{program_};
  Oracle oracle_;
};

class OrderTest final : public SessionListener {
 public:
  explicit OrderTest(const ProgramOptions& program)
      : schema_(program.schema), program_(std::make_shared<ReorderedProgram>(program)) {}

  void on_finish(Session& session, Result& result) override {
    if (form_of(result) != Form::kConstraints || result.status == Status::kStopped ||
        result.status == Status::kInconsistent)
      return;
    try {
      std::vector<FlagPair>& pairs = learned_constraints(result).order_matters;
      for (const Example* example :
           cases_to_reverse(session.context().examples, learned_constraints(result))) {
        if (pairs.size() == kMostPairsLookedFor) break;
        const std::optional<FlagPair> pair = pair_that_matters(session, *example);
        if (pair && std::ranges::count(pairs, *pair) == 0) pairs.push_back(*pair);
      }
    } catch (const Interrupted& cause) {
      result.status = Status::kStopped;
      result.notes.insert(
          result.notes.begin(),
          fmt::format("{} The order of the flags is still to be tested.", cause.what()));
    }
    result.queries = session.counts();
  }

 private:
  /// The pairs of its flags, and each constraint that it escapes by one flag: that flag may save it
  /// only from its place.
  [[nodiscard]] std::vector<FlagPair> pairs_tested_by(const Example& example,
                                                      const LearnedConstraints& found) const {
    std::vector<FlagPair> pairs;
    const std::vector<std::size_t> flags = program_->flags_of(example.instance);
    for (const std::size_t a : flags) {
      for (const std::size_t b : flags) {
        if (a < b) pairs.emplace_back(a, b);
      }
    }
    for (std::size_t i = 0; i < found.constraints.size(); ++i) {
      std::size_t on = 0;
      std::vector<std::size_t> unmet;
      for (const auto& [feature, values] : found.constraints[i].never.conditions) {
        on += std::ranges::count(flags, feature);
        if (!values.contains(example.instance[feature])) unmet.push_back(feature);
      }
      if (on > 1 && unmet.size() == 1 && example.instance[unmet.front()] == 1) {
        pairs.emplace_back(schema_.size() + i, unmet.front());
      }
    }
    return pairs;
  }

  [[nodiscard]] std::vector<const Example*> cases_to_reverse(
      const std::deque<Example>& examples, const LearnedConstraints& found) const {
    std::vector<std::pair<const Example*, std::vector<FlagPair>>> rated;
    for (const Example& example : examples) {
      if (rated.size() < kMostCasesRated && example.label == Label::kPositive &&
          example.instance.is_complete()) {
        rated.emplace_back(&example, pairs_tested_by(example, found));
      }
    }
    std::set<FlagPair> tested;
    const auto gain = [&](const auto& each) {
      std::size_t sum = 0;
      for (const FlagPair& pair : each.second) {
        if (!tested.contains(pair))
          sum += pair.first < schema_.size() ? 1 : schema_.size() * schema_.size();
      }
      return sum;
    };
    std::vector<const Example*> chosen;
    while (!rated.empty() &&
           chosen.size() < std::max(kLeastOrdersTried, examples.size() / kCasesPerOrderTried)) {
      const auto best = std::ranges::max_element(rated, {}, gain);
      if (gain(*best) == 0) break;
      chosen.push_back(best->first);
      tested.insert(best->second.begin(), best->second.end());
    }
    // A refusal may be for the order too.
    const std::size_t most = chosen.size() + kLeastOrdersTried;
    for (const Constraint& constraint : found.constraints) {
      const auto is_on = [&](const Condition& each) {
        return schema_[each.feature].kind == FeatureKind::kBoolean && each.matching.contains(1);
      };
      const auto shown =
          std::ranges::find(examples, constraint.example.value_or(Instance()), &Example::instance);
      if (chosen.size() < most && shown != examples.end() &&
          constraint.outcome.kind != Outcome::Kind::kTimeout &&
          std::ranges::count_if(constraint.never.conditions, is_on) > 1) {
        chosen.push_back(&*shown);
      }
    }
    return chosen;
  }

  /// With `flags` after the first `swaps` of those that reverse them. `last` gets the last swap.
  bool works(Session& session, const Instance& instance, std::size_t swaps, FlagPair& last,
             std::size_t repeat = 0) {
    std::vector<std::size_t>& flags = program_->order = program_->flags_of(instance);
    for (std::size_t end = flags.size(); swaps > 0; --end) {
      for (std::size_t i = 1; i < end && swaps > 0; ++i, --swaps) {
        last = {flags[i - 1], flags[i]};
        std::swap(flags[i - 1], flags[i]);
      }
    }
    const Oracle oracle{
        .name = std::string(kInAnotherOrder) + shell_line(program_->arguments(instance)),
        .membership = program_};
    for (const Answer& answer : session.answers()) {
      if (answer.source == oracle.name && repeat-- == 0)
        return answer.example->label != Label::kNegative;
    }
    return session.run_aside(oracle, instance).example->label != Label::kNegative;
  }

  std::optional<FlagPair> pair_that_matters(Session& session, const Example& example) {
    const std::size_t count = program_->flags_of(example.instance).size();
    std::size_t same = 0;
    std::size_t other = count * (count - 1) / 2;
    FlagPair swapped;
    const auto differs = [&](std::size_t swaps, std::size_t repeat = 0) {
      return works(session, example.instance, swaps, swapped, repeat) !=
             (example.label == Label::kPositive);
    };
    if (!differs(other)) return std::nullopt;
    while (other - same > 1) {
      const std::size_t middle = std::midpoint(same, other);
      (differs(middle) ? other : same) = middle;
    }
    // Neither a flake nor an outage gives both answers again.
    if (differs(same, same > 0 ? 1 : 0) || !differs(other, 1)) return std::nullopt;
    return swapped;
  }

  Schema schema_;
  std::shared_ptr<ReorderedProgram> program_;
};

class FlagOrderExtension final : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& /*learner*/) override { options_ = &options; }

  void apply(SessionSetup& setup, const LearnerChoice& learner) override {
    if (learner.info().form != Form::kConstraints || options_->program_target()->empty()) return;
    const ProgramOptions program = program_in(*options_, setup.schema);
    if (CommandTemplate(program).lists_flags())
      setup.listeners.push_back(std::make_shared<OrderTest>(program));
  }

 private:
  const Options* options_ = nullptr;
};

const Registration<LearnExtensionInfo> kFlagOrderExtension({make<FlagOrderExtension>});

}  // namespace
}  // namespace querist::cli
