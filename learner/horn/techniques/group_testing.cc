// Adaptive group testing: drop a group of attributes from a negative, and keep what is left if
// that is negative too. It assumes nothing about the premise's length, and so takes over where
// premise splitting finds no short candidate.

#include "querist/learner/horn/techniques/group_testing.h"

#include <fmt/core.h>

#include <algorithm>

namespace querist::horn {

AttributeSet shrunk(AttributeSet x, const WorkingTheory& theory, const Evidence& evidence,
                    Questioner& questioner, Random& random) {
  evidence.explain([&] {
    return fmt::format("Which attributes of {} make it negative? Leave some out and see.",
                       evidence.text(x));
  });
  std::vector<std::size_t> untested = x.members();
  random.shuffle(untested);
  std::vector<std::size_t> implied;  // These could not be left out; in a smaller `x` they may be.
  std::size_t group = std::max<std::size_t>(1, untested.size() / 4);
  while (!untested.empty()) {
    group = std::min(group, untested.size());
    AttributeSet rest = x;
    for (const std::size_t attribute : std::span(untested).last(group)) rest.erase(attribute);
    rest = theory.close(rest).value_or(x) & x;
    if (rest != x && questioner.ask(rest) == Label::kNegative) {
      x = rest;
      untested.resize(untested.size() - group);
      untested.insert(untested.begin(), implied.begin(), implied.end());
      implied.clear();
      group += 1 + (group / 2);
    } else if (group > 1) {
      group /= 2;
    } else {
      if (rest == x) implied.push_back(untested.back());
      untested.pop_back();
    }
  }
  return x;
}

}  // namespace querist::horn
