#pragma once

#include "querist/oracles/interfaces/dialogue.h"
#include "querist/proto/messages.h"
#include "querist/v1/dialogue.pb.h"

// The messages of dialogue.proto. As in proto/messages.h, each read() throws Malformed.
namespace querist::wire {

v1::ShowRequest to_message(const Progress& progress);
v1::ListenResponse to_message(const Instruction& instruction, const Schema& schema);

Progress read(const v1::ShowRequest& request, const Schema& schema);
Instruction read(const v1::ListenResponse& response, const Schema& schema);

}  // namespace querist::wire
