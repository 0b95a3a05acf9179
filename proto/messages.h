#pragma once

#include <string>
#include <string_view>

#include "querist/logic/answer.h"
#include "querist/logic/error.h"
#include "querist/logic/guarantee.h"
#include "querist/v1/oracle.pb.h"

// The values of logic/ as messages, and back. Each read() checks all that the contract says of a
// message and throws Malformed, so what it returns is safe to use with `schema`.
namespace querist::wire {

/// A message breaks the contract. The text says how; whoever catches it adds the sender.
class Malformed : public Error {
 public:
  using Error::Error;
};

template <typename Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

/// `text` with U+FFFD for whatever is not UTF-8, which a string field cannot carry.
std::string as_utf8(std::string_view text);

void write(const Schema& schema, Repeated<v1::Feature>& out);
void write(const Instance& instance, v1::Instance& out);
void write(const Example& example, v1::Example& out);
void write(const Rule& rule, v1::Rule& out);
void write(const HornTheory& theory, Repeated<v1::Rule>& out);
void write(const Hypothesis& hypothesis, const Schema& schema, v1::Hypothesis& out);
void write(const Constraints& constraints, const Schema& schema, Repeated<v1::Conjunction>& out);
void write(const Conjunction& combination, const Schema& schema, v1::Conjunction& out);
void write(const Guarantee& guarantee, v1::Guarantee& out);
v1::Label to_message(Label label);
v1::Verdict to_message(Verdict verdict);

Schema read(const Repeated<v1::Feature>& features);
Instance read(const v1::Instance& instance, const Schema& schema);
Example read(const v1::Example& example, const Schema& schema);
Rule read(const v1::Rule& rule, const Schema& schema);
HornTheory read(const Repeated<v1::Rule>& rules, const Schema& schema);
Conjunction read(const v1::Conjunction& conjunction, const Schema& schema);
Constraints read(const Repeated<v1::Conjunction>& forbidden, const Schema& schema);
Hypothesis read(const v1::Hypothesis& hypothesis, const Schema& schema);
Guarantee read(const v1::Guarantee& guarantee);
Label read(v1::Label label);
Verdict read(v1::Verdict verdict);

/// Returns `read_part()`. Where that fails, names the part: "instance 3: ...". `number` counts
/// from 1, and 0 leaves it out.
template <typename Read>
auto within(std::string_view part, std::size_t number, const Read& read_part) {
  try {
    return read_part();
  } catch (const Malformed& error) {
    const std::string place = number == 0 ? "" : " " + std::to_string(number);
    throw Malformed(std::string(part) + place + ": " + error.what());
  }
}

}  // namespace querist::wire
