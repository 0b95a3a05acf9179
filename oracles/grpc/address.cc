#include "querist/oracles/grpc/address.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netdb.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "querist/logic/error.h"
#include "querist/system/text.h"

namespace querist {
namespace {

constexpr std::string_view kPlainScheme = "grpc://";
constexpr std::string_view kTlsScheme = "grpcs://";
constexpr std::string_view kUnixScheme = "unix:";

bool is_ipv6(const std::string& host) {
  in6_addr parsed{};
  return inet_pton(AF_INET6, host.c_str(), &parsed) == 1;
}

bool is_ipv4(const std::string& host) {
  in_addr parsed{};
  return inet_pton(AF_INET, host.c_str(), &parsed) == 1;
}

bool is_name_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_';
}

Endpoint parse_endpoint(std::string_view text, std::uint16_t least_port) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || text.ends_with(']')) {
    throw InputError(fmt::format("\"{}\" has no port", text));
  }
  Endpoint endpoint{.host = std::string(text.substr(0, colon))};
  const std::string_view port = text.substr(colon + 1);
  const auto number = number_in<std::uint16_t>(port);
  if (!number || *number < least_port) {
    throw InputError(fmt::format("\"{}\" is not a port from {} to 65535", port, least_port));
  }
  endpoint.port = *number;
  std::string& host = endpoint.host;
  const bool has_brackets = host.starts_with('[') && host.ends_with(']');
  if (has_brackets) host = host.substr(1, host.size() - 2);
  if (has_brackets ? !is_ipv6(host)
                   : host.empty() || !std::ranges::all_of(host, is_name_character)) {
    throw InputError(fmt::format("\"{}\" is not a host", host));
  }
  return endpoint;
}

Address parse_socket_path(std::string_view path) {
  if (path.starts_with("///")) path.remove_prefix(2);
  if (path.empty()) throw InputError("the path is missing");
  if (path.size() > kLongestSocketPath) {
    throw InputError(fmt::format("a socket's path has at most {} bytes", kLongestSocketPath));
  }
  return {.socket_path = std::string(path)};
}

Address parse_address(std::string_view text, std::uint16_t least_port) {
  if (!text.starts_with(kUnixScheme) && text.find('@') != std::string_view::npos) {
    // It may hold a password, so the message does not repeat it.
    throw InputError("an address takes no user or password; give a token with --token-file");
  }
  try {
    if (text.starts_with(kUnixScheme)) return parse_socket_path(text.substr(kUnixScheme.size()));
    if (!Address::is_meant(text)) throw InputError("it starts with no known scheme");
    Address address{.uses_tls = text.starts_with(kTlsScheme)};
    std::string_view rest = text.substr((address.uses_tls ? kTlsScheme : kPlainScheme).size());
    if (rest.ends_with('/')) rest.remove_suffix(1);
    for (std::size_t start = 0; start <= rest.size();) {
      const std::size_t end = std::min(rest.find(',', start), rest.size());
      address.endpoints.push_back(parse_endpoint(rest.substr(start, end - start), least_port));
      start = end + 1;
    }
    return address;
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "\"{}\" is not an address: {}. Write grpc://HOST:PORT, grpcs://HOST:PORT or unix:PATH",
        text, error.what()));
  }
}

using AddressList = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

AddressList look_up(const Endpoint& endpoint) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int error =
      getaddrinfo(endpoint.host.c_str(), std::to_string(endpoint.port).c_str(), &hints, &found);
  return {error == 0 ? found : nullptr, freeaddrinfo};
}

/// Runs `use` on a new socket, and returns the errno of its failure, or 0.
template <typename Use>
int try_socket(int family, const Use& use) {
  const int socket = ::socket(family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (socket < 0) return errno;
  const int error = use(socket) == 0 ? 0 : errno;
  close(socket);
  return error;
}

/// Each of these two returns the reason why a server cannot listen there, or nothing.
std::string socket_obstacle(const std::string& path) {
  sockaddr_un name{.sun_family = AF_UNIX};
  path.copy(static_cast<char*>(name.sun_path), kLongestSocketPath);
  const auto* generic = reinterpret_cast<const sockaddr*>(&name);
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) {
    const int error = try_socket(AF_UNIX, [&](int s) { return bind(s, generic, sizeof name); });
    if (error != 0) return std::strerror(error);
    unlink(path.c_str());
    return "";
  }
  if (!S_ISSOCK(status.st_mode)) return "a file that is no socket is there";
  const int error = try_socket(AF_UNIX, [&](int s) { return connect(s, generic, sizeof name); });
  if (error == ECONNREFUSED) return "";  // Left behind by a server that was killed.
  return error == 0 || error == EAGAIN ? "the socket is in use" : std::strerror(error);
}

