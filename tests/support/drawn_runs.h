#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "querist/learner/bias/find_s.h"
#include "querist/learner/bias/rote.h"
#include "querist/learner/constraints/constraint_learner.h"
#include "querist/learner/elimination/candidate_elimination.h"
#include "querist/learner/equivalence/service.h"
#include "querist/learner/exploration/exploration.h"
#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/session/session.h"
#include "querist/logic/form.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/tests/support/brute_force.h"
#include "querist/tests/support/test_folder.h"
#include "querist/tests/support/troubled_oracle.h"

// Whole runs whose learner, target, oracle and options are all drawn from one seed.
namespace querist::testing {

/// A few forbidden combinations, with the label of every instance.
struct DrawnTarget {
  DrawnTarget(bool is_boolean, Random& random) : schema(numbered_schema(3 + random.below(4))) {
    if (!is_boolean) {
      schema.resize(2);
      schema.push_back(Feature::integer("size", 0, random.between(2, 7)));
      schema.push_back(Feature::nominal("kind", {"a", "b", "c"}));
    }
    const std::uint64_t shape = random.below(3);  // One conjunction, Horn rules, or anything.
    for (std::uint64_t i = 1 + random.below(3); i > 0; --i) {
      Conjunction never;
      for (std::uint64_t size = shape == 0 ? 1 : 1 + random.below(3); size > 0; --size) {
        const std::size_t feature = random.below(schema.size());
        const Value value = shape == 1 && size > 1 ? 1 : random.between(0, schema[feature].max);
        never.conditions.push_back({feature, ValueSet::between(value, value)});
      }
      never = normalised(never, schema);
      if (!never.empty) forbidden.forbidden.push_back(never);
    }
    instances = all_instances(schema);
  }

  [[nodiscard]] static bool is_covered(const Conjunction& box, const Instance& x) {
    return !box.empty && std::ranges::all_of(box.conditions, [&](const Condition& condition) {
      return condition.matching.contains(x[condition.feature]);
    });
  }
  [[nodiscard]] bool accepts(const Instance& x) const {
    return std::ranges::none_of(forbidden.forbidden, [&](auto& box) { return is_covered(box, x); });
  }

  Schema schema;
  Constraints forbidden;
  std::vector<Instance> instances;
};

/// Counts the questions to an oracle, and its wrong answers.
class WatchedMembership final : public MembershipOracle {
 public:
  WatchedMembership(std::shared_ptr<MembershipOracle> behind, const DrawnTarget& target)
      : behind_(std::move(behind)), target_(target) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    std::vector<Classification> answers = behind_->classify(instances, request);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      ++asked;
      if (answers[i].label == label_of(!target_.accepts(instances[i]))) ++wrong;
    }
    return answers;
  }

  std::uint64_t asked = 0;
  std::uint64_t wrong = 0;

 private:
  std::shared_ptr<MembershipOracle> behind_;
  const DrawnTarget& target_;
};

/// Stops a session as a question is about to go out, as Ctrl-C does.
class Canceller final : public SessionListener {
 public:
  explicit Canceller(std::uint64_t calls) : calls_left_(calls) {}
  void on_asking(Session& session) override {
    if (calls_left_-- == 0) session.stop("Cancelled.");
  }

 private:
  std::uint64_t calls_left_;
};

class DrawnRun {
 public:
  struct Outcome {
    Result result;
    std::uint64_t asked = 0;      ///< Membership questions, by the oracle's count.
    bool has_seen_noise = false;  ///< The log has both labels for one instance.
  };

  explicit DrawnRun(std::uint64_t seed)
      : random_(seed),
        learner_(static_cast<Kind>(random_.below(kKinds))),
        target(learner_ <= Kind::kExploration || random_.chance(0.5), random_) {
    setup_.schema = target.schema;
    setup_.seed = seed;
    draw_oracle();
    draw_learner();
    draw_start();
    draw_trouble();
  }
  DrawnRun(const DrawnRun&) = delete;
  DrawnRun& operator=(const DrawnRun&) = delete;

  Outcome to_the_end() { return run(setup_); }

  /// One run that a budget or a cancellation may stop, and then one that carries on from its store.
  std::pair<Outcome, Outcome> stopped_and_resumed() {
    const TestFolder folder;
    const auto with_store = [&] {
      SessionSetup setup = setup_;
      setup.store = std::make_shared<AnswerStore>(folder / "store", StoreHeader{target.schema});
      return setup;
    };
    Outcome first = stopped(with_store());
    if (!program_) return {std::move(first), run(with_store())};
    if (random_.chance(0.5)) {  // The stored answers are then another program's.
      program_->trouble = {};
      program_->works = [this](const Instance& x) {
        return target.accepts(x) != (x[0] + x[1] == 2);
      };
      static_cast<void>(run(with_store()));
      program_->works = [this](const Instance& x) { return target.accepts(x); };
      has_changed = true;
    }
    return {std::move(first), run(with_store())};
  }

  Outcome stopped() { return stopped(setup_); }

  [[nodiscard]] std::uint64_t wrong_answers() const { return watched_->wrong; }

 private:
  enum class Kind : std::uint8_t {
    kHorn,
    kClassicHorn,
    kExploration,
    kElimination,
    kFindS,
    kRote,
    kConstraints
  };
  static constexpr std::uint64_t kKinds = 7;

  Random random_;
  Kind learner_;

 public:
  DrawnTarget target;
  std::string story;  ///< What was drawn.
  bool is_sampled = false;
  bool has_noise = false;
  bool is_troubled = false;
  bool has_changed = false;
  std::optional<std::uint64_t> budget;

