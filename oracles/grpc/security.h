#pragma once

#include <string>

#include "querist/oracles/grpc/address.h"

namespace querist {

/// What one end of a connection shows and trusts. Each text is empty where it is not used.
struct Security {
  std::string certificate;  ///< PEM: this end's own chain.
  std::string key;          ///< PEM: its private key.
  /// PEM: who signs the other end's certificate. Without it a client trusts the system's
  /// authorities, and a server asks for no certificate.
  std::string authority;
  std::string token;      ///< The bearer token that a client sends and a server demands.
  bool insecure = false;  ///< The user accepts a network without TLS or a token.
};

/// Throws InputError where listening at `address` would open the oracle to the network.
void require_safe_to_listen(const Address& address, const Security& security);
/// Throws InputError where connecting would show the token to the network.
void require_safe_to_connect(const Address& address, const Security& security);

}  // namespace querist
