#include "querist/oracles/grpc/services.h"

#include <grpcpp/server_context.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

#include "querist/logic/random.h"
#include "querist/oracles/grpc/dialogue_messages.h"
#include "querist/oracles/grpc/failure_status.h"
#include "querist/oracles/grpc/replies.h"
#include "querist/proto/questions.h"
#include "querist/v1/dialogue.grpc.pb.h"
#include "querist/v1/oracle.grpc.pb.h"

namespace querist {
namespace {

/// Takes as long wherever the first difference is, so that timing gives no token away.
bool is_same_secret(std::string_view given, std::string_view secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i) {
    difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

std::uint64_t question_hash(std::span<const Instance> instances) {
  std::uint64_t hash = 0;
  for (const Instance& instance : instances) hash = mix(hash, instance.hash());
  return hash;
}

std::uint64_t question_hash(const wire::EquivalenceQuestion& question) {
  return mix(digest_of(question.hypothesis, &question.edit)[0],
             mix(question.excused.size(), question.excuses_all ? 1 : 2));
}

std::uint64_t question_hash(const Rule& rule) { return digest_of(HornTheory{rule})[1]; }

std::uint64_t question_hash(const Constraints& constraints) { return digest_of(constraints)[0]; }

std::uint64_t question_hash(const Conjunction& combination) { return digest_of(combination)[1]; }

class MeantForAnother : public Error {
 public:
  MeantForAnother()
      : Error("the question is meant for another oracle; serve the same one at every replica") {}
};

/// An oracle over one choice of features.
struct Served {
  explicit Served(Oracle served) : oracle(std::move(served)), described(wire::describe(oracle)) {}

  Oracle oracle;
  v1::DescribeResponse described;
};

/// What all services share: who may ask, and the way from a request to the oracle and back.
class Reception {
 public:
  Reception(Oracle oracle, RequestLedger& ledger, std::string token)
      : declared_(std::move(oracle)), ledger_(ledger), token_(std::move(token)) {}

  [[nodiscard]] const Oracle& declared() const { return declared_.oracle; }
  [[nodiscard]] RequestLedger& ledger() const { return ledger_; }

  [[nodiscard]] grpc::Status admit(const grpc::ServerContext& context) const {
    if (token_.empty()) return grpc::Status::OK;
    const auto header = context.client_metadata().find("authorization");
    if (header == context.client_metadata().end()) {
      return {grpc::UNAUTHENTICATED, "it needs a bearer token"};
    }
    if (is_same_secret({header->second.data(), header->second.size()}, "Bearer " + token_)) {
      return grpc::Status::OK;
    }
    return {grpc::UNAUTHENTICATED, "the bearer token is wrong"};
  }

  /// Runs `handler` for a caller who is admitted, on the oracle that the caller means, and turns
  /// what it throws into a status.
  [[nodiscard]] grpc::Status handle(const grpc::ServerContext& context,
                                    const std::function<void(const Served&)>& handler) const {
    try {
      grpc::Status status = admit(context);
      if (status.ok()) handler(served_to(context));
      return status;
    } catch (const wire::Malformed& error) {
      return failure_status(grpc::INVALID_ARGUMENT, error.what());
    } catch (const MeantForAnother& error) {
      return failure_status(grpc::NOT_FOUND, error.what());
    } catch (const NotServed& error) {
      return failure_status(grpc::UNAVAILABLE, error.what());
    } catch (const Interrupted& error) {
      return failure_status(grpc::ABORTED, error.what());
    } catch (const Unsupported& error) {
      return failure_status(grpc::UNIMPLEMENTED, error.what());
    } catch (const InputError& error) {
      return failure_status(grpc::FAILED_PRECONDITION, error.what());
    } catch (const std::exception& error) {
      return failure_status(grpc::UNKNOWN, error.what());
    }
  }

  /// `read()` gives the question of `message`, and `ask(oracle, question, request)` the oracle's
  /// answer.
  template <typename Message, typename Reply, typename Read, typename Ask>
  void answer(const grpc::ServerContext& context, const Served& served, const Message& message,
              Reply& reply, const Read& read, const Ask& ask) const {
    if (!message.fingerprint().empty() && message.fingerprint() != served.described.fingerprint()) {
      throw MeantForAnother();
    }
    const auto& question = read();
    const auto work = [&](const std::stop_token& cancellation) {
      const Request request{.id = message.request_id(),
                            .cancellation = cancellation,
                            .repetition = message.repetition()};
      Reply fresh;
      wire::write_reply(ask(served.oracle, question, request), fresh);
      return fresh.SerializeAsString();
    };
    reply.ParseFromString(ledger_.reply(
        {message.request_id(), mix(question_hash(question), message.repetition())},
        [&context] { return context.IsCancelled(); }, work));
  }

  /// A whole unary call.
  template <typename Message, typename Reply, typename Ask>
  grpc::Status serve(const grpc::ServerContext& context, const Message& message, Reply& reply,
                     const Ask& ask) const {
    return handle(context, [&](const Served& served) {
      const auto read = [&] {
        return wire::read_question(message, served.oracle.description.schema);
      };
      answer(context, served, message, reply, read, ask);
    });
  }

 private:
  [[nodiscard]] const Served& served_to(const grpc::ServerContext& context) const {
    const auto wanted = context.client_metadata().find(wire::kFeaturesKey);
    if (wanted == context.client_metadata().end() || wanted->second != wire::kAttributesValue ||
        !declared_.oracle.over_attributes)
      return declared_;
    const std::scoped_lock lock(mutex_);
    if (!over_attributes_) over_attributes_.emplace(declared_.oracle.over_attributes());
    return *over_attributes_;
  }

  Served declared_;
  RequestLedger& ledger_;
  std::string token_;
  mutable std::mutex mutex_;
  mutable std::optional<Served> over_attributes_;  // Made when it is first wanted.
};

/// An oracle may answer a kind of question over only one choice of features.
template <typename Interface>
Interface& offered(const std::shared_ptr<Interface>& interface, QuestionKind kind) {
  if (!interface) throw Unsupported(kind, "it does not answer that over these features");
  return *interface;
}

template <typename Contract>
class ServiceOf : public Contract::Service {
 public:
  explicit ServiceOf(std::shared_ptr<const Reception> reception)
      : reception_(std::move(reception)) {}
  static std::string name() { return Contract::service_full_name(); }

 protected:
  [[nodiscard]] const Reception& reception() const { return *reception_; }

 private:
  std::shared_ptr<const Reception> reception_;
};

class InfoService final : public ServiceOf<v1::OracleInfo> {
 public:
  using ServiceOf::ServiceOf;

  grpc::Status Describe(grpc::ServerContext* context, const v1::DescribeRequest* /*request*/,
                        v1::DescribeResponse* reply) override {
    return reception().handle(*context, [&](const Served& served) { *reply = served.described; });
  }

  grpc::Status ListPool(grpc::ServerContext* context, const v1::ListPoolRequest* request,
                        v1::ListPoolResponse* reply) override {
    constexpr std::size_t kPageBytes = 1 << 20;
    return reception().handle(*context, [&](const Served& served) {
      const std::vector<Example>& pool = served.oracle.description.pool;
      std::size_t bytes = 0;
      for (std::size_t row = request->offset(); row < pool.size() && bytes < kPageBytes; ++row) {
        v1::Example& example = *reply->add_examples();
        wire::write(pool[row], example);
        example.clear_label();
        bytes += example.ByteSizeLong();
      }
    });
  }

  grpc::Status Cancel(grpc::ServerContext* context, const v1::CancelRequest* request,
                      v1::CancelResponse* /*reply*/) override {
    return reception().handle(*context, [&](const Served& /*served*/) {
      reception().ledger().cancel(request->request_id());
    });
  }
};

class MembershipService final : public ServiceOf<v1::MembershipOracle> {
 public:
  using ServiceOf::ServiceOf;

  grpc::Status Classify(grpc::ServerContext* context, const v1::ClassifyRequest* message,
                        v1::ClassifyResponse* reply) override {
    return reception().serve(
        *context, *message, *reply,
        [](const Oracle& oracle, std::span<const Instance> batch, const Request& request) {
          return offered(oracle.membership, QuestionKind::kMembership).classify(batch, request);
        });
  }
};

class EquivalenceService final : public ServiceOf<v1::EquivalenceOracle> {
 public:
  using ServiceOf::ServiceOf;

  grpc::Status Check(grpc::ServerContext* context, const v1::CheckRequest* message,
                     v1::CheckResponse* reply) override {
    return reception().serve(*context, *message, *reply, ask);
  }

  grpc::Status CheckStream(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::CheckStreamResponse, v1::CheckStreamRequest>* stream) override {
    return reception().handle(*context, [&](const Served& served) {
      wire::StreamedQuestion question;
      v1::CheckStreamRequest message;
      while (stream->Read(&message)) {
        v1::CheckStreamResponse reply;
        reception().answer(
            *context, served, message.check(), *reply.mutable_check(),
            [&]() -> auto& {
              return question.read_changes(message, served.oracle.description.schema);
            },
            ask);
        if (!stream->Write(reply)) return;
      }
    });
  }

 private:
  static Judgement ask(const Oracle& oracle, const wire::EquivalenceQuestion& question,
                       Request request) {
    request.edit = &question.edit;
    return offered(oracle.equivalence, QuestionKind::kEquivalence)
        .check(question.hypothesis, {question.excused, question.excuses_all}, request);
  }
};

class ImplicationService final : public ServiceOf<v1::ImplicationOracle> {
 public:
  using ServiceOf::ServiceOf;

  grpc::Status Confirm(grpc::ServerContext* context, const v1::ConfirmRequest* message,
                       v1::ConfirmResponse* reply) override {
    return reception().serve(
        *context, *message, *reply,
        [](const Oracle& oracle, const Rule& rule, const Request& request) {
          return offered(oracle.implication, QuestionKind::kImplication).confirm(rule, request);
        });
  }
};

class ConstraintService final : public ServiceOf<v1::ConstraintOracle> {
 public:
  using ServiceOf::ServiceOf;

  grpc::Status CheckConstraints(grpc::ServerContext* context,
                                const v1::CheckConstraintsRequest* message,
                                v1::CheckConstraintsResponse* reply) override {
    return reception().serve(
        *context, *message, *reply,
        [](const Oracle& oracle, const Constraints& hypothesis, const Request& request) {
          return offered(oracle.constraint_equivalence, QuestionKind::kEquivalence)
              .check_constraints(hypothesis, request);
        });
  }
};

class CombinationService final : public ServiceOf<v1::CombinationOracle> {
 public:
  using ServiceOf::ServiceOf;

  grpc::Status CanOccur(grpc::ServerContext* context, const v1::CanOccurRequest* message,
                        v1::CanOccurResponse* reply) override {
    return reception().serve(
        *context, *message, *reply,
        [&](const Oracle& oracle, const Conjunction& combination, Request request) {
          request.put_as = wire::read(message->put_as());
          return offered(oracle.combination, QuestionKind::kCombination)
              .can_occur(combination, request);
        });
  }
};

class DialogueService final : public ServiceOf<v1::Dialogue> {
 public:
  using ServiceOf::ServiceOf;

  grpc::Status Show(grpc::ServerContext* context, const v1::ShowRequest* request,
                    v1::ShowResponse* /*response*/) override {
    return reception().handle(*context, [&](const Served& served) {
      try {
        served.oracle.dialogue->show(wire::read(*request, served.oracle.description.schema));
      } catch (const OracleError& busy) {
        throw InputError(busy.what());  // The contract has FAILED_PRECONDITION for it.
      }
    });
  }

  /// It ends only when it is cancelled, so the server's Shutdown needs a deadline.
  grpc::Status Listen(grpc::ServerContext* context, const v1::ListenRequest* /*request*/,
                      grpc::ServerWriter<v1::ListenResponse>* instructions) override {
    // gRPC's synchronous server tells of a caller that has left only when it is asked.
    constexpr auto kPoll = std::chrono::milliseconds(20);
    const grpc::Status status = reception().handle(*context, [&](const Served& served) {
      const Schema& schema = served.oracle.description.schema;
      instructions->SendInitialMetadata();
      const std::jthread listener([&](const std::stop_token& until) {
        served.oracle.dialogue->listen(
            [&](const Instruction& instruction) {
              instructions->Write(wire::to_message(instruction, schema));
            },
            until);
      });
      while (!context->IsCancelled()) std::this_thread::sleep_for(kPoll);
    });
    return status.ok() ? grpc::Status::CANCELLED : status;
  }
};

template <typename Service>
NamedService named_service(const std::shared_ptr<const Reception>& reception) {
  return {Service::name(), std::make_unique<Service>(reception)};
}

}  // namespace

std::vector<NamedService> services_of(Oracle served, RequestLedger& ledger,
                                      const std::string& token) {
  const auto reception = std::make_shared<const Reception>(std::move(served), ledger, token);
  const Oracle& oracle = reception->declared();
  std::vector<NamedService> services;
  services.push_back(named_service<InfoService>(reception));
  if (oracle.membership) services.push_back(named_service<MembershipService>(reception));
  if (oracle.equivalence) services.push_back(named_service<EquivalenceService>(reception));
  if (oracle.implication || oracle.over_attributes)
    services.push_back(named_service<ImplicationService>(reception));
  if (oracle.constraint_equivalence)
    services.push_back(named_service<ConstraintService>(reception));
  if (oracle.combination) services.push_back(named_service<CombinationService>(reception));
  if (oracle.dialogue) services.push_back(named_service<DialogueService>(reception));
  return services;
}

}  // namespace querist
