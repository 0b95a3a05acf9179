#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include <chrono>
#include <functional>
#include <memory>

#include "querist/oracles/grpc/client.h"
#include "querist/v1/oracle.grpc.pb.h"

namespace querist {

/// The channel to one oracle or its replicas, with the deadlines, the retries and the check that
/// it stays the same oracle. Thread-safe.
class Connection {
 public:
  using Deadline = std::chrono::system_clock::time_point;
  using Attempt = std::function<grpc::Status(Deadline)>;
  /// Names what is asked, and is called only for a message: "the membership question {A}".
  using Subject = std::function<std::string()>;

  /// Connects, and has the oracle describe itself.
  Connection(const Address& address, ClientOptions options, bool wants_attributes = false);

  [[nodiscard]] const ClientOptions& options() const { return options_; }
  [[nodiscard]] const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }
  [[nodiscard]] const v1::DescribeResponse& described() const { return described_; }
  /// Without the pool.
  [[nodiscard]] const Description& description() const { return description_; }
  [[nodiscard]] std::vector<Example> fetch_pool() const;

  /// Adds the token and the other metadata. Every call needs it.
  void authorise(grpc::ClientContext& context) const;

  /// One attempt at a unary call.
  template <typename Stub, typename Question, typename Reply>
  grpc::Status call(Stub& stub,
                    grpc::Status (Stub::*method)(grpc::ClientContext*, const Question&, Reply*),
                    const Question& question, Reply& reply, Deadline deadline,
                    const std::stop_token& cancellation = {}) const {
    grpc::ClientContext context;
    authorise(context);
    context.set_deadline(deadline);
    const std::stop_callback on_stop(cancellation, [&context] { context.TryCancel(); });
    return (stub.*method)(&context, question, &reply);
  }

  /// Makes attempts until one succeeds. Throws Interrupted, Unsupported or OracleError.
  void ask(QuestionKind kind, const Subject& subject, const Request& request,
           const Attempt& attempt) const;

  /// Throws OracleError unless `other` has the same features and id.
  void require_same(const v1::DescribeResponse& other, const std::string& other_name) const;
  /// Throws OracleError for a reply that breaks the contract.
  [[noreturn]] void reject(const std::string& subject, std::string_view fault) const;

 private:
  grpc::Status persist(const Attempt& attempt, Deadline deadline, double patience,
                       const std::stop_token& cancellation) const;
  grpc::Status confirm_identity(Deadline deadline, const std::stop_token& cancellation) const;
  void compare_replicas(const Address& address) const;
  void cancel(const Request& request) const;
  [[nodiscard]] Deadline setup_deadline() const;
  [[nodiscard]] Deadline question_deadline() const;
  [[nodiscard]] double patience_in_run() const;
  [[nodiscard]] std::string printable(const grpc::Status& status) const;
  [[noreturn]] void fail(const std::string& subject, const grpc::Status& status) const;

  ClientOptions options_;
  bool wants_attributes_;
  std::shared_ptr<grpc::Channel> channel_;
  std::unique_ptr<v1::OracleInfo::Stub> info_;
  v1::DescribeResponse described_;
  Description description_;
  bool is_described_ = false;
};

/// As connect_oracle(), over a connection that is open already.
Oracle oracle_over(const std::shared_ptr<const Connection>& connection);

}  // namespace querist
