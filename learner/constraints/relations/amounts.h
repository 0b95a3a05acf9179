#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "querist/learner/constraints/messages.h"
#include "querist/learner/constraints/relations/term.h"

namespace querist::constraints {

/// The numbers that messages quote, as in "needs 50176 bytes, has 49152", and their formulas. They
/// only suggest terms, which must then fit the answers like any other.
class QuotedAmounts {
 public:
  explicit QuotedAmounts(const FeatureNumbers& numbers) : numbers_(numbers) {}

  void add(MessageKinds::Kind kind, std::string_view message, const Instance& refused);
  /// Looks for the formulas that are missing. Returns the kinds that have new terms.
  std::vector<MessageKinds::Kind> fit();

  /// Each compares two amounts of the message, or one with a limit.
  [[nodiscard]] const std::vector<NumberTerm>& terms(MessageKinds::Kind kind) const;
  /// Whether an amount has no formula, and more refusals may still give it one.
  [[nodiscard]] bool wants_refusals(MessageKinds::Kind kind) const;

 private:
  /// The numbers at one place of a message.
  struct Series {
    std::vector<Value> amounts;
    std::optional<Polynomial> formula;  ///< Over the features.
  };
  struct Quotes {
    std::vector<std::vector<Value>> points;
    std::vector<Series> series;
    std::vector<NumberTerm> terms;
    std::size_t fitted = 0;  ///< How many points there were at the last search.
  };

  void add_term(Quotes& quotes, const Polynomial& left, const std::optional<Polynomial>& right);

  const FeatureNumbers& numbers_;
  std::map<MessageKinds::Kind, Quotes> quotes_;
};

}  // namespace querist::constraints
