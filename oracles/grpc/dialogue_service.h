#pragma once

#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_context.h>

#include <functional>
#include <memory>

#include "querist/oracles/interfaces/dialogue.h"

namespace querist {

/// Serves `dialogue` as querist.v1.Dialogue to the callers that `admit` lets in. A Listen call ends
/// only when it is cancelled, so the server's Shutdown needs a deadline.
std::unique_ptr<grpc::Service> dialogue_service(
    std::shared_ptr<Dialogue> dialogue, Schema schema,
    std::function<grpc::Status(const grpc::ServerContext&)> admit);

}  // namespace querist
