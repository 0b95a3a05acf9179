#include "querist/oracles/grpc/dialogue_messages.h"

#include <fmt/core.h>

#include "querist/formats/result_file.h"

namespace querist::wire {
namespace {

// The enums of dialogue.proto have the order of their C++ twins, after UNSPECIFIED.
template <typename Wire, typename Enum>
Wire wire_twin(Enum value) {
  return static_cast<Wire>(static_cast<int>(value) + 1);
}

template <typename Enum>
Enum twin_of(int value, Enum last, std::string_view what) {
  if (value < 1 || value - 1 > static_cast<int>(last)) {
    throw Malformed(fmt::format("{} is no {}", value, what));
  }
  return static_cast<Enum>(value - 1);
}

void write_answers(const std::vector<Answer>& answers, Repeated<v1::PastAnswer>& out) {
  for (const Answer& answer : answers) {
    v1::PastAnswer& message = *out.Add();
    message.set_id(answer.id);
    message.set_kind(wire_twin<v1::QuestionKind>(answer.kind));
    if (answer.example) write(*answer.example, *message.mutable_example());
    message.set_verdict(to_message(answer.verdict));
    if (answer.rule) write(*answer.rule, *message.mutable_rule());
    message.set_source(as_utf8(answer.source));
    message.set_time_ms(answer.time_ms);
  }
}

std::vector<Answer> read_answers(const Repeated<v1::PastAnswer>& messages, const Schema& schema) {
  std::vector<Answer> answers;
  for (const v1::PastAnswer& message : messages) {
    Answer answer{.id = message.id(),
                  .kind = twin_of(message.kind(), QuestionKind::kImplication, "kind of question"),
                  .verdict = read(message.verdict()),
                  .source = message.source(),
                  .time_ms = message.time_ms()};
    if (answer.kind == QuestionKind::kMembership || message.has_example()) {
      answer.example = read(message.example(), schema);
    }
    if (answer.kind == QuestionKind::kImplication) answer.rule = read(message.rule(), schema);
    answers.push_back(std::move(answer));
  }
  return answers;
}

std::vector<Example> read_examples(const Repeated<v1::Example>& messages, const Schema& schema) {
  std::vector<Example> examples;
  for (const v1::Example& message : messages) examples.push_back(read(message, schema));
  return examples;
}

Result read_result_so_far(const std::string& json, const Schema& schema) {
  try {
    Result result = parse_result(json, "result_json");
    if (const auto difference =
            schema_difference(result.schema, "the result", schema, "the oracle")) {
      throw Malformed(*difference);
    }
    return result;
  } catch (const InputError& error) {
    throw Malformed(error.what());
  }
}

}  // namespace

v1::ShowRequest to_message(const Progress& progress) {
  v1::ShowRequest request;
  request.set_stage(wire_twin<v1::Stage>(progress.stage));
  request.set_result_json(result_json(progress.result));
  write_answers(progress.history, *request.mutable_history());
  for (const Example& example : progress.examples) write(example, *request.add_examples());
  write(progress.certain_rules, *request.mutable_certain_rules());
  request.set_asked(progress.asked);
  for (const std::string& size : progress.earlier_sizes) request.add_earlier_sizes(size);
  v1::Clash& clash = *request.mutable_clash();
  write_answers(progress.clash.answers, *clash.mutable_answers());
  for (const Example& example : progress.clash.given) write(example, *clash.add_given());
  write(progress.clash.given_rules, *clash.mutable_given_rules());
  return request;
}

v1::ListenResponse to_message(const Wish& wish) {
  v1::ListenResponse response;
  response.set_kind(wire_twin<v1::WishKind>(wish.kind));
  response.set_answer_id(wish.answer_id);
  if (wish.kind == Wish::Kind::kChange) response.set_label(to_message(wish.label));
  return response;
}

Progress read(const v1::ShowRequest& request, const Schema& schema) {
  const v1::Clash& clash = request.clash();
  return {.stage = twin_of(request.stage(), Stage::kEnded, "stage"),
          .result = read_result_so_far(request.result_json(), schema),
          .history = read_answers(request.history(), schema),
          .examples = read_examples(request.examples(), schema),
          .certain_rules = read(request.certain_rules(), schema),
          .asked = request.asked(),
          .earlier_sizes = {request.earlier_sizes().begin(), request.earlier_sizes().end()},
          .clash = {read_answers(clash.answers(), schema), read_examples(clash.given(), schema),
                    read(clash.given_rules(), schema)}};
}

Wish read(const v1::ListenResponse& response) {
  Wish wish{twin_of(response.kind(), Wish::Kind::kStop, "kind of wish"), response.answer_id()};
  if (wish.kind == Wish::Kind::kChange) wish.label = read(response.label());
  return wish;
}

}  // namespace querist::wire
