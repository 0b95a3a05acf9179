#pragma once

#include <string>
#include <vector>

#include "querist/cli/oracles/oracle_kind.h"

namespace querist::cli {

/// Runs this program as `querist serve SERVE_ARGUMENTS` on a private socket, and returns a client
/// for it. The child shares stdin and stderr, is started again a few times if it dies, and ends
/// with the last of the result's pointers or with this process, however that ends.
///
/// Throws InputError where the child refuses its file or its call, and Error for other failures.
Oracle start_child_oracle(const OracleSpec& spec, const std::vector<std::string>& serve_arguments);

}  // namespace querist::cli
