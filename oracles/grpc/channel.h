#pragma once

#include <grpcpp/channel.h>

#include <memory>

#include "querist/oracles/grpc/client.h"

namespace querist {

/// A channel that spreads its calls over the replicas of `address`. It connects on first use.
std::shared_ptr<grpc::Channel> open_channel(const Address& address, const ClientOptions& options);

}  // namespace querist
