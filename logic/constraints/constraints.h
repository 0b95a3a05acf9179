#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/outcome.h"

namespace querist {

/// Forbidden combinations of values: an instance is positive unless one of them covers it. Each is
/// in normal form. Every other form of hypothesis converts to this one exactly.
struct Constraints {
  bool operator==(const Constraints&) const = default;

  std::vector<Conjunction> forbidden;
};

/// Negative where one constraint covers the instance whatever its unknown values are, and positive
/// where none can. Unknown otherwise, even if several constraints together settle it.
Label classify(const Constraints& constraints, const Instance& instance);

/// A forbidden combination with what is known about it.
struct Constraint {
  bool operator==(const Constraint&) const = default;

  Conjunction never;
  bool certain = false;  ///< Given, confirmed, or refused for every instance that it covers.
  std::string reason;    ///< Optional: the oracle's own words.
  /// Optional: an instance that the oracle refused for it, and that breaks few others.
  std::optional<Instance> example;
  std::string command;  ///< Optional: a line for a shell that runs `example`.
  Outcome outcome;      ///< Optional: how that run ended.
};

Constraints forbidden_by(const std::vector<Constraint>& constraints);

/// What `when -> required` forbids. Both `when` and the result are in normal form.
Conjunction breach_of(const Relation& required, Conjunction when = {});

bool has_relations(const Constraints& constraints);
bool has_relations(const std::vector<Constraint>& constraints);

}  // namespace querist
