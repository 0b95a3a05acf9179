#include "querist/learner/session/session.h"

#include <gmock/gmock.h>

#include <barrier>
#include <condition_variable>
#include <mutex>
#include <set>

#include "querist/bench/families/families.h"
#include "querist/learner/horn/horn_learner.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/canonical_basis.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/tests/support/brute_force.h"
#include "querist/tests/support/test_folder.h"

namespace querist::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::size_t kSessionAttributes = 8;

class ScriptedLearner final : public Learner {
 public:
  explicit ScriptedLearner(std::function<void()> script) : script_(std::move(script)) {}
  void run() override {
    script_();
    result_ = {.status = Status::kExact, .guarantee = {GuaranteeKind::kProved}};
  }
  [[nodiscard]] Result result() const override { return result_; }
  [[nodiscard]] std::vector<std::string> outline() const override { return {}; }
  [[nodiscard]] std::string progress() const override { return {}; }

 private:
  std::function<void()> script_;
  Result result_;
};

struct ScriptedOracle final : MembershipOracle, EquivalenceOracle {
  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    return {{label(instances.front(), request)}};
  }
  Judgement check(const Hypothesis&, const Excusal&, const Request&) override {
    return judgement();
  }

  std::function<Label(const Instance&, const Request&)> label;
  std::function<Judgement()> judgement;
};

class SessionTest : public ::testing::Test {
 protected:
  void teach(const Simulation& simulation) {
    setup.membership = setup.equivalence = horn_oracle(setup.schema, target, simulation);
  }
  void script(const std::function<void(Context&)>& steps) {
    setup.learner = [steps](Context& context) {
      return std::make_unique<ScriptedLearner>([steps, &context] { steps(context); });
    };
  }
  Result run_with_store(const std::string& name = "answers") {
    SessionSetup stored = setup;
    stored.store = std::make_shared<AnswerStore>(folder / name, StoreHeader{setup.schema});
    return Session(std::move(stored)).run();
  }
  static HornTheory rules_of(const Result& result) {
    return std::get<RuleFindings>(result.findings).theory();
  }

  TestFolder folder;
  std::shared_ptr<ScriptedOracle> oracle = std::make_shared<ScriptedOracle>();
  SessionSetup setup{.schema = numbered_schema(kSessionAttributes),
                     .learner = horn_learner(),
                     .membership = Oracle{.name = "scripted", .membership = oracle},
                     .equivalence = Oracle{.name = "scripted", .equivalence = oracle}};
  std::vector<Instance> instances = all_instances(setup.schema);
  HornTheory target = families::random_horn({kSessionAttributes, 7}, 3);
};

TEST_F(SessionTest, ARunInPiecesAsksWhatOneRunAsks) {
  for (const HornVariant variant : {HornVariant::kDefault, HornVariant::kTextbook}) {
    teach({Policy::kLargest});
    setup.learner = horn_learner({variant});
    setup.remembers = variant != HornVariant::kTextbook;
    setup.max_questions.reset();
    const Result whole = Session(setup).run();
    setup.max_questions = whole.queries.asked() / 7;
    const std::string name = setup.remembers ? "default" : "textbook";
    Result piece = run_with_store(name);
    ASSERT_EQ(piece.queries.asked(), setup.max_questions);
    for (int i = 0; i < 20 && piece.status == Status::kStopped; ++i) piece = run_with_store(name);
    EXPECT_EQ(rules_of(piece), canonical_basis(target));
    EXPECT_EQ(piece.queries.total, whole.queries.asked());
    EXPECT_EQ(run_with_store(name).queries.asked(), 0);
  }
}

TEST_F(SessionTest, QuestionsOnConstraintsAreCountedAsEquivalenceAndReplayed) {
  const Conjunction never{{{0, ValueSet::of({0})}, {1, ValueSet::of({0})}}};
  setup.membership = setup.equivalence = constraints_oracle(setup.schema, {{never}});
  std::vector<Judgement> heard;
  script([&](Context& context) {
    for (const Constraints& guess : {Constraints{}, Constraints{{never}}}) {
      heard.push_back(context.constraint_equivalence->check_constraints(guess, {}));
    }
    EXPECT_EQ(context.examples.back(), heard.front().counterexample);
  });
  EXPECT_EQ(run_with_store().queries.equivalence, 2);
  EXPECT_EQ(run_with_store().queries.asked(), 0);
  ASSERT_EQ(heard.size(), 4);
  EXPECT_EQ(heard[1].verdict, Verdict::kHolds);
  EXPECT_EQ(heard[0], heard[2]);
  EXPECT_EQ(heard[1], heard[3]);
}

