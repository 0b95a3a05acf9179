#include "querist/oracles/grpc/security.h"

#include <fmt/core.h>

#include "querist/logic/error.h"

namespace querist {
namespace {

void require_whole_identity(const Security& security) {
  if (security.certificate.empty() == security.key.empty()) return;
  throw InputError("--tls-cert and --tls-key go together");
}

}  // namespace

void require_safe_to_listen(const Address& address, const Security& security) {
  require_whole_identity(security);
  const bool has_tls = !security.certificate.empty();
  if (!has_tls && (address.uses_tls || !security.authority.empty())) {
    throw InputError(fmt::format("{} needs --tls-cert and --tls-key",
                                 address.uses_tls ? address.text() : "--client-ca"));
  }
  if (has_tls && address.endpoints.empty()) {
    throw InputError("a unix socket takes no TLS; guard it by the permissions of its folder");
  }
  if (address.is_loopback() || security.insecure || (has_tls && !security.token.empty())) return;
  throw InputError(fmt::format(
      "{} is beyond loopback, which needs TLS (--tls-cert and --tls-key) and a bearer token "
      "(--token-file or $QUERIST_TOKEN). With --insecure, anyone who can reach it may ask",
      address.endpoints.front().text()));
}

void require_safe_to_connect(const Address& address, const Security& security) {
  require_whole_identity(security);
  if (address.uses_tls || address.is_loopback() || security.insecure) return;
  if (security.token.empty() && security.authority.empty() && security.key.empty()) return;
  throw InputError(fmt::format(
      "{} has no TLS, so the token and the certificates would protect nothing; use grpcs://, or "
      "accept that with --insecure",
      address.text()));
}

}  // namespace querist
