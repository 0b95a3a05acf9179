#pragma once

#include <memory>

#include "querist/oracles/grpc/security.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// Serves an oracle over gRPC, with health checks and reflection, from its construction to its
/// destruction. It checks each request, works on a request_id once, and gives the oracle no more
/// calls at a time than its Description allows.
class OracleServer {
 public:
  /// Throws InputError for a set-up that is unsafe or unusable, and Error where it cannot listen.
  explicit OracleServer(Oracle oracle, const Address& address = Address::parse_for_listening("0"),
                        const Security& security = {});
  OracleServer(const OracleServer&) = delete;
  OracleServer& operator=(const OracleServer&) = delete;
  /// Cancels the questions in flight and waits for them. Their callers get UNAVAILABLE.
  ~OracleServer();

  /// Where a client finds it: with the port that was chosen, and a name in place of a wildcard.
  [[nodiscard]] const Address& address() const { return address_; }

 private:
  struct Running;
  Address address_;
  std::unique_ptr<Running> running_;
};

}  // namespace querist
