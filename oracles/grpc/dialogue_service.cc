#include "querist/oracles/grpc/dialogue_service.h"

#include <chrono>
#include <thread>

#include "querist/oracles/grpc/dialogue_messages.h"
#include "querist/oracles/grpc/failure_status.h"
#include "querist/oracles/interfaces/oracle.h"
#include "querist/v1/dialogue.grpc.pb.h"

namespace querist {
namespace {

// gRPC's synchronous server tells of a caller that has left only when it is asked.
constexpr auto kListenerPoll = std::chrono::milliseconds(20);

class DialogueService final : public v1::Dialogue::Service {
 public:
  using Admit = std::function<grpc::Status(const grpc::ServerContext&)>;

  DialogueService(std::shared_ptr<Dialogue> dialogue, Schema schema, Admit admit)
      : dialogue_(std::move(dialogue)), schema_(std::move(schema)), admit_(std::move(admit)) {}

  grpc::Status Show(grpc::ServerContext* context, const v1::ShowRequest* request,
                    v1::ShowResponse* /*response*/) override {
    if (grpc::Status status = admit_(*context); !status.ok()) return status;
    try {
      dialogue_->show(wire::read(*request, schema_));
    } catch (const wire::Malformed& error) {
      return failure_status(grpc::INVALID_ARGUMENT, error.what());
    } catch (const OracleError& error) {
      return failure_status(grpc::FAILED_PRECONDITION, error.what());
    }
    return grpc::Status::OK;
  }

  grpc::Status Listen(grpc::ServerContext* context, const v1::ListenRequest* /*request*/,
                      grpc::ServerWriter<v1::ListenResponse>* wishes) override {
    if (grpc::Status status = admit_(*context); !status.ok()) return status;
    wishes->SendInitialMetadata();
    const std::jthread listener([&](const std::stop_token& until) {
      dialogue_->listen([&](const Wish& wish) { wishes->Write(wire::to_message(wish, schema_)); },
                        until);
    });
    while (!context->IsCancelled()) std::this_thread::sleep_for(kListenerPoll);
    return grpc::Status::CANCELLED;
  }

 private:
  std::shared_ptr<Dialogue> dialogue_;
  Schema schema_;
  Admit admit_;
};

}  // namespace

std::unique_ptr<grpc::Service> dialogue_service(
    std::shared_ptr<Dialogue> dialogue, Schema schema,
    std::function<grpc::Status(const grpc::ServerContext&)> admit) {
  return std::make_unique<DialogueService>(std::move(dialogue), std::move(schema),
                                           std::move(admit));
}

}  // namespace querist
