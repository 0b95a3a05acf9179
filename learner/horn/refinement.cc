#include "querist/learner/horn/refinement.h"

#include <fmt/core.h>

namespace querist::horn {

std::optional<std::size_t> find_refinable(const HornTheory& rules, const AttributeSet& x,
                                          const Evidence& evidence,
                                          const std::function<Label(const AttributeSet&)>& ask) {
  const auto text = [&](const AttributeSet& set) { return evidence.text(set); };
  for (std::size_t place = 0; place < rules.size(); ++place) {
    const AttributeSet& stored = rules[place].premise;
    if (stored.is_subset_of(x)) continue;
    const AttributeSet shared = stored & x;
    evidence.explain([&] {
      return fmt::format(
          "The counterexample shares {} with the stored negative {}. If that is "
          "negative too, one shorter rule may explain both.",
          text(shared), text(stored));
    });
    if (ask(shared) != Label::kNegative) continue;
    evidence.explain([&] { return fmt::format("{} replaces {}.", text(shared), text(stored)); });
    return place;
  }
  evidence.explain([&] {
    return fmt::format("{} shortens no stored negative, so it starts a new rule.", text(x));
  });
  return std::nullopt;
}

}  // namespace querist::horn