std::string port_obstacle(const Endpoint& endpoint) {
  const AddressList found = look_up(endpoint);
  std::string obstacle = "the host is unknown";
  for (const addrinfo* each = found.get(); each != nullptr; each = each->ai_next) {
    const int error = try_socket(each->ai_family, [each](int s) {
      const int on = 1;
      setsockopt(s, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
      return bind(s, each->ai_addr, each->ai_addrlen);
    });
    if (error == EADDRINUSE) return "the port is in use";
    if (!obstacle.empty()) obstacle = error == 0 ? "" : std::strerror(error);
  }
  return obstacle;
}

}  // namespace

std::string Endpoint::text() const {
  return is_ipv6(host) ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

std::vector<Endpoint> Endpoint::resolved() const {
  std::vector<Endpoint> numeric;
  const AddressList found = look_up(*this);
  for (const addrinfo* each = found.get(); each != nullptr; each = each->ai_next) {
    std::array<char, NI_MAXHOST> name{};
    getnameinfo(each->ai_addr, each->ai_addrlen, name.data(), name.size(), nullptr, 0,
                NI_NUMERICHOST);
    const auto place = each->ai_family == AF_INET
                           ? std::ranges::find_if(numeric, is_ipv6, &Endpoint::host)
                           : numeric.end();
    numeric.insert(place, Endpoint{name.data(), port});
  }
  return numeric;
}

bool Address::is_meant(std::string_view text) {
  return text.starts_with(kPlainScheme) || text.starts_with(kTlsScheme) ||
         text.starts_with(kUnixScheme);
}

Address Address::parse(std::string_view text) { return parse_address(text, 1); }

Address Address::parse_for_listening(std::string_view text) {
  std::string full(text);
  if (!is_meant(text)) {
    if (full.find_first_not_of("0123456789") == std::string::npos) full = "127.0.0.1:" + full;
    full.insert(0, kPlainScheme);
  }
  Address address = parse_address(full, 0);
  if (address.endpoints.size() > 1) {
    throw InputError(fmt::format("\"{}\" is a list, but a server listens at one address", text));
  }
  return address;
}

std::string Address::text() const {
  if (endpoints.empty()) return std::string(kUnixScheme) + socket_path;
  std::vector<std::string> parts;
  for (const Endpoint& endpoint : endpoints) parts.push_back(endpoint.text());
  return fmt::format("{}{}", uses_tls ? kTlsScheme : kPlainScheme, fmt::join(parts, ","));
}

bool Address::is_loopback() const {
  return std::ranges::all_of(endpoints, [](const Endpoint& endpoint) {
    const std::string& host = endpoint.host;
    return host == "localhost" || host == "::1" || (is_ipv4(host) && host.starts_with("127."));
  });
}

std::string Address::grpc_target() const {
  if (endpoints.empty()) {
    std::string target(kUnixScheme);
    for (const unsigned char c : socket_path) {
      const bool is_plain = is_name_character(c) || (c == '/' && !target.ends_with('/'));
      target += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
    }
    return target;
  }
  const std::string& first = endpoints.front().host;
  if (endpoints.size() == 1 && !is_ipv4(first) && !is_ipv6(first)) {
    return "dns:///" + endpoints.front().text();
  }
  // gRPC takes a list only as numbers of one family.
  std::vector<Endpoint> replicas;
  for (const Endpoint& endpoint : endpoints) {
    const std::vector<Endpoint> numeric = endpoint.resolved();
    if (!numeric.empty()) replicas.push_back(numeric.front());
  }
  if (replicas.empty()) throw Error(fmt::format("none of the hosts of {} is known", text()));
  const bool has_ipv6 = std::ranges::any_of(replicas, is_ipv6, &Endpoint::host);
  std::vector<std::string> parts;
  for (Endpoint& replica : replicas) {
    if (has_ipv6 && is_ipv4(replica.host)) replica.host.insert(0, "::ffff:");
    parts.push_back(replica.text());
  }
  return fmt::format("{}:{}", has_ipv6 ? "ipv6" : "ipv4", fmt::join(parts, ","));
}

void require_free(const Address& address) {
  const std::string obstacle = address.endpoints.empty() ? socket_obstacle(address.socket_path)
                                                         : port_obstacle(address.endpoints.front());
  if (obstacle.empty()) return;
  throw Error(fmt::format("cannot listen on {}: {}; choose another address with --listen",
                          address.text(), obstacle));
}

}  // namespace querist
