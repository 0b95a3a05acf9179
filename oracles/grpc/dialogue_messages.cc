#include "querist/oracles/grpc/dialogue_messages.h"

#include <fmt/core.h>

#include "querist/formats/result_file.h"
#include "querist/logic/constraints/ordered_numbers.h"
#include "querist/logic/form.h"
#include "querist/proto/questions.h"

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

void write_answers(const std::vector<Answer>& answers, const Schema& declared,
                   Repeated<v1::PastAnswer>& out) {
  for (const Answer& answer : answers) {
    v1::PastAnswer& message = *out.Add();
    message.set_id(answer.id);
    message.set_kind(wire_twin<v1::QuestionKind>(answer.kind));
    if (answer.example) write(*answer.example, *message.mutable_example());
    message.set_verdict(to_message(answer.verdict));
    if (answer.rule) write(*answer.rule, *message.mutable_rule());
    message.set_source(as_utf8(answer.source));
    message.set_time_ms(answer.time_ms);
    if (answer.combination) write(*answer.combination, declared, *message.mutable_combination());
    if (const auto* all = answer.constraints())
      write(*all, declared, *message.mutable_constraints());
    message.set_giver(as_utf8(answer.giver));
    message.set_put_as(static_cast<v1::PutAs>(answer.put_as));
  }
}

std::vector<Answer> read_answers(const Repeated<v1::PastAnswer>& messages, const Schema& schema,
                                 const Schema& declared) {
  std::vector<Answer> answers;
  for (const v1::PastAnswer& message : messages) {
    Answer answer{.id = message.id(),
                  .kind = twin_of(message.kind(), QuestionKind::kCombination, "kind of question"),
                  .verdict = read(message.verdict()),
                  .source = message.source(),
                  .time_ms = message.time_ms(),
                  .giver = message.giver(),
                  .put_as = read(message.put_as())};
    if (answer.kind == QuestionKind::kMembership || message.has_example()) {
      answer.example = read(message.example(), schema);
    }
    if (message.has_rule()) answer.rule = read(message.rule(), schema);
    if (!message.constraints().empty()) answer.hypothesis = read(message.constraints(), declared);
    if (answer.kind == QuestionKind::kCombination) {
      answer.combination = read(message.combination(), message.put_as(), declared);
    }
    answers.push_back(std::move(answer));
  }
  return answers;
}

std::vector<Example> read_examples(const Repeated<v1::Example>& messages, const Schema& schema) {
  std::vector<Example> examples;
  for (const v1::Example& message : messages) examples.push_back(read(message, schema));
  return examples;
}

bool has_label(const Instruction& instruction) {
  return instruction.kind == Instruction::Kind::kChange ||
         instruction.kind == Instruction::Kind::kSettle;
}
bool has_example(const Instruction& instruction) {
  return instruction.kind == Instruction::Kind::kEdit ||
         instruction.kind == Instruction::Kind::kLabel;
}
bool has_rule(const Instruction& instruction) {
  return instruction.kind == Instruction::Kind::kState ||
         instruction.kind == Instruction::Kind::kSettle;
}

Result read_result_so_far(const std::string& json, const Schema& schema) {
  try {
    Result result = parse_result(json, "result_json");
    if (const auto difference = schema_difference(with_numbers_ordered(result.schema), "the result",
                                                  with_numbers_ordered(schema), "the oracle")) {
      throw Malformed(*difference);
    }
    return result;
  } catch (const InputError& error) {
    throw Malformed(error.what());
  }
}

}  // namespace

