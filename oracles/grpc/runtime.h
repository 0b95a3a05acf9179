#pragma once

namespace querist {

/// For a program that owns the process, before its first server or client. Silences the logs of
/// gRPC and Protocol Buffers, whose failures come back as errors anyway, unless $GRPC_VERBOSITY
/// is set. Also keeps gRPC running until the process ends, since its teardown only delays that.
void start_grpc_runtime();

}  // namespace querist