 private:
  void draw_oracle() {
    has_noise = random_.chance(0.5);
    const Simulation simulation{.policy = static_cast<Policy>(random_.below(3)),
                                .seed = setup_.seed,
                                .noise = has_noise ? 0.3 * random_.fraction() : 0,
                                .unknown = random_.chance(0.25) ? 0.15 : 0,
                                .gives_reasons = random_.chance(0.5)};
    std::vector<Constraint> constraints;
    for (const Conjunction& never : target.forbidden.forbidden) constraints.push_back({never});
    oracle_ = constraints_oracle(target.schema, constraints, simulation);
    watched_ = std::make_shared<WatchedMembership>(oracle_.membership, target);
    oracle_.membership = watched_;
    if (has_noise && random_.chance(0.6)) {
      setup_.repeat_confidence = 0.95;
      if (random_.chance(0.3)) setup_.assumed_noise = simulation.noise;
    }
    plan_.exhaustive = random_.chance(0.5);
    if (!plan_.exhaustive && random_.chance(0.3)) plan_.distribution = Distribution::kBorder;
    setup_.equivalence_cost = random_.chance(0.2) ? 10 : 1;

    const bool needs_verdicts = learner_ == Kind::kExploration || learner_ == Kind::kFindS;
    const std::uint64_t access =
        learner_ == Kind::kExploration ? 0 : random_.below(needs_verdicts ? 2 : 4);
    setup_.membership = oracle_;
    if (access == 0) setup_.equivalence = setup_.implication = oracle_;
    is_sampled = access == 1;
    sampler_repeats_ = has_noise && random_.chance(0.6);
    story = fmt::format(
        "seed {}: learner {}, access {}, noise {:.2f}, unknown {}, repeats {}, exhaustive {}",
        setup_.seed, static_cast<int>(learner_), access, simulation.noise, simulation.unknown,
        setup_.repeat_confidence.has_value(), plan_.exhaustive);
  }

  void draw_learner() {
    const EliminationSettings settings{.language = static_cast<Language>(random_.below(2)),
                                       .tolerance = has_noise && random_.chance(0.3) ? 1U : 0U};
    const HornVariant classic = random_.chance(0.5) ? HornVariant::kTextbook : HornVariant::kHorn1;
    switch (learner_) {
      case Kind::kHorn: setup_.learner = horn_learner(); break;
      case Kind::kClassicHorn:
        setup_.learner = horn_learner({classic});
        setup_.remembers = classic != HornVariant::kTextbook;
        break;
      case Kind::kExploration: setup_.learner = exploration_learner; break;
      case Kind::kElimination:
        setup_.learner = [=](Context& context) { return candidate_elimination(context, settings); };
        break;
      case Kind::kFindS:
        setup_.learner = [=](Context& context) { return find_s(context, settings.language); };
        break;
      case Kind::kConstraints:
        setup_.learner = constraint_learner({.exhaustive = plan_.exhaustive});
        break;
      case Kind::kRote: setup_.learner = rote_learner; break;
    }
    if (learner_ > Kind::kClassicHorn) return;
    setup_.equivalence_by_testing = [this](Context& context) {
      return make_tester(context, plan_);
    };
    setup_.listeners.push_back(make_no_positive_listener());
  }

  void draw_start() {
    for (std::uint64_t i = random_.below(3); i > 0; --i) {
      const Instance& x = target.instances[random_.below(target.instances.size())];
      setup_.examples.push_back({x, label_of(target.accepts(x))});
    }
  }

  /// Half of the oracles that only say yes or no, and are steady so far, become real programs.
  void draw_trouble() {
    if (has_noise || is_sampled || setup_.equivalence || random_.chance(0.5)) return;
    const std::uint64_t kind = random_.below(5);
    const std::uint64_t start = 1 + random_.below(20);
    const std::array<Trouble, 5> troubles{
        {{},
         {.false_refusals = 0.05},
         {.outage_from = start, .outage_until = UINT64_MAX},
         {.outage_from = start, .outage_until = start + random_.below(40)},
         {.has_state = true}}};
    program_ = std::make_shared<TroubledProgram>(
        [this](const Instance& x) { return target.accepts(x); }, troubles.at(kind), setup_.seed);
    watched_ = std::make_shared<WatchedMembership>(program_, target);
    setup_.membership = oracle_of(watched_, target.schema);
    is_troubled = true;
    story += fmt::format(", trouble {}", kind);
  }

  Outcome stopped(SessionSetup setup) {
    if (random_.chance(0.5)) {
      budget = setup.max_questions = random_.below(30);
    } else {
      setup.listeners.push_back(std::make_shared<Canceller>(random_.below(20)));
    }
    return run(std::move(setup));
  }

  Outcome run(SessionSetup setup) {
    if (is_sampled) {
      TestingServiceOptions options{.plan = plan_, .seed = setup.seed};
      if (sampler_repeats_) options.repeat_confidence = 0.95;
      setup.membership = setup.equivalence = testing_service(oracle_, options);
    }
    const std::uint64_t before = watched_->asked;
    Session session(std::move(setup));
    Outcome outcome{session.run(), watched_->asked - before};
    std::unordered_map<Instance, Label> labels;
    for (const Answer& answer : session.answers()) {
      if (answer.kind != QuestionKind::kMembership || answer.is_retracted ||
          answer.example->label == Label::kUnknown)
        continue;
      const Label first =
          labels.try_emplace(answer.example->instance, answer.example->label).first->second;
      outcome.has_seen_noise = outcome.has_seen_noise || first != answer.example->label;
    }
    return outcome;
  }

  SessionSetup setup_;
  TestPlan plan_;
  Oracle oracle_;
  std::shared_ptr<WatchedMembership> watched_;
  std::shared_ptr<TroubledProgram> program_;
  bool sampler_repeats_ = false;
};

}  // namespace querist::testing
