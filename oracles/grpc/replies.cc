#include "querist/oracles/grpc/replies.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/limits.h"
#include "querist/logic/notation.h"
#include "querist/logic/random.h"

namespace querist::wire {
namespace {

/// Covers what makes two oracles the same one: the id, and the features but for their descriptions.
std::string fingerprint_of(const Description& description) {
  std::uint64_t state = 0;
  const auto fold = [&state](std::string_view text) {
    state = mix_text(mix(state, text.size()), text);
  };
  fold(description.oracle_id);
  for (const Feature& feature : description.schema) {
    fold(feature.name);
    fold(fmt::format("{} {}..{}", name_of(feature.kind), feature.min, feature.max));
    std::ranges::for_each(feature.values, fold);
  }
  return fmt::format("{:016x}", state);
}

template <typename Response>
void write_judgement(const Judgement& judgement, Response& out) {
  out.set_verdict(to_message(judgement.verdict));
  if (judgement.counterexample) write(*judgement.counterexample, *out.mutable_counterexample());
  if (judgement.guarantee) write(*judgement.guarantee, *out.mutable_guarantee());
}

template <typename Response>
Judgement read_judgement(const Response& response, const Schema& schema) {
  Judgement judgement{.verdict = read(response.verdict())};
  if (response.has_guarantee()) {
    judgement.guarantee = within("the guarantee", 0, [&] { return read(response.guarantee()); });
  }
  if (judgement.verdict != Verdict::kRefuted) {
    if (response.counterexample().ByteSizeLong() == 0) return judgement;
    throw Malformed(fmt::format("the verdict is \"{}\", yet it has a counterexample",
                                name_of(judgement.verdict)));
  }
  if (!response.has_counterexample()) {
    throw Malformed("the verdict is \"refuted\", but the counterexample is missing");
  }
  judgement.counterexample =
      within("the counterexample", 0, [&] { return read(response.counterexample(), schema); });
  if (judgement.counterexample->label == Label::kUnknown) {
    throw Malformed("the counterexample's label is \"unknown\", which refutes nothing");
  }
  return judgement;
}

}  // namespace

v1::DescribeResponse describe(const Oracle& oracle) {
  const Description& description = oracle.description;
  v1::DescribeResponse out;
  write(description.schema, *out.mutable_features());
  out.set_concept_name(as_utf8(description.concept_name));
  out.set_oracle_id(as_utf8(description.oracle_id));
  out.set_is_person(description.is_person);
  out.set_is_fast(description.is_fast);
  out.set_is_reliable(description.is_reliable);
  out.set_needs_controls(description.needs_controls);
  out.set_concurrency(static_cast<std::uint32_t>(description.concurrency));
  write(description.background, *out.mutable_background()->mutable_rules());
  write(description.declared, *out.mutable_declared());
  out.set_declared_id(as_utf8(description.declared_id));
  out.set_pool_size(description.pool.size());
  out.set_fingerprint(fingerprint_of(description));
  if (oracle.membership) out.add_capabilities(v1::CAPABILITY_MEMBERSHIP);
  if (oracle.equivalence) out.add_capabilities(v1::CAPABILITY_EQUIVALENCE);
  if (oracle.equivalence) out.add_capabilities(v1::CAPABILITY_CHECK_STREAM);
  if (oracle.implication) out.add_capabilities(v1::CAPABILITY_IMPLICATION);
  if (oracle.constraint_equivalence) out.add_capabilities(v1::CAPABILITY_CONSTRAINTS);
  if (oracle.constraint_equivalence) out.add_capabilities(v1::CAPABILITY_RELATIONS);
  if (oracle.combination) out.add_capabilities(v1::CAPABILITY_COMBINATIONS);
  if (description.answers_ranges) out.add_capabilities(v1::CAPABILITY_RANGES);
  if (description.honours_excusals) out.add_capabilities(v1::CAPABILITY_EXCUSALS);
  if (description.knows_envelope) out.add_capabilities(v1::CAPABILITY_ENVELOPE);
  if (oracle.dialogue) out.add_capabilities(v1::CAPABILITY_DIALOGUE);
  if (oracle.over_attributes) out.add_capabilities(v1::CAPABILITY_ATTRIBUTES);
  out.add_capabilities(v1::CAPABILITY_CANCEL);
  return out;
}

Description read_description(const v1::DescribeResponse& response) {
  if (response.pool_size() > limits::kRows) {
    throw Malformed(fmt::format("a pool of {} rows is past the limit of {}", response.pool_size(),
                                limits::kRows));
  }
  Description description{.schema = read(response.features()),
                          .concept_name = response.concept_name(),
                          .oracle_id = response.oracle_id(),
                          .is_person = response.is_person(),
                          .is_fast = response.is_fast(),
                          .is_reliable = response.is_reliable(),
                          .honours_excusals = has_capability(response, v1::CAPABILITY_EXCUSALS),
                          .knows_envelope = has_capability(response, v1::CAPABILITY_ENVELOPE),
                          .concurrency = std::max<std::size_t>(response.concurrency(), 1),
                          .needs_controls = response.needs_controls(),
                          .answers_ranges = has_capability(response, v1::CAPABILITY_RANGES)};
  description.background = within(
      "the background", 0, [&] { return read(response.background().rules(), description.schema); });
  if (!response.declared().empty()) {
    description.declared =
        within("the declared features", 0, [&] { return read(response.declared()); });
    description.declared_id = response.declared_id();
  }
  return description;
}

bool has_capability(const v1::DescribeResponse& response, v1::Capability capability) {
  return std::count(response.capabilities().begin(), response.capabilities().end(), capability) > 0;
}

bool lists_questions(const v1::DescribeResponse& response) {
  return has_capability(response, v1::CAPABILITY_MEMBERSHIP) ||
         has_capability(response, v1::CAPABILITY_EQUIVALENCE) ||
         has_capability(response, v1::CAPABILITY_IMPLICATION);
}

void write_reply(std::span<const Classification> answers, v1::ClassifyResponse& out) {
  const bool has_notes =
      std::ranges::any_of(answers, [](const Classification& a) { return !a.note.empty(); });
  const bool has_timeouts = std::ranges::any_of(answers, &Classification::timed_out);
  const bool has_outcomes =
      std::ranges::any_of(answers, [](const Classification& a) { return a.outcome != Outcome(); });
  for (const Classification& answer : answers) {
    if (has_outcomes) out.add_outcomes(as_utf8(to_text(answer.outcome)));
    if (has_timeouts) out.add_timed_out(answer.timed_out);
    out.add_labels(to_message(answer.label));
    if (has_notes) out.add_notes(as_utf8(answer.note));
  }
}

void write_reply(const Judgement& judgement, v1::CheckResponse& out) {
  write_judgement(judgement, out);
}

void write_reply(const Judgement& judgement, v1::CheckConstraintsResponse& out) {
  write_judgement(judgement, out);
}

void write_reply(const Judgement& judgement, v1::ConfirmResponse& out) {
  write_judgement(judgement, out);
}

void write_reply(Label label, v1::CanOccurResponse& out) { out.set_label(to_message(label)); }

std::vector<Classification> read_reply(const v1::ClassifyResponse& response, std::size_t asked) {
  const auto require_one_each = [asked](int given, std::string_view noun) {
    if (std::cmp_equal(given, asked)) return;
    throw Malformed(fmt::format("it gave {} for {}", counted(static_cast<std::size_t>(given), noun),
                                counted(asked, "instance")));
  };
  require_one_each(response.labels_size(), "label");
  if (!response.notes().empty()) require_one_each(response.notes_size(), "note");
  if (!response.timed_out().empty()) require_one_each(response.timed_out_size(), "timeout mark");
  if (!response.outcomes().empty()) require_one_each(response.outcomes_size(), "outcome");
  std::vector<Classification> answers;
  for (int i = 0; i < response.labels_size(); ++i) {
    answers.push_back(
        {within("answer", answers.size() + 1, [&] { return read(response.labels(i)); }),
         response.notes().empty() ? "" : response.notes(i),
         !response.timed_out().empty() && response.timed_out(i)});
    if (!response.outcomes().empty())
      answers.back().outcome = Outcome::from_text(response.outcomes(i));
  }
  return answers;
}

Judgement read_reply(const v1::CheckResponse& response, const Schema& schema) {
  return read_judgement(response, schema);
}

Judgement read_reply(const v1::CheckConstraintsResponse& response, const Schema& schema) {
  return read_judgement(response, schema);
}

Judgement read_reply(const v1::ConfirmResponse& response, const Schema& schema) {
  Judgement judgement = read_judgement(response, schema);
  if (judgement.counterexample && judgement.counterexample->label != Label::kPositive) {
    throw Malformed("the counterexample is a negative, and only a positive can break a rule");
  }
  return judgement;
}

}  // namespace querist::wire
