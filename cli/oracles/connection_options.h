#pragma once

#include <string>

#include "querist/cli/options.h"
#include "querist/oracles/grpc/client.h"

// The options of a connection. `serve` shares the certificate, the token and --insecure with the
// client that it may have, so they are declared once and read back from the table by name.
namespace querist::cli {

inline constexpr const char* kTokenVariable = "QUERIST_TOKEN";

void declare_connection_options(Options& options);

/// Reads the files that the options name. `authority_option` is the one that says whom to trust.
/// Throws InputError, whose message never holds a file's content.
Security read_security(const Options& options, const std::string& authority_option);

ClientOptions read_client_options(const Options& options);

}  // namespace querist::cli
