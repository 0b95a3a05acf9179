#include "querist/oracles/grpc/server.h"

#include <fmt/core.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <unistd.h>

#include <array>
#include <mutex>

#include "querist/logic/limits.h"
#include "querist/oracles/grpc/services.h"

namespace querist {
namespace {

std::shared_ptr<grpc::ServerCredentials> server_credentials(const Security& security) {
  if (security.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions tls(
      security.authority.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                                 : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  tls.pem_root_certs = security.authority;
  tls.pem_key_cert_pairs.push_back({security.key, security.certificate});
  return grpc::SslServerCredentials(tls);
}

void set_transport(const Address& address, grpc::ServerBuilder& builder) {
  builder.SetMaxReceiveMessageSize(static_cast<int>(limits::kMessageBytes));
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  if (address.endpoints.empty()) {
    builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
    return;
  }
  // Welcomes a client's keepalives, and frees the calls of a client that has vanished.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 300'000);
}

RequestLedger::Limits ledger_limits(const Description& description) {
  RequestLedger::Limits limits{.concurrency = std::max<std::size_t>(description.concurrency, 1)};
  // A person should not be left with a question whose answer nobody waits for.
  if (description.is_person) limits.orphan_grace = std::chrono::milliseconds(0);
  return limits;
}

std::string reachable_host(const std::string& host) {
  if (host != "0.0.0.0" && host != "::") return host;
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : host;
}

}  // namespace

struct OracleServer::Running {
  Running(Oracle oracle, const std::string& token)
      : ledger(ledger_limits(oracle.description)),
        services(services_of(std::move(oracle), ledger, token)) {}

  RequestLedger ledger;
  std::vector<NamedService> services;
  std::unique_ptr<grpc::Server> server;
};

OracleServer::OracleServer(Oracle oracle, const Address& address, const Security& security)
    : address_(address), running_(std::make_unique<Running>(std::move(oracle), security.token)) {
  require_safe_to_listen(address, security);
  require_free(address);
  static std::once_flag plugins;
  std::call_once(plugins, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });

  grpc::ServerBuilder builder;
  set_transport(address, builder);
  int port = 0;
  builder.AddListeningPort(
      address.endpoints.empty() ? address.grpc_target() : address.endpoints.front().text(),
      server_credentials(security), &port);
  for (const NamedService& named : running_->services) builder.RegisterService(named.service.get());
  running_->server = builder.BuildAndStart();
  address_.uses_tls = !security.certificate.empty();
  if (!running_->server) {
    require_free(address);
    if (!address_.uses_tls) throw Error(fmt::format("cannot listen on {}", address.text()));
    throw InputError(
        "cannot start TLS: --tls-key must be the unencrypted key of --tls-cert, and each "
        "certificate must be whole");
  }
  for (const NamedService& named : running_->services) {
    running_->server->GetHealthCheckService()->SetServingStatus(named.name, true);
  }
  for (Endpoint& endpoint : address_.endpoints) {
    endpoint = {reachable_host(endpoint.host), static_cast<std::uint16_t>(port)};
  }
}

OracleServer::~OracleServer() {
  running_->ledger.close();
  running_->server->Shutdown(std::chrono::system_clock::now());
}

}  // namespace querist
