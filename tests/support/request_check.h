#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "querist/proto/questions.h"

namespace querist::wire {

enum class Call : std::uint8_t { kClassify, kCheck, kConfirm, kCheckStream, kCheckConstraints };

template <typename Message>
Message parsed(std::string_view bytes) {
  const google::protobuf::LogSilencer silencer;
  Message message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw Malformed("it is not a " + message.GetTypeName());
  }
  return message;
}

/// Why a server with `schema` would refuse `bytes` as the request of `call`, if it would. It runs
/// the server's own checks and needs no server.
inline std::optional<std::string> request_problem(Call call, std::string_view bytes,
                                                  const Schema& schema) {
  try {
    switch (call) {
      case Call::kClassify: read_question(parsed<v1::ClassifyRequest>(bytes), schema); break;
      case Call::kCheck: read_question(parsed<v1::CheckRequest>(bytes), schema); break;
      case Call::kConfirm: read_question(parsed<v1::ConfirmRequest>(bytes), schema); break;
      case Call::kCheckConstraints:
        read_question(parsed<v1::CheckConstraintsRequest>(bytes), schema);
        break;
      case Call::kCheckStream:
        StreamedQuestion().read_changes(parsed<v1::CheckStreamRequest>(bytes), schema);
    }
    return std::nullopt;
  } catch (const Malformed& error) {
    return error.what();
  }
}

}  // namespace querist::wire
