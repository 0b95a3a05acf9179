#pragma once

#include <grpcpp/support/status.h>

#include <string_view>

namespace querist {

/// A status whose message fits any header buffer, with its middle left out where it is too long.
grpc::Status failure_status(grpc::StatusCode code, std::string_view message);

}  // namespace querist
