// Adaptive group testing: drop a group of attributes from a negative, and keep what is left if
// that is negative too. Groups grow while that works, and shrink while it does not.

#include "querist/learner/horn/shrinking.h"

#include <algorithm>

namespace querist::horn {

AttributeSet shrunk(AttributeSet x, const WorkingTheory& theory, const Evidence& evidence,
                    const std::function<Label(const AttributeSet&)>& ask, Random& random) {
  std::vector<std::size_t> order = x.members();
  random.shuffle(order);
  std::size_t group = std::max<std::size_t>(1, order.size() / 3);
  while (!order.empty()) {
    group = std::min(group, order.size());
    AttributeSet rest = x;
    for (std::size_t i = 1; i <= group; ++i) rest.erase(order[order.size() - i]);
    rest = theory.close(rest).value_or(x) & x;
    if (rest == x ||
        (ask(rest) == Label::kNegative && evidence.positives().closure(rest) != rest)) {
      x = rest;
      order.resize(order.size() - group);
    } else if (group > 1) {
      group /= 2;
    } else {
      order.pop_back();
      group = std::max<std::size_t>(1, order.size() / 2);
    }
  }
  return x;
}

}  // namespace querist::horn
