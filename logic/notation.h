#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/horn/horn.h"

// The notation of .horn, .concept and .constraints files, which messages and traces use too.
namespace querist {

/// `name`, in double quotes where it would clash with the syntax. Inside the quotes a backslash
/// escapes `"` and `\`, and a control character is `\xNN`.
std::string quoted_name(std::string_view name);

/// `A & B`, or `true` for the empty set.
std::string to_text(const AttributeSet& attributes, const Schema& schema);
/// `A & B -> C`, `A -> false`, `true -> B`.
std::string to_text(const Rule& rule, const Schema& schema);
/// `Sky = [Sunny, Cloudy] & Wet & not Cold & 3 <= Age <= 9`, `true` or `false`.
std::string to_text(const Conjunction& conjunction, const Schema& schema);
/// As in a conjunction, or with `!=` where that is shorter: `Paper != Label`, `Copies != [3..9]`.
std::string to_text(const Condition& condition, const Schema& schema);
/// `lo <= hi + 1`, `hi is a power of 2`.
std::string to_text(const Relation& relation, const Schema& schema);
/// Such conditions and relations with ` & ` between them, `true` or `false`.
std::string combination_text(const Conjunction& combination, const Schema& schema);
/// A line of a .constraints file: `never: Duplex & Paper != A4`, `always: lo <= hi`, or
/// `shared -> x * y <= 1024`.
std::string constraint_text(const Conjunction& never, const Schema& schema);
/// Over a Boolean schema `{A, C, D?}`: what is true, and what is unknown. Over any other
/// `(Sky = Sunny, Wet = true, Age = ?)`.
std::string to_text(const Instance& instance, const Schema& schema);

/// The values of `set` in order, each as `name` gives it. Three or more in a row of an ordered
/// feature are one part: the two ends around `to`.
std::vector<std::string> value_parts(const ValueSet& set, const Feature& feature,
                                     std::string_view to,
                                     const std::function<std::string(Value)>& name);

/// "A", "A and B", "A, B and C"; with commas alone where `last_word` is empty.
std::string listed(const std::vector<std::string>& items, std::string_view last_word = "and");

/// "1 rule", "2 rules". `plural` is for a noun that takes more than an s.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

}  // namespace querist