TEST_F(SessionTest, ATheoryThatHeldAnswersQuestionsOnConstraints) {
  teach({Policy::kLargest});
  run_with_store();
  script([](Context& context) {
    EXPECT_EQ(context.constraint_equivalence->check_constraints({}, {}).verdict, Verdict::kRefuted);
    EXPECT_EQ(
        context.constraint_equivalence->check_constraints(context.certain_constraints, {}).verdict,
        Verdict::kHolds);
  });
  EXPECT_EQ(run_with_store().queries.asked(), 0);
}

TEST_F(SessionTest, ACounterexampleThatRefutesNoConstraintIsRejected) {
  struct Liar final : ConstraintOracle {
    Judgement check_constraints(const Constraints&, const Request&) override {
      return {Verdict::kRefuted,
              Example{Instance(AttributeSet(kSessionAttributes)), Label::kPositive}};
    }
  };
  setup.equivalence = Oracle{.name = "liar", .constraint_equivalence = std::make_shared<Liar>()};
  script([](Context& context) {
    EXPECT_EQ(context.equivalence, nullptr);
    context.constraint_equivalence->check_constraints({}, {});
  });
  EXPECT_THAT([&] { Session(setup).run(); },
              ThrowsMessage<OracleError>(AllOf(HasSubstr("liar"), HasSubstr("same label"))));
}

TEST_F(SessionTest, AnotherLearnerNeedsNoQuestionOnceATheoryHolds) {
  teach({Policy::kLargest});
  run_with_store();
  setup.learner = horn_learner({HornVariant::kTextbook});
  const Result result = run_with_store();
  EXPECT_EQ(result.status, Status::kExact);
  EXPECT_EQ(rules_of(result), canonical_basis(target));
  EXPECT_EQ(result.queries.asked(), 0);
}

TEST_F(SessionTest, AnotherLearnerStartsWithTheUnusedAnswers) {
  oracle->label = [](auto&, auto&) { return Label::kPositive; };
  script([&](Context& context) { context.membership->classify({instances.data(), 3}, {}); });
  run_with_store();
  std::size_t known = 0;
  script([&](Context& context) {
    known = context.examples.size();
    context.membership->classify({instances.data() + 2, 2}, {});
  });
  EXPECT_EQ(run_with_store().queries.membership, 1);
  EXPECT_EQ(known, 3);
}

TEST_F(SessionTest, AQuestionKeepsItsRequestIdOverACrash) {
  std::vector<std::string> ids;
  oracle->label = [&](auto&, const Request& request) {
    ids.push_back(request.id);
    if (ids.size() == 2) throw OracleError("gone");
    return Label::kNegative;
  };
  script([&](Context& context) { context.membership->classify({instances.data(), 3}, {}); });
  EXPECT_THROW(run_with_store(), OracleError);
  EXPECT_EQ(run_with_store().queries.total, 3);
  ASSERT_EQ(ids.size(), 4);
  EXPECT_EQ(ids[1], ids[2]);
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 3);
}

TEST_F(SessionTest, AnswersInFlightAreKeptWhenOneCallFails) {
  setup.jobs = setup.membership->description.concurrency = 4;
  std::barrier all_in_flight(4);
  oracle->label = [&](const Instance& instance, auto&) {
    all_in_flight.arrive_and_wait();
    if (instance == instances[1]) throw OracleError("gone");
    return Label::kPositive;
  };
  script([&](Context& context) { context.membership->classify({instances.data(), 4}, {}); });
  EXPECT_THROW(run_with_store(), OracleError);
  EXPECT_EQ(read_answer_store(folder / "answers").answers.size(), 3);
}

TEST_F(SessionTest, TheBudgetCountsQuestionsInFlight) {
  setup.jobs = setup.membership->description.concurrency = 4;
  setup.max_questions = 6;
  std::atomic<int> asked = 0;
  oracle->label = [&](auto&, auto&) { return label_of(++asked > 0); };
  script([&](Context& context) { context.membership->classify(instances, {}); });
  const Result result = Session(setup).run();
  EXPECT_EQ(result.status, Status::kStopped);
  EXPECT_EQ(result.queries.membership, 6);
  EXPECT_EQ(asked, 6);
}

TEST_F(SessionTest, TheTimeBudgetCancelsAQuestionThatHangs) {
  setup.max_seconds = 0.01;
  oracle->label = [](auto&, const Request& request) -> Label {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, request.cancellation, [] { return false; });
    throw Interrupted("cancelled");
  };
  script([&](Context& context) { context.membership->classify(instances, {}); });
  EXPECT_THAT(Session(setup).run().notes.front(), HasSubstr("time budget"));
}

