#pragma once

#include <grpcpp/completion_queue.h>

#include <memory>

#include "querist/oracles/grpc/connection.h"
#include "querist/proto/questions.h"

namespace querist {

/// The learner's end of one CheckStream call. It uses gRPC's asynchronous interface, since each
/// question has a deadline of its own and the stream has none. One thread at a time.
class CheckStream {
 public:
  CheckStream(const Connection& connection, v1::EquivalenceOracle::Stub& stub);
  CheckStream(const CheckStream&) = delete;
  CheckStream& operator=(const CheckStream&) = delete;
  ~CheckStream();

  /// `envelope` is the request without its hypothesis and excused instances. After a failure the
  /// stream is of no more use.
  grpc::Status check(const v1::CheckRequest& envelope, const HornTheory& theory,
                     std::span<const Instance> excused, v1::CheckResponse& reply,
                     Connection::Deadline deadline, const Request& asked);

 private:
  /// Waits for `operations` to end, and returns whether all succeeded. Cancels them at `deadline`.
  bool await(int operations, Connection::Deadline deadline);
  grpc::Status finish();

  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::CheckStreamRequest, v1::CheckStreamResponse>>
      stream_;
  wire::StreamedQuestion sent_;
  bool is_open_ = false;
  bool is_late_ = false;
};

}  // namespace querist
