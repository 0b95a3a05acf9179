#include "querist/oracles/grpc/channel.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <algorithm>
#include <limits>

#include "querist/logic/limits.h"

namespace querist {

std::shared_ptr<grpc::Channel> open_channel(const Address& address, const ClientOptions& options) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(static_cast<int>(limits::kMessageBytes));
  arguments.SetMaxSendMessageSize(static_cast<int>(limits::kMessageBytes));
  arguments.SetInt(GRPC_ARG_MAX_METADATA_SIZE, 1 << 20);  // An error's message travels there.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  // A retry inside gRPC would hide a restart, and go uncounted.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);

  if (address.endpoints.empty()) {
    arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  } else {
    const int keepalive_ms = static_cast<int>(
        std::clamp<double>(options.keepalive * 1000, 1000, std::numeric_limits<int>::max()));
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, keepalive_ms);
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, std::min(keepalive_ms, 20'000));
    arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
    arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 1000);
    arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, address.endpoints.front().text());
    arguments.SetLoadBalancingPolicyName("round_robin");
  }

  const Security& security = options.security;
  return grpc::CreateCustomChannel(
      address.grpc_target(),
      address.uses_tls
          ? grpc::SslCredentials({security.authority, security.key, security.certificate})
          : grpc::InsecureChannelCredentials(),
      arguments);
}

}  // namespace querist
