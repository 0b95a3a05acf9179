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
    kForced,      ///< Certain rules leave no other value.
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

struct Objection {
  std::string reason;
  std::optional<std::int64_t> answer_id;  ///< The confirmation that stands in the way, if one does.
};

/// Why `written`, over the features as written, is no counterexample to `rule`, if it is none.
std::optional<Objection> objection_to(const Instance& written, const Rule& rule,
                                      const DeskView& view, const Wording& wording);

/// The answer for a counterexample that met no objection.
Finding refutation(const Instance& written, std::string name, const Wording& wording);

}  // namespace querist
