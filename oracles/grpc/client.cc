#include "querist/oracles/grpc/client.h"

#include <fmt/core.h>

#include <mutex>

#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/form.h"
#include "querist/logic/notation.h"
#include "querist/oracles/grpc/check_stream.h"
#include "querist/oracles/grpc/connection.h"
#include "querist/oracles/grpc/dialogue_client.h"
#include "querist/oracles/grpc/replies.h"

namespace querist {
namespace {

std::string question_about(QuestionKind kind, std::string topic) {
  constexpr std::size_t kLongestTopic = 400;
  if (topic.size() > kLongestTopic) topic = wire::as_utf8(topic.substr(0, kLongestTopic)) + "...";
  return fmt::format("the {} question about {}", name_of(kind), topic);
}

class RemoteOracle final : public MembershipOracle,
                           public EquivalenceOracle,
                           public ImplicationOracle,
                           public ConstraintOracle,
                           public CombinationOracle {
 public:
  explicit RemoteOracle(std::shared_ptr<const Connection> connection)
      : connection_(std::move(connection)),
        membership_(connection_->channel()),
        equivalence_(connection_->channel()),
        implication_(connection_->channel()),
        constraints_(connection_->channel()),
        combinations_(connection_->channel()),
        can_stream_(connection_->options().streams &&
                    wire::has_capability(connection_->described(), v1::CAPABILITY_CHECK_STREAM)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    auto question = envelope<v1::ClassifyRequest>(request);
    for (const Instance& instance : instances) wire::write(instance, *question.add_instances());
    v1::ClassifyResponse reply;
    return ask(
        QuestionKind::kMembership, request, [&] { return topic_of(instances); },
        [&](Connection::Deadline deadline) {
          return connection_->call(membership_, &v1::MembershipOracle::Stub::Classify, question,
                                   reply, deadline, request.cancellation);
        },
        [&] { return wire::read_reply(reply, instances.size()); });
  }

  Judgement check(const Hypothesis& hypothesis, const Excusal& excused,
                  const Request& request) override {
    v1::CheckResponse reply;
    return ask(
        QuestionKind::kEquivalence, request, [&] { return topic_of(hypothesis); },
        [&](Connection::Deadline deadline) {
          return try_check(hypothesis, excused, request, reply, deadline);
        },
        [&] { return wire::read_reply(reply, schema()); });
  }

  Judgement check_constraints(const Constraints& hypothesis, const Request& request) override {
    auto question = envelope<v1::CheckConstraintsRequest>(request);
    const bool is_understood =
        !has_relations(hypothesis) ||
        wire::has_capability(connection_->described(), v1::CAPABILITY_RELATIONS);
    wire::write(is_understood ? hypothesis
                              : without_relations(hypothesis, schema(),
                                                  "the oracle does not list CAPABILITY_RELATIONS"),
                schema(), *question.mutable_forbidden());
    v1::CheckConstraintsResponse reply;
    return ask(
        QuestionKind::kEquivalence, request,
        [&] { return "a hypothesis of " + counted(hypothesis.forbidden.size(), "constraint"); },
        [&](Connection::Deadline deadline) {
          return connection_->call(constraints_, &v1::ConstraintOracle::Stub::CheckConstraints,
                                   question, reply, deadline, request.cancellation);
        },
        [&] { return wire::read_reply(reply, schema()); });
  }

  Judgement confirm(const Rule& rule, const Request& request) override {
    auto question = envelope<v1::ConfirmRequest>(request);
    wire::write(rule, *question.mutable_rule());
    v1::ConfirmResponse reply;
    return ask(
        QuestionKind::kImplication, request, [&] { return topic_of(rule); },
        [&](Connection::Deadline deadline) {
          return connection_->call(implication_, &v1::ImplicationOracle::Stub::Confirm, question,
                                   reply, deadline, request.cancellation);
        },
        [&] { return wire::read_reply(reply, schema()); });
  }

  Label can_occur(const Conjunction& combination, const Request& request) override {
    auto question = envelope<v1::CanOccurRequest>(request);
    wire::write(combination, schema(), *question.mutable_combination());
    question.set_put_as(static_cast<v1::PutAs>(request.put_as));
    v1::CanOccurResponse reply;
    return ask(
        QuestionKind::kCombination, request, [&] { return to_text(combination, schema()); },
        [&](Connection::Deadline deadline) {
          return connection_->call(combinations_, &v1::CombinationOracle::Stub::CanOccur, question,
                                   reply, deadline, request.cancellation);
        },
        [&] { return wire::read(reply.label()); });
  }

 private:
  [[nodiscard]] const Schema& schema() const { return connection_->description().schema; }

  template <typename Question>
  [[nodiscard]] Question envelope(const Request& request) const {
    Question question;
    question.set_request_id(request.id);
    question.set_repetition(request.repetition);
    question.set_fingerprint(connection_->described().fingerprint());
    return question;
  }

  template <typename Topic, typename Read>
  std::invoke_result_t<Read> ask(QuestionKind kind, const Request& request, const Topic& topic,
                                 const Connection::Attempt& attempt, const Read& read) const {
    const auto subject = [&] { return question_about(kind, topic()); };
    connection_->ask(kind, subject, request, attempt);
    try {
      return read();
    } catch (const wire::Malformed& error) {
      connection_->reject(subject(), error.what());
    }
  }

  /// Over the stream where there is one and no other thread has it, and otherwise by a plain call.
  grpc::Status try_check(const Hypothesis& hypothesis, const Excusal& excused,
                         const Request& request, v1::CheckResponse& reply,
                         Connection::Deadline deadline) {
    auto question = envelope<v1::CheckRequest>(request);
    question.set_excuse_all(excused.all);
    const auto* theory = std::get_if<HornTheory>(&hypothesis);
    if (const std::unique_lock lock(stream_mutex_, std::try_to_lock);
        lock && can_stream_ && theory != nullptr) {
      if (!stream_) stream_.emplace(*connection_, equivalence_);
      grpc::Status status =
          stream_->check(question, *theory, excused.instances, reply, deadline, request);
      if (!status.ok() || request.cancellation.stop_requested()) stream_.reset();
      if (status.error_code() != grpc::UNIMPLEMENTED) return status;
      can_stream_ = false;
    }
    wire::write(hypothesis, schema(), *question.mutable_hypothesis());
    for (const Instance& instance : excused.instances) {
      wire::write(instance, *question.add_excused());
    }
    return connection_->call(equivalence_, &v1::EquivalenceOracle::Stub::Check, question, reply,
                             deadline, request.cancellation);
  }

  // check-oracle sends questions that don't fit the features, and those have no notation.
  [[nodiscard]] std::string topic_of(std::span<const Instance> instances) const {
    if (instances.empty() || instance_problem(instances[0], schema())) {
      return counted(instances.size(), "instance");
    }
    const std::string first = to_text(instances[0], schema());
    return instances.size() == 1 ? first
                                 : fmt::format("{} instances, first {}", instances.size(), first);
  }
  [[nodiscard]] std::string topic_of(const Rule& rule) const {
    return rule.premise.universe() == schema().size() ? to_text(rule, schema()) : "a rule";
  }
  [[nodiscard]] std::string topic_of(const Hypothesis& hypothesis) const {
    return form_of(hypothesis) == Form::kRules
               ? "a hypothesis of " + counted(size_of(hypothesis), "rule")
               : brief_text(hypothesis, schema());
  }

  std::shared_ptr<const Connection> connection_;
  v1::MembershipOracle::Stub membership_;
  v1::EquivalenceOracle::Stub equivalence_;
  v1::ImplicationOracle::Stub implication_;
  v1::ConstraintOracle::Stub constraints_;
  v1::CombinationOracle::Stub combinations_;
  std::mutex stream_mutex_;  // Guards the two below.
  bool can_stream_;
  std::optional<CheckStream> stream_;
};

}  // namespace

Oracle oracle_over(const std::shared_ptr<const Connection>& connection) {
  Oracle oracle{.name = connection->options().name, .description = connection->description()};
  oracle.description.pool = connection->fetch_pool();
  const auto may_have = [&described = connection->described()](v1::Capability service) {
    return wire::has_capability(described, service) || !wire::lists_questions(described);
  };
  const auto remote = std::make_shared<RemoteOracle>(connection);
  if (may_have(v1::CAPABILITY_MEMBERSHIP)) oracle.membership = remote;
  if (may_have(v1::CAPABILITY_EQUIVALENCE)) oracle.equivalence = remote;
  if (may_have(v1::CAPABILITY_IMPLICATION)) oracle.implication = remote;
  if (wire::has_capability(connection->described(), v1::CAPABILITY_CONSTRAINTS)) {
    oracle.constraint_equivalence = remote;
  }
  if (wire::has_capability(connection->described(), v1::CAPABILITY_COMBINATIONS)) {
    oracle.combination = remote;
  }
  if (wire::has_capability(connection->described(), v1::CAPABILITY_DIALOGUE)) {
    oracle.dialogue = dialogue_client(connection);
  }
  return oracle;
}

Oracle connect_oracle(const Address& address, ClientOptions options) {
  const auto connection = std::make_shared<Connection>(address, std::move(options));
  Oracle oracle = oracle_over(connection);
  if (wire::has_capability(connection->described(), v1::CAPABILITY_ATTRIBUTES)) {
    oracle.over_attributes = [address, same = connection->options()] {
      return oracle_over(std::make_shared<Connection>(address, same, true));
    };
  }
  return oracle;
}

}  // namespace querist
