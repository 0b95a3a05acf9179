#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "querist/logic/feature.h"

namespace querist::wire {

enum class Call : std::uint8_t { kClassify, kCheck, kConfirm, kCheckStream };

/// Why a server with `schema` would refuse `bytes` as the request of `call`, if it would. It runs
/// the server's own checks and needs no server, which suits a fuzzer.
std::optional<std::string> request_problem(Call call, std::string_view bytes, const Schema& schema);

}  // namespace querist::wire
