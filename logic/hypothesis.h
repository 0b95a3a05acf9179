#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/horn/horn.h"

namespace querist {

/// Rules and a concept are special cases of constraints, and have faster ways of their own.
using Hypothesis = std::variant<HornTheory, Conjunction, Constraints>;

Label classify(const Hypothesis& hypothesis, const Instance& instance);

/// Whether `example` shows that `hypothesis` is wrong, whatever its unknown values are.
bool refutes(const Example& example, const Hypothesis& hypothesis);

/// The Horn theory with the same positives as a conjunction over a Boolean schema.
HornTheory as_horn_theory(const Conjunction& conjunction, std::size_t attributes);

/// An instance that one covers and the other does not, labelled as `truth` labels it, if there is
/// one. Where either is rules, `schema` must be Boolean.
std::optional<Example> find_difference(const Hypothesis& truth, const Hypothesis& guess,
                                       const Schema& schema);

/// Names a hypothesis as it is written, whatever the order of its rules. Answer stores hold these.
using Digest = std::array<std::uint64_t, 2>;
Digest digest_of(const Hypothesis& hypothesis);

}  // namespace querist
