// A real server and a real client, over loopback TCP.

#include <gmock/gmock.h>

#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#include "querist/oracles/grpc/client.h"
#include "querist/oracles/grpc/connection.h"
#include "querist/oracles/grpc/runtime.h"
#include "querist/oracles/grpc/server.h"

namespace querist {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Says yes where A is true, and notes what it is asked. Its answers can be held back.
class GatedOracle : public MembershipOracle, public EquivalenceOracle, public ImplicationOracle {
 public:
  struct Record {
    int started = 0;
    int cancelled = 0;
    int finished = 0;
    int most_at_once = 0;
    std::uint32_t repetition = 0;
    Hypothesis hypothesis;
    std::vector<Instance> excused;
    bool excuses_all = false;
    bool is_open = true;
    // Not an exception_ptr, whose count of owners ThreadSanitizer cannot see.
    std::function<void()> fail;
  };
  static Judgement judgement() {
    return {Verdict::kRefuted, Example{{1, kUnknownValue}, Label::kPositive, "row 7", "seen"},
            Guarantee{.kind = GuaranteeKind::kTested}};
  }

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    pass_gate(request);
    std::vector<Classification> answers;
    for (const Instance& x : instances) {
      answers.push_back({label_of(x[0] == 1), x[0] == 1 ? "" : "no A \xFF"});
    }
    return answers;
  }
  Judgement check(const Hypothesis& hypothesis, const Excusal& excused,
                  const Request& request) override {
    change([&](Record& r) {
      r.hypothesis = hypothesis;
      r.excused.assign(excused.instances.begin(), excused.instances.end());
      r.excuses_all = excused.all;
    });
    pass_gate(request);
    return judgement();
  }
  Judgement confirm(const Rule& rule, const Request& request) override {
    return check(HornTheory{rule}, {}, request);
  }

  void change(const std::function<void(Record&)>& edit) {
    const std::scoped_lock lock(mutex_);
    edit(record_);
    changed_.notify_all();
  }
  void set_open(bool is_open) {
    change([is_open](Record& r) { r.is_open = is_open; });
  }
  /// The record, once `count` in it has reached `least`.
  Record once(int Record::* count = &Record::started, int least = 0) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return record_.*count >= least; });
    return record_;
  }

 private:
  void pass_gate(const Request& request) {
    std::unique_lock lock(mutex_);
    record_.repetition = request.repetition;
    record_.most_at_once = std::max(record_.most_at_once, ++record_.started - record_.finished);
    changed_.notify_all();
    const bool has_passed =
        changed_.wait(lock, request.cancellation, [&] { return record_.is_open; });
    ++record_.finished;
    record_.cancelled += has_passed ? 0 : 1;
    changed_.notify_all();
    if (!has_passed) throw Interrupted("cancelled");
    if (record_.fail) record_.fail();
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  Record record_;
};

using Record = GatedOracle::Record;

class Wire : public testing::Test {
 protected:
  Wire() { start_grpc_runtime(); }

  Oracle connect(ClientOptions options = {}, const Security& security = {}) {
    if (!server) server.emplace(served, Address::parse_for_listening("0"), security);
    return connect_oracle(server->address(), std::move(options));
  }
  void restart() {
    const Address address = server->address();
    server.reset();
    server.emplace(served, address);
  }
  static Classification ask(const Oracle& oracle, const Request& request = {},
                            const Instance& instance = {1, 0}) {
    return oracle.membership->classify({&instance, 1}, request).at(0);
  }
  static std::future<Classification> ask_later(const Oracle& oracle, const Request& request) {
    return std::async(std::launch::async, [&oracle, request] { return ask(oracle, request); });
  }

  std::shared_ptr<GatedOracle> gated = std::make_shared<GatedOracle>();
  Oracle served{.description = {.schema = boolean_schema({"A", "B"}), .oracle_id = "first"},
                .membership = gated,
                .equivalence = gated,
                .implication = gated};
  std::optional<OracleServer> server;
  const Rule a_implies_b{AttributeSet(2, {0}), AttributeSet(2, {1})};
};

