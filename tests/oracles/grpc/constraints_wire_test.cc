// Constraints, timeouts and long errors between a real server and a real client.

#include <gmock/gmock.h>

#include "querist/oracles/grpc/client.h"
#include "querist/oracles/grpc/conformance.h"
#include "querist/oracles/grpc/failure_status.h"
#include "querist/oracles/grpc/runtime.h"
#include "querist/oracles/grpc/server.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/proto/messages.h"

namespace querist::constraints_wire_test {
namespace {

using ::testing::HasSubstr;

const Schema kSchema{Feature::boolean("a"), Feature::nominal("n", {"x", "y", "z"}),
                     Feature::integer("i", 0, 1'000'000)};
const Conjunction kGapped{{{0, ValueSet::of({1})},
                           {1, ValueSet::of({0, 2})},
                           {2, ValueSet::between(0, 9) | ValueSet::between(20, 1'000'000)}}};

struct YesMan final : ConstraintOracle, MembershipOracle {
  Judgement check_constraints(const Constraints& /*hypothesis*/,
                              const Request& /*request*/) override {
    return {Verdict::kRefuted, Example{{0, 0, 0}, Label::kPositive}};
  }
  std::vector<Classification> classify(std::span<const Instance> /*instances*/,
                                       const Request& /*request*/) override {
    return {{Label::kNegative, "slow", true}, {Label::kNegative, "gave no answer in 1 s"}};
  }
};

std::vector<std::string> failed_clauses(const Oracle& oracle) {
  const OracleServer server(oracle);
  std::vector<std::string> failed;
  for (const ConformanceCheck& check : check_conformance(server.address(), {})) {
    if (check.outcome >= ConformanceCheck::Conformity::kWarning) failed.push_back(check.clause);
  }
  return failed;
}

TEST(ConstraintsOnTheWire, AGapInAWideRangeIsNotSpeltOut) {
  v1::CheckConstraintsRequest request;
  wire::write(Constraints{{kGapped}}, kSchema, *request.mutable_forbidden());
  EXPECT_LT(request.ByteSizeLong(), 100);
  EXPECT_EQ(wire::read(request.forbidden(), kSchema), Constraints{{kGapped}});
}

TEST(RelationsOnTheWire, ComeBackTheSameWithTheirFeatures) {
  Schema schema = kSchema;
  schema.push_back(Feature::integer("j", -5, 5, {"auto"}));
  schema.push_back(Feature::nominal("m", {"z", "w"}));
  v1::DescribeResponse described;
  wire::write(schema, *described.mutable_features());
  EXPECT_EQ(wire::read(described.features()), schema);
  const Expression i = Expression::of(2, schema);
  const Expression j = Expression::of(3, schema);
  Constraints all{{breach_of(Relation::between(1, Sign::kUnequal, 4, schema).value()),
                   breach_of({i - j, Sign::kPowerOfTwo}), breach_of({j, Sign::kNoPowerOfTwo})}};
  for (const Sign sign :
       {Sign::kAtMost, Sign::kAbove, Sign::kAtLeast, Sign::kBelow, Sign::kEqual}) {
    all.forbidden.push_back(breach_of({i * j, sign, i % (j + Expression(-3))}, kGapped));
  }
  v1::CheckConstraintsRequest request;
  wire::write(all, schema, *request.mutable_forbidden());
  EXPECT_EQ(wire::read(request.forbidden(), schema), all);
}

TEST(RelationsOnTheWire, AreRefusedWhereTheStepsMakeNone) {
  v1::Conjunction message;
  v1::Relation& relation = *message.add_conditions()->mutable_relation();
  relation.set_sign(v1::SIGN_AT_MOST);
  const auto is_refused = [&](const std::string& cause) {
    EXPECT_THAT([&] { wire::read(message, kSchema); },
                ::testing::ThrowsMessage<wire::Malformed>(HasSubstr(cause)));
  };
  relation.add_steps()->set_feature(1);
  is_refused("two sides");
  relation.add_steps()->set_constant(3);
  is_refused("not whole numbers");
  relation.mutable_steps(1)->set_operator_(v1::OPERATOR_ADD);
  is_refused("lacks an operand");
  relation.mutable_steps(0)->set_feature(3);
  is_refused("does not exist");
}

TEST(ConstraintsOnTheWire, AreCheckedJustWhereTheOracleOffersIt) {
  start_grpc_runtime();
  Oracle local = constraints_oracle(kSchema, {{kGapped}}, {.gives_reasons = true});
  {
    // An oracle of its own, since the server's threads use it.
    const OracleServer server(constraints_oracle(kSchema, {{kGapped}}, {.gives_reasons = true}));
    const auto remote = connect_oracle(server.address()).constraint_equivalence;
    EXPECT_EQ(remote->check_constraints({{kGapped}}, {}).verdict, Verdict::kHolds);
    const Judgement refutation = remote->check_constraints({}, {});
    EXPECT_EQ(refutation, local.constraint_equivalence->check_constraints({}, {}));
    EXPECT_THAT(refutation.counterexample.value().note, HasSubstr("refused"));
  }
  local.constraint_equivalence = nullptr;
  const OracleServer server(local);
  EXPECT_EQ(connect_oracle(server.address()).constraint_equivalence, nullptr);
}

TEST(ConstraintsOnTheWire, TheConformanceCheckFindsACounterexampleThatIsNone) {
  start_grpc_runtime();
  Oracle oracle = constraints_oracle(kSchema, {{kGapped}});
  EXPECT_THAT(failed_clauses(oracle), ::testing::IsEmpty());
  oracle.constraint_equivalence = std::make_shared<YesMan>();
  EXPECT_THAT(failed_clauses(oracle), ::testing::ElementsAre(HasSubstr("CheckConstraints")));
}

TEST(TimeoutsOnTheWire, AreKnownByTheirFieldAndNotByTheirWords) {
  start_grpc_runtime();
  const auto slow = std::make_shared<YesMan>();
  const OracleServer server({.description = {kSchema}, .membership = slow});
  const std::vector<Instance> two(2, Instance{0, 0, 0});
  EXPECT_EQ(connect_oracle(server.address()).membership->classify(two, {}),
            slow->classify(two, {}));
}

TEST(FailureStatus, FitsAProxysHeaderBufferInAnyScript) {
  for (const std::string letter : {"a", "%", "\n", "é", "語", "😀", "\xFF"}) {
    std::string message = "start ";
    for (int i = 0; i < 1100; ++i) message += letter;
    const std::string sent = failure_status(grpc::UNKNOWN, message + " end").error_message();
    std::size_t in_header = 0;
    for (const char c : sent) in_header += c >= ' ' && c <= '~' && c != '%' ? 1 : 3;
    EXPECT_LT(in_header, 2500) << letter;
    EXPECT_TRUE(sent.starts_with("start ") && sent.ends_with(" end")) << letter;
    EXPECT_EQ(sent == message + " end", letter == "a");
  }
}

}  // namespace
}  // namespace querist::constraints_wire_test
