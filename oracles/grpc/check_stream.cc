#include "querist/oracles/grpc/check_stream.h"

namespace querist {

CheckStream::CheckStream(const Connection& connection, v1::EquivalenceOracle::Stub& stub) {
  connection.authorise(context_);
  stream_ = stub.PrepareAsyncCheckStream(&context_, &queue_);
}

CheckStream::~CheckStream() {
  if (is_open_) {
    context_.TryCancel();
    finish();
  }
  queue_.Shutdown();
  void* tag = nullptr;
  bool succeeded = false;
  while (queue_.Next(&tag, &succeeded)) {
  }
}

grpc::Status CheckStream::check(const v1::CheckRequest& envelope, const HornTheory& theory,
                                std::span<const Instance> excused, v1::CheckResponse& reply,
                                Connection::Deadline deadline, const Request& asked) {
  const std::stop_callback on_stop(asked.cancellation, [this] { context_.TryCancel(); });
  if (!std::exchange(is_open_, true)) {
    stream_->StartCall(this);
    if (!await(1, deadline)) return finish();
  }
  v1::CheckStreamRequest request;
  *request.mutable_check() = envelope;
  sent_.write_changes(theory, excused, request, asked.edit);
  v1::CheckStreamResponse response;
  stream_->Write(request, this);
  stream_->Read(&response, this);
  if (!await(2, deadline)) return finish();
  reply = std::move(*response.mutable_check());
  return grpc::Status::OK;
}

bool CheckStream::await(int operations, Connection::Deadline deadline) {
  bool all_succeeded = true;
  while (operations > 0) {
    void* tag = nullptr;
    bool succeeded = false;
    if (queue_.AsyncNext(&tag, &succeeded, deadline) == grpc::CompletionQueue::TIMEOUT) {
      is_late_ = true;
      context_.TryCancel();
      deadline = Connection::Deadline::max();
    } else {
      all_succeeded = all_succeeded && succeeded;
      --operations;
    }
  }
  return all_succeeded && !is_late_;
}

grpc::Status CheckStream::finish() {
  is_open_ = false;
  grpc::Status status;
  const bool missed_deadline = is_late_;
  stream_->Finish(&status, this);
  // The status is there at once, unless the stream lives on because it was a read that failed.
  await(1, std::chrono::system_clock::now() + std::chrono::seconds(5));
  if (missed_deadline) return {grpc::DEADLINE_EXCEEDED, "Deadline Exceeded"};
  if (is_late_) return {grpc::INTERNAL, "its reply is no CheckStreamResponse"};
  if (status.ok()) return {grpc::UNAVAILABLE, "the stream ended without an answer"};
  return status;
}

}  // namespace querist
