#include "querist/cli/oracles/connection_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>

#include "querist/system/text.h"

namespace querist::cli {
namespace {

/// Reads each file once, since it may be a pipe and both a server and a client may want it.
const std::string& credential_file(const std::string& option, const std::string& path) {
  constexpr std::size_t kLargest = 1 << 22;
  static std::map<std::string, std::string> contents;
  if (const auto known = contents.find(path); known != contents.end()) return known->second;
  std::ifstream file(path, std::ios::binary);
  std::string content;
  for (char byte = 0; content.size() <= kLargest && file.get(byte);) content += byte;
  if (!file.eof()) {
    // The path is left out: a secret that was typed in its place would reach the log.
    throw InputError(
        fmt::format("{}: cannot read that file: {}", option,
                    content.size() > kLargest ? "it is too large" : std::strerror(errno)));
  }
  return contents[path] = std::move(content);
}

std::string read_pem(const Options& options, const std::string& option, std::string_view block) {
  const auto path = options.given(option);
  if (!path) return "";
  const std::string& content = credential_file(option, *path);
  if (content.find(fmt::format("{}-----", block)) == std::string::npos) {
    throw InputError(fmt::format("{}: {} has no {} in PEM format", option, *path, block));
  }
  if (block == "PRIVATE KEY" && content.find("ENCRYPTED") != std::string::npos) {
    throw InputError(
        fmt::format("{}: {} is encrypted; decrypt it with `openssl pkey`", option, *path));
  }
  return content;
}

std::string checked_token(std::string token, const std::string& source) {
  constexpr std::size_t kLongest = 4096;
  token = std::string(trimmed(token));
  const bool fits_header = std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; });
  if (!token.empty() && token.size() <= kLongest && fits_header) return token;
  throw InputError(
      fmt::format("{} must hold one token of 1 to {} visible ASCII characters; `openssl rand -hex "
                  "32` makes one",
                  source, kLongest));
}

/// Takes the token out of the environment, which an oracle's programs would inherit.
const std::string& token_of_environment() {
  static const std::string token = [] {
    const char* value = std::getenv(kTokenVariable);
    std::string taken = value != nullptr ? value : "";
    unsetenv(kTokenVariable);
    return taken;
  }();
  return token;
}

std::string read_token(const Options& options) {
  const std::string& inherited = token_of_environment();
  if (const auto path = options.given("--token-file")) {
    return checked_token(credential_file("--token-file", *path), *path);
  }
  return inherited.empty() ? "" : checked_token(inherited, fmt::format("${}", kTokenVariable));
}

}  // namespace

void declare_connection_options(Options& options) {
  const auto read_later = [](const std::string& /*typed*/) {};
  const auto check_time = [](const std::string& typed) { parse_seconds(typed); };
  options.group("Connections");
  options.add("--token-file", "FILE", "Holds the bearer token; or set $QUERIST_TOKEN", read_later)
      .path();
  options.add("--tls-cert", "FILE", "This end's certificate chain (PEM)", read_later).path();
  options.add("--tls-key", "FILE", "The private key of --tls-cert (PEM)", read_later).path();
  options
      .add("--tls-ca", "FILE",
           "Who signed a grpcs:// oracle's certificate (PEM; default: the system's authorities)",
           read_later)
      .path();
  options.add("--insecure", "", "Go beyond loopback without TLS or a token", read_later);
  options.add(
      "--retry-for", "T",
      "How long to wait for an oracle that is unavailable (default 2s at the start, then 30s)",
      check_time);
  options.add("--keepalive", "T", "How often to probe a silent connection (default 310s)",
              check_time);
}

Security read_security(const Options& options, const std::string& authority_option) {
  return {.certificate = read_pem(options, "--tls-cert", "CERTIFICATE"),
          .key = read_pem(options, "--tls-key", "PRIVATE KEY"),
          .authority = read_pem(options, authority_option, "CERTIFICATE"),
          .token = read_token(options),
          .insecure = options.was_given("--insecure")};
}

ClientOptions read_client_options(const Options& options) {
  ClientOptions client{.security = read_security(options, "--tls-ca")};
  if (const auto time = options.given("--retry-for")) client.retry_for = parse_seconds(*time);
  if (const auto time = options.given("--keepalive")) client.keepalive = parse_seconds(*time);
  return client;
}

}  // namespace querist::cli
