#include "querist/learner/horn/positives.h"

namespace querist::horn {

std::optional<Rule> Positives::short_rule_against(const AttributeSet& x) const {
  const Rule strongest = strongest_rule(x);
  if (is_void(strongest)) return std::nullopt;
  const AttributeSet none(x.universe());
  Rule rule{none, none, strongest.impossible};
  AttributeSet refuting = AttributeSet::full(size());
  if (!rule.impossible) {
    const std::size_t head = *strongest.conclusion.begin();
    rule.conclusion.insert(head);
    for (std::size_t i = 0; i < refuting.words().size(); ++i)
      refuting.words()[i] &= ~column(head)[i];
    for (const std::size_t row : incomplete_) {
      if (rows_[row].possible.contains(head)) refuting.erase(row);
    }
  }
  // Take the conditions that rule out a refuting row, and then drop those that later ones replace.
  AttributeSet left = refuting;
  for (const std::size_t condition : x) {
    AttributeSet::Word ruled_out = 0;
    for (std::size_t i = 0; i < left.words().size(); ++i) {
      ruled_out |= left.words()[i] & ~column(condition)[i];
      left.words()[i] &= column(condition)[i];
    }
    if (ruled_out != 0) rule.premise.insert(condition);
  }
  const std::vector<std::size_t> taken = rule.premise.members();
  const auto cut = [&](AttributeSet& rows, std::size_t condition) {
    for (std::size_t i = 0; i < rows.words().size(); ++i) rows.words()[i] &= column(condition)[i];
  };
  std::vector<AttributeSet> left_by_later(taken.size(), refuting);
  for (std::size_t i = taken.size(); i-- > 1;)
    cut(left_by_later[i - 1] = left_by_later[i], taken[i]);
  for (std::size_t i = 0; i < taken.size(); ++i) {
    if (refuting.intersects(left_by_later[i])) {
      cut(refuting, taken[i]);
    } else {
      rule.premise.erase(taken[i]);
    }
  }
  return rule;
}

}  // namespace querist::horn
