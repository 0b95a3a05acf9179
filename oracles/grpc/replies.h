#pragma once

#include <span>
#include <vector>

#include "querist/oracles/interfaces/oracle.h"
#include "querist/proto/messages.h"

// An oracle's replies as messages, and back. Each read function throws Malformed.
namespace querist::wire {

/// The metadata of CAPABILITY_ATTRIBUTES.
inline constexpr const char* kFeaturesKey = "querist-features";
inline constexpr const char* kAttributesValue = "attributes";

v1::DescribeResponse describe(const Oracle& oracle);
/// All but the pool, which has calls of its own.
Description read_description(const v1::DescribeResponse& response);
bool has_capability(const v1::DescribeResponse& response, v1::Capability capability);
/// Whether it says which kinds of question it answers. An oracle of the base contract does not.
bool lists_questions(const v1::DescribeResponse& response);

void write_reply(std::span<const Classification> answers, v1::ClassifyResponse& out);
void write_reply(const Judgement& judgement, v1::CheckResponse& out);
void write_reply(const Judgement& judgement, v1::CheckConstraintsResponse& out);
void write_reply(const Judgement& judgement, v1::ConfirmResponse& out);
void write_reply(Label label, v1::CanOccurResponse& out);

std::vector<Classification> read_reply(const v1::ClassifyResponse& response, std::size_t asked);
Judgement read_reply(const v1::CheckResponse& response, const Schema& schema);
Judgement read_reply(const v1::CheckConstraintsResponse& response, const Schema& schema);
Judgement read_reply(const v1::ConfirmResponse& response, const Schema& schema);

}  // namespace querist::wire
