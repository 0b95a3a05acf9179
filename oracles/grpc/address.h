#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace querist {

struct Endpoint {
  bool operator==(const Endpoint&) const = default;
  /// "HOST:PORT", with brackets round an IPv6 address.
  [[nodiscard]] std::string text() const;
  /// The numeric addresses of `host`, IPv4 first; none where the name is unknown.
  [[nodiscard]] std::vector<Endpoint> resolved() const;

  std::string host;
  std::uint16_t port = 0;
};

/// Where an oracle listens: a unix socket, or the hosts of one or more replicas.
struct Address {
  /// Whether `text` is meant as an address, well formed or not.
  static bool is_meant(std::string_view text);
  /// `grpc://HOST:PORT[,HOST:PORT...]`, `grpcs://...` or `unix:PATH`. Throws InputError.
  static Address parse(std::string_view text);
  /// One host only, but also `HOST:PORT`, and `PORT` on loopback. Port 0 is any free one.
  static Address parse_for_listening(std::string_view text);

  /// In the form that parse() takes.
  [[nodiscard]] std::string text() const;
  /// Whether nothing leaves this machine. Of all names, only "localhost" is trusted for that.
  [[nodiscard]] bool is_loopback() const;
  /// As gRPC's resolvers name it. Throws Error where no replica of a list has a known host.
  [[nodiscard]] std::string grpc_target() const;

  std::string socket_path;
  std::vector<Endpoint> endpoints;
  bool uses_tls = false;
};

/// The longest path that a unix socket can have.
inline constexpr std::size_t kLongestSocketPath = 107;

/// Throws Error unless a server could listen there now. gRPC itself would take over a unix socket
/// that is in use, or settle for some of a name's addresses.
void require_free(const Address& address);

}  // namespace querist
