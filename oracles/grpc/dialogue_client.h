#pragma once

#include <memory>

#include "querist/oracles/grpc/connection.h"
#include "querist/oracles/interfaces/dialogue.h"

namespace querist {

/// The Dialogue at the other end of `connection`. While it listens it reconnects by itself, and
/// brings an oracle that was restarted up to date.
std::shared_ptr<Dialogue> dialogue_client(std::shared_ptr<const Connection> connection);

}  // namespace querist