TEST_F(Wire, CarriesTheDescriptionAndAPoolOfSeveralPages) {
  served.equivalence = nullptr;
  Description& sent = served.description;
  sent.concept_name = "a dolphin";
  sent.is_fast = sent.is_reliable = sent.honours_excusals = true;
  sent.concurrency = 3;
  sent.background = {a_implies_b};
  for (int row = 0; row < 30; ++row) {
    sent.pool.push_back(
        {{row % 2, 1}, Label::kUnknown, std::string(100'000, 'a') + char('A' + row)});
  }
  const Oracle oracle = connect();
  const Description& got = oracle.description;
  EXPECT_EQ(got.schema, sent.schema);
  EXPECT_EQ(got.concept_name, "a dolphin");
  EXPECT_TRUE(got.is_fast && got.is_reliable && got.honours_excusals);
  EXPECT_FALSE(got.is_person || got.knows_envelope);
  EXPECT_EQ(got.concurrency, 3U);
  EXPECT_EQ(got.background, sent.background);
  EXPECT_TRUE(got.pool == sent.pool);
  EXPECT_TRUE(oracle.membership && !oracle.equivalence && oracle.implication);
  EXPECT_EQ(gated->once().started, 0);
}

TEST_F(Wire, CarriesEachKindOfQuestionAndAnswer) {
  const Oracle oracle = connect();
  EXPECT_EQ(ask(oracle, {.repetition = 4}, {0, 1}),
            (Classification{Label::kNegative, "no A \uFFFD"}));
  EXPECT_EQ(gated->once().repetition, 4U);
  EXPECT_EQ(oracle.implication->confirm(a_implies_b, {}), GatedOracle::judgement());
  EXPECT_EQ(gated->once().hypothesis, Hypothesis(HornTheory{a_implies_b}));
}

TEST_F(Wire, ShowsTheOracleTheSameHypothesesWithAndWithoutTheStream) {
  const Rule never_b = Rule::forbidding(AttributeSet(2, {1}));
  const std::vector<Hypothesis> hypotheses = {HornTheory{a_implies_b},
                                              HornTheory{never_b, a_implies_b},
                                              Conjunction::nothing(), HornTheory{}};
  for (const bool streams : {true, false}) {
    const Oracle oracle = connect({.streams = streams});
    std::vector<Instance> excused;
    for (const Hypothesis& hypothesis : hypotheses) {
      excused.push_back({std::ssize(excused) % 2, 0});
      const bool all = excused.size() == 2;
      EXPECT_EQ(oracle.equivalence->check(hypothesis, {excused, all}, {}),
                GatedOracle::judgement());
      const Record seen = gated->once();
      EXPECT_EQ(seen.hypothesis, hypothesis);
      EXPECT_EQ(seen.excused, excused);
      EXPECT_EQ(seen.excuses_all, all);
    }
  }
}

TEST_F(Wire, RefusesARequestThatDoesNotFit) {
  EXPECT_THAT([&] { ask(connect(), {}, {0, 2}); },
              ThrowsMessage<RequestRefused>(HasSubstr("2 of \"B\" is outside")));
  EXPECT_EQ(gated->once().started, 0);
}

TEST_F(Wire, PassesOnWhatTheOracleThrows) {
  const Oracle remote = connect();
  const Oracle child = connect({.revive_child = [] {}});
  const auto fail_with = [&](const auto& error) {
    gated->change([&](Record& r) { r.fail = [error] { throw error; }; });
  };
  fail_with(Interrupted("the user quit"));
  EXPECT_THAT([&] { ask(remote); }, ThrowsMessage<Interrupted>("the user quit"));
  fail_with(OracleError("begin" + std::string(100'000, 'x') + "end"));
  EXPECT_THAT([&] { ask(remote); },
              ThrowsMessage<OracleError>(AllOf(HasSubstr(remote.name), HasSubstr("{A}"),
                                               HasSubstr("begin"), testing::EndsWith("end"))));
  fail_with(InputError("line 3 is no counterexample"));
  EXPECT_THAT([&] { child.equivalence->check(HornTheory{}, {}, {}); },
              ThrowsMessage<InputError>("line 3 is no counterexample"));
}

TEST_F(Wire, WorkOutlivesADroppedCallAndItsRetryJoinsIt) {
  served.description.concurrency = 2;
  const Oracle oracle = connect();
  gated->set_open(false);
  {
    const Connection connection(server->address(), {});
    v1::MembershipOracle::Stub stub(connection.channel());
    v1::ClassifyRequest question;
    question.set_request_id("slow");
    question.add_instances()->add_values(1);
    question.mutable_instances(0)->add_values(0);
    v1::ClassifyResponse reply;
    std::stop_source drop;
    const std::jthread dropper([&] {
      gated->once(&Record::started, 1);
      drop.request_stop();
    });
    EXPECT_FALSE(connection
                     .call(stub, &v1::MembershipOracle::Stub::Classify, question, reply,
                           Connection::Deadline::max(), drop.get_token())
                     .ok());
  }
  auto retry = ask_later(oracle, {.id = "slow"});
  EXPECT_EQ(retry.wait_for(std::chrono::milliseconds(30)), std::future_status::timeout);
  gated->set_open(true);
  EXPECT_EQ(retry.get().label, Label::kPositive);
  EXPECT_EQ(ask(oracle, {.id = "slow"}).label, Label::kPositive);
  EXPECT_EQ(gated->once().started, 1);
  EXPECT_EQ(gated->once().cancelled, 0);
}

TEST_F(Wire, GivesTheOracleAsManyCallsAtOnceAsItTakes) {
  served.description.concurrency = 3;
  const Oracle oracle = connect();
  gated->set_open(false);
  std::vector<std::future<Classification>> answers;
  for (int i = 0; i < 8; ++i) answers.push_back(ask_later(oracle, {.id = std::to_string(i)}));
  gated->once(&Record::started, 3);
  EXPECT_EQ(answers[0].wait_for(std::chrono::milliseconds(30)), std::future_status::timeout);
  gated->set_open(true);
  for (auto& answer : answers) EXPECT_EQ(answer.get().label, Label::kPositive);
  EXPECT_EQ(gated->once().most_at_once, 3);
}

TEST_F(Wire, TakesChecksFromSeveralThreads) {
  const Oracle oracle = connect();
  std::vector<std::jthread> threads;
  for (std::size_t size = 0; size < 4; ++size) {
    threads.emplace_back([&, size] {
      for (int i = 0; i < 10; ++i) oracle.equivalence->check(HornTheory(size, a_implies_b), {}, {});
    });
  }
  threads.clear();
  EXPECT_EQ(gated->once().finished, 40);
}

TEST_F(Wire, ACancellationReachesTheOracleAndTheQuestionCanBeAskedAgain) {
  const Oracle oracle = connect();
  int cancelled = 0;
  for (const auto& put : std::vector<std::function<void(const Request&)>>{
           [&](const Request& request) { ask(oracle, request); },
           [&](const Request& request) { oracle.equivalence->check(HornTheory{}, {}, request); }}) {
    gated->set_open(false);
    std::stop_source stop;
    auto answer = std::async(std::launch::async, put, Request{"id", stop.get_token()});
    gated->once(&Record::started, (2 * cancelled) + 1);
    stop.request_stop();
    EXPECT_THROW(answer.get(), Interrupted);
    gated->once(&Record::cancelled, ++cancelled);
    gated->set_open(true);
    EXPECT_NO_THROW(put({.id = "id"}));
  }
}

TEST_F(Wire, ADeadlineEndsAPlainCallAndAStreamedOne) {
  const Oracle oracle = connect({.timeout = 0.1});
  gated->set_open(false);
  EXPECT_THAT([&] { ask(oracle); }, ThrowsMessage<OracleError>(HasSubstr("--timeout")));
  EXPECT_THAT([&] { oracle.equivalence->check(HornTheory{}, {}, {}); },
              ThrowsMessage<OracleError>(HasSubstr("--timeout")));
}

TEST_F(Wire, PicksUpAnOracleThatRestartsDuringAQuestion) {
  const Oracle oracle = connect();
  oracle.equivalence->check(HornTheory{a_implies_b}, {}, {});
  gated->set_open(false);
  std::atomic<std::uint64_t> retries = 0;
  const Hypothesis grown = HornTheory(2, a_implies_b);
  auto answer = std::async(std::launch::async, [&] {
    return oracle.equivalence->check(grown, {}, {.id = "id", .retries = &retries});
  });
  gated->once(&Record::started, 2);
  restart();
  gated->set_open(true);
  EXPECT_EQ(answer.get(), GatedOracle::judgement());
  EXPECT_EQ(gated->once().hypothesis, grown);
  EXPECT_EQ(retries, 1U);
}

TEST_F(Wire, RefusesAnotherOracleAtTheSameAddress) {
  const Oracle oracle = connect();
  served.description.oracle_id = "second";
  restart();
  for (int i = 0; i < 2; ++i) {
    EXPECT_THAT([&] { ask(oracle); }, ThrowsMessage<OracleError>(HasSubstr("another oracle")));
  }
  EXPECT_EQ(gated->once().started, 0);
}

TEST_F(Wire, GivesUpOnAnOracleThatStaysAway) {
  const Oracle oracle = connect({.retry_for = 0.01});
  server.reset();
  EXPECT_THAT([&] { ask(oracle); }, ThrowsMessage<OracleError>(HasSubstr("did not come back")));
}

TEST_F(Wire, DemandsTheWholeToken) {
  EXPECT_EQ(ask(connect({.security = {.token = "sesame"}}, {.token = "sesame"})).label,
            Label::kPositive);
  for (const char* token : {"", "sesam", "sesameBearer sesame"}) {
    EXPECT_THAT([&] { connect({.security = {.token = token}}); },
                ThrowsMessage<OracleError>(HasSubstr("--token-file")));
  }
}

TEST_F(Wire, RefusesAPortInUse) {
  connect();
  EXPECT_THAT([&] { OracleServer(served, server->address()); },
              ThrowsMessage<Error>(HasSubstr("in use")));
}

}  // namespace
}  // namespace querist