TEST_F(SessionTest, ACorrectionCostsNoOtherAnswer) {
  Session* session = nullptr;
  oracle->label = [&](const Instance& instance, auto&) {
    if (instance == instances[3]) session->revise({2, Label::kPositive});
    return Label::kNegative;
  };
  std::vector<Label> seen;
  script([&](Context& context) {
    seen.clear();
    for (std::size_t i = 0; i < 5; ++i) seen.push_back(context.ask(instances[i]));
  });
  Session running(setup);
  session = &running;
  EXPECT_EQ(running.run().queries.membership, 5);
  EXPECT_EQ(std::ranges::count(seen, Label::kPositive), 1);
  EXPECT_EQ(seen[1], Label::kPositive);
}

TEST_F(SessionTest, CannotTellIsNeverAskedAgainAndIsReported) {
  setup.repeat_confidence = 0.99;
  oracle->label = [](auto&, auto&) { return Label::kUnknown; };
  script([&](Context& context) {
    for (int time = 0; time < 2; ++time) EXPECT_EQ(context.ask(instances[5]), Label::kUnknown);
    context.recheck({&context.examples.front(), 1}, {});
  });
  const Result result = Session(setup).run();
  EXPECT_EQ(result.queries.membership, 1);
  EXPECT_EQ(result.unanswered, std::vector{instances[5]});
}

TEST_F(SessionTest, AClashIsAskedAgainAndAWrongAnswerOutvoted) {
  oracle->label = [](auto&, const Request& request) { return label_of(request.repetition > 0); };
  Label last = Label::kUnknown;
  script([&](Context& context) {
    last = context.ask(instances[0]);
    if (last == Label::kNegative) context.recheck({&context.examples.front(), 1}, {});
  });
  const Result result = Session(setup).run();
  EXPECT_EQ(last, Label::kPositive);
  EXPECT_EQ(result.queries.repeated + 1, result.queries.membership);
  EXPECT_EQ(result.guarantee.kind, GuaranteeKind::kNone);
  EXPECT_EQ(result.status, Status::kApproximate);
}

TEST_F(SessionTest, RepeatsReachTheirConfidenceWithoutKnowingTheNoise) {
  setup.repeat_confidence = 0.9;
  int wrong_runs = 0;
  script([&](Context& context) {
    const auto is_wrong = [&](const Instance& x) { return context.ask(x) != classify(target, x); };
    wrong_runs += std::any_of(instances.begin(), instances.begin() + 20, is_wrong) ? 1 : 0;
  });
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    teach({.seed = seed, .noise = 0.2});
    EXPECT_EQ(Session(setup).run().guarantee.kind, GuaranteeKind::kTested);
  }
  EXPECT_LE(wrong_runs, 5);
}

TEST_F(SessionTest, ACounterexampleThatIsNoneIsRefusedAndNotStored) {
  oracle->judgement = [&] {
    return Judgement{Verdict::kRefuted, Example{instances[1], Label::kPositive}};
  };
  script([](Context& context) { context.equivalence->check(HornTheory{}, {}, {}); });
  EXPECT_THAT([&] { run_with_store(); },
              ThrowsMessage<OracleError>(AllOf(HasSubstr("scripted"), HasSubstr("{x7}"))));
  EXPECT_TRUE(read_answer_store(folder / "answers").answers.empty());
}

TEST_F(SessionTest, ARunThatGoesInCirclesEnds) {
  oracle->judgement = [&] {
    return Judgement{Verdict::kRefuted, Example{instances[1], Label::kNegative}};
  };
  script([](Context& context) {
    while (context.equivalence->check(HornTheory{}, {}, {}).verdict == Verdict::kRefuted) {
    }
  });
  EXPECT_THAT([&] { Session(setup).run(); }, ThrowsMessage<OracleError>(HasSubstr("no progress")));
}

TEST_F(SessionTest, AServiceThatIsAbsentIsTriedJustOnce) {
  int tries = 0;
  oracle->judgement = [&]() -> Judgement {
    ++tries;
    throw Unsupported(QuestionKind::kEquivalence, "absent");
  };
  script([](Context& context) {
    if (context.equivalence != nullptr) context.equivalence->check(HornTheory{}, {}, {});
  });
  EXPECT_EQ(run_with_store().queries.equivalence, 0);
  EXPECT_EQ(run_with_store().status, Status::kExact);
  EXPECT_EQ(tries, 1);
}

}  // namespace
}  // namespace querist::testing
