#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "querist/logic/hypothesis.h"
#include "querist/logic/result.h"

// How the answer store writes values into text cells; docs/contributing/answer-store.md has the
// grammar.
namespace querist::cells {

/// A cell is not what the writers below write.
class BadCell : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string write(const Instance& instance);
std::string write(const Rule& rule);
std::string write(const Hypothesis& hypothesis);
std::string write(const HornTheory& theory);
std::string write(const Conjunction& conjunction);
std::string write(const Constraints& constraints);
std::string write(const Digest& digest);
std::string write(const Guarantee& guarantee);

Instance read_instance(std::string_view cell, const Schema& schema);
Rule read_rule(std::string_view cell, const Schema& schema);
Hypothesis read_hypothesis(std::string_view cell, const Schema& schema);
Conjunction read_conjunction(std::string_view cell, const Schema& schema);
bool holds_rules(std::string_view cell);
bool holds_constraints(std::string_view cell);
Constraints read_constraints(std::string_view cell, const Schema& schema);
Digest read_digest(std::string_view cell);
Guarantee read_guarantee(std::string_view cell);

/// The one of `candidates` whose name_of() is `cell`.
template <typename Enum>
Enum read_name(std::string_view cell, std::initializer_list<Enum> candidates) {
  for (const Enum candidate : candidates) {
    if (name_of(candidate) == cell) return candidate;
  }
  throw BadCell("a cell holds an unknown word");
}

}  // namespace querist::cells
