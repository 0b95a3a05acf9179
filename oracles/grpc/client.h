#pragma once

#include <functional>
#include <optional>
#include <string>

#include "querist/oracles/grpc/security.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// Times are in seconds.
struct ClientOptions {
  std::string name;  ///< For messages; the address where it is empty.
  Security security;
  /// The deadline of one question, retries included. Without it a person and a child have none,
  /// and any other oracle has a day.
  std::optional<double> timeout;
  /// How long an oracle may stay unavailable. Without it: 2 at the start, and in mid-run 30, or
  /// no limit for a person.
  std::optional<double> retry_for;
  /// How often a silent connection is probed. gRPC's servers hang up on a client that does so
  /// more often than every five minutes, unless they are told otherwise, as Querist's are.
  double keepalive = 310;
  bool streams = true;  ///< Uses CheckStream where the oracle has it.
  /// If set, told when an outage in mid-run has lasted for a second or so.
  std::function<void(const std::string&)> on_outage;
  /// Set for a child process: called before each retry, to start it again if it has died. A
  /// child's errors are passed on as they are, as if the oracle were in this process.
  std::function<void()> revive_child;
};

/// The oracle found that a request does not fit its features.
class RequestRefused : public OracleError {
 public:
  using OracleError::OracleError;
};

/// A client for the oracle at `address`, which any number of threads may call at once. It asks no
/// question of its own, so where the oracle does not list its services, all three are set and
/// those that are absent throw Unsupported.
///
/// Every reply is checked for its shape, ranges and labels. Here and on each question, OracleError
/// says that the oracle cannot be reached, has failed, breaks the contract or is now another one.
Oracle connect_oracle(const Address& address, ClientOptions options = {});

}  // namespace querist