v1::ShowRequest to_message(const Progress& progress) {
  const Schema& declared = declared_features(progress.result);
  v1::ShowRequest request;
  request.set_stage(wire_twin<v1::Stage>(progress.stage));
  request.set_result_json(result_json(progress.result));
  write_answers(progress.history, declared, *request.mutable_history());
  for (const Example& example : progress.examples) write(example, *request.add_examples());
  write(progress.certain_rules, *request.mutable_certain_rules());
  request.set_asked(progress.asked);
  for (const std::string& size : progress.earlier_sizes) request.add_earlier_sizes(size);
  v1::Clash& clash = *request.mutable_clash();
  write_answers(progress.clash.answers, declared, *clash.mutable_answers());
  for (const Example& example : progress.clash.given) write(example, *clash.add_given());
  write(progress.clash.given_rules, *clash.mutable_given_rules());
  write(progress.clash.given_constraints, declared, *clash.mutable_given_constraints());
  if (progress.clash.rule) write(*progress.clash.rule, declared, *clash.mutable_rule());
  request.set_run(as_utf8(progress.run));
  request.set_giver(as_utf8(progress.giver));
  request.set_questions_left(progress.questions_left.value_or(0));
  request.set_last_deed(wire_twin<v1::Deed>(progress.last_action));
  request.set_takes_statements(progress.takes_statements);
  request.set_is_check(progress.is_check);
  request.set_can_look_further(progress.can_look_further);
  v1::PoolProgress& pool = *request.mutable_pool();
  pool.set_size(progress.pool.size);
  pool.set_open(progress.pool.open);
  pool.set_asked_row(as_utf8(progress.pool.asked_row));
  for (const Example& row : progress.pool.rows) write(row, *pool.add_rows());
  pool.set_table_csv(as_utf8(progress.pool.table_csv));
  return request;
}

v1::ListenResponse to_message(const Instruction& instruction, const Schema& schema) {
  v1::ListenResponse response;
  response.set_kind(wire_twin<v1::WishKind>(instruction.kind));
  response.set_answer_id(instruction.answer_id);
  response.set_is_undo(instruction.is_undo);
  if (has_label(instruction)) response.set_label(to_message(instruction.label));
  if (has_example(instruction))
    write(instruction.counterexample, *response.mutable_counterexample());
  if (has_rule(instruction)) write(instruction.never, schema, *response.mutable_never());
  return response;
}

Progress read(const v1::ShowRequest& request, const Schema& schema) {
  const v1::Clash& clash = request.clash();
  const v1::PoolProgress& pool = request.pool();
  const Result result = read_result_so_far(request.result_json(), schema);
  const Schema& declared = declared_features(result);
  Progress progress{
      .stage = twin_of(request.stage(), Stage::kEnded, "stage"),
      .result = result,
      .history = read_answers(request.history(), schema, declared),
      .examples = read_examples(request.examples(), schema),
      .certain_rules = read(request.certain_rules(), schema),
      .asked = request.asked(),
      .earlier_sizes = {request.earlier_sizes().begin(), request.earlier_sizes().end()},
      .clash = {read_answers(clash.answers(), schema, declared),
                read_examples(clash.given(), schema), read(clash.given_rules(), schema),
                read(clash.given_constraints(), declared)},
      .run = request.run(),
      .giver = request.giver(),
      .takes_statements = request.takes_statements(),
      .pool = {pool.size(), pool.open(), pool.asked_row(), read_examples(pool.rows(), schema),
               pool.table_csv()},
      .is_check = request.is_check(),
      .can_look_further = request.can_look_further()};
  if (clash.has_rule()) progress.clash.rule = read(clash.rule(), declared);
  if (request.questions_left() > 0) progress.questions_left = request.questions_left();
  if (request.last_deed() != v1::DEED_UNSPECIFIED) {
    progress.last_action = twin_of(request.last_deed(), Action::kSettlement, "deed");
  }
  return progress;
}

Instruction read(const v1::ListenResponse& response, const Schema& schema) {
  Instruction instruction{
      .kind = twin_of(response.kind(), Instruction::Kind::kLabel, "kind of wish"),
      .answer_id = response.answer_id(),
      .is_undo = response.is_undo()};
  if (has_label(instruction)) instruction.label = read(response.label());
  if (has_example(instruction))
    instruction.counterexample = read(response.counterexample(), schema);
  if (has_rule(instruction)) instruction.never = read(response.never(), schema);
  return instruction;
}

}  // namespace querist::wire
