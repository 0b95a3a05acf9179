#include "querist/oracles/grpc/dialogue_client.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "querist/oracles/grpc/dialogue_messages.h"
#include "querist/v1/dialogue.grpc.pb.h"

namespace querist {
namespace {

constexpr auto kShowDeadline = std::chrono::seconds(10);
constexpr auto kRelistenPause = std::chrono::milliseconds(100);

class DialogueClient final : public Dialogue {
 public:
  explicit DialogueClient(std::shared_ptr<const Connection> connection)
      : connection_(std::move(connection)), stub_(v1::Dialogue::NewStub(connection_->channel())) {}

  bool show(const Progress& progress) override {
    const std::scoped_lock lock(mutex_);
    latest_ = wire::to_message(progress);
    const grpc::Status status = send_latest();
    if (status.error_code() == grpc::FAILED_PRECONDITION) throw OracleError(status.error_message());
    return status.ok();
  }

  void listen(const std::function<void(const Instruction&)>& on_instruction,
              std::stop_token until) override {
    std::mutex idle;
    std::unique_lock lock(idle);
    while (!until.stop_requested() && listen_once(on_instruction, until) != grpc::UNIMPLEMENTED) {
      std::condition_variable_any().wait_for(lock, until, kRelistenPause, [] { return false; });
    }
  }

 private:
  grpc::StatusCode listen_once(const std::function<void(const Instruction&)>& on_instruction,
                               const std::stop_token& until) {
    grpc::ClientContext context;
    connection_->authorise(context);
    context.set_wait_for_ready(true);
    const std::stop_callback on_stop(until, [&context] { context.TryCancel(); });
    const auto instructions = stub_->Listen(&context, {});
    instructions->WaitForInitialMetadata();
    if (!until.stop_requested()) catch_up();
    for (v1::ListenResponse response; instructions->Read(&response);) {
      try {
        on_instruction(wire::read(response, connection_->description().schema));
      } catch (const wire::Malformed&) {
        continue;  // A later version of the contract may know more kinds.
      }
    }
    const std::scoped_lock lock(mutex_);
    is_delivered_ = false;  // The oracle may come back with nothing.
    return instructions->Finish().error_code();
  }

  /// Never repeats what the oracle has: it would take that for the reply to an instruction since
  /// made.
  void catch_up() {
    const std::scoped_lock lock(mutex_);
    if (latest_ && !is_delivered_) send_latest();
  }

  grpc::Status send_latest() {
    grpc::ClientContext context;
    connection_->authorise(context);
    context.set_deadline(std::chrono::system_clock::now() + kShowDeadline);
    v1::ShowResponse response;
    grpc::Status status = stub_->Show(&context, *latest_, &response);
    is_delivered_ = status.ok();
    return status;
  }

  std::shared_ptr<const Connection> connection_;
  std::unique_ptr<v1::Dialogue::Stub> stub_;
  std::mutex mutex_;  // Also keeps older progress from overtaking newer.
  std::optional<v1::ShowRequest> latest_;
  bool is_delivered_ = false;
};

}  // namespace

std::shared_ptr<Dialogue> dialogue_client(std::shared_ptr<const Connection> connection) {
  return std::make_shared<DialogueClient>(std::move(connection));
}

}  // namespace querist
