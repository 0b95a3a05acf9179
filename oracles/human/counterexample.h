#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "querist/oracles/human/desk.h"

// Helps a person to describe a positive that breaks a rule.
namespace querist {

/// What is known of one feature before the person starts.
struct Prefill {
  enum class Source : std::uint8_t {
    kOpen,        ///< The person is to say.
    kPremise,     ///< The rule's premise gives it.
    kConclusion,  ///< No other value breaks the rule.
    kForced,      ///< Certain rules leave no other value. The person has not said so.
  };
  bool operator==(const Prefill&) const = default;

  Value value = kUnknownValue;
  Source source = Source::kOpen;
};

/// One for each feature as written.
std::vector<Prefill> prefilled(const Rule& rule, const DeskView& view, const Wording& wording);

/// Whether a counterexample may leave values unknown. A learner of concepts would take an unknown
/// value for one that does not matter.
bool allows_unknown_values(const DeskView& view);

/// What a form starts with. A value that only the rules force stays unknown where it may, so that
/// it goes with them if they are taken back.
std::vector<Value> starting_values(const std::vector<Prefill>& prefill, const DeskView& view);

/// The refutation `id` of the history, if there is one.
const Answer* editable_answer(const DeskView& view, std::int64_t id);

/// What a yes, a no or a "don't know" says of a rule.
Verdict verdict_on_rule(Label said);

struct Objection {
  std::string reason;
  std::optional<std::int64_t> answer_id;  ///< The confirmation that stands in the way, if one does.
};

/// Why `written`, over the features as written, is no counterexample to `rule`, if it is none.
std::optional<Objection> objection_to(const Instance& written, const Rule& rule,
                                      const DeskView& view, const Wording& wording);

/// Why a person cannot have meant to forbid `never`, if that is so.
std::optional<std::string> statement_problem(const Conjunction& never, const Schema& features);

/// The answer for a counterexample that met no objection.
Judgement refutation(const Instance& written, std::string name, const Wording& wording);

}  // namespace querist
