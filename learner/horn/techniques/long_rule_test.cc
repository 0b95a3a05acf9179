// Envelope guesses end soon on a table, and hardly ever on a theory of a few short rules. To tell
// the two apart, ask about new combinations that break no rule of one or two conditions: such a
// theory accepts most of them, and a table few.

#include "querist/learner/horn/techniques/long_rule_test.h"

#include <numeric>

#include "querist/learner/horn/tuning.h"

namespace querist::horn {
namespace {

/// A set that grows, and stays closed under the positives' rules of one or two conditions.
class PairClosure {
 public:
  PairClosure(const Positives& positives, const AttributeSet& given)
      : positives_(positives), given_(given), set_(given) {}

  /// Returns whether it could.
  bool add(std::size_t attribute) {
    AttributeSet larger = set_.with(attribute);
    for (AttributeSet done = set_; done != larger;) {
      const std::size_t next = *(larger - done).begin();
      done.insert(next);
      for (const std::size_t other : done - given_) {
        if (++pairs_ > kMostPairsPerDraw) return false;
        const auto implied = positives_.closure({given_.universe(), {next, other}});
        if (!implied) return false;
        larger |= *implied;
      }
    }
    set_ = std::move(larger);
    return true;
  }

  [[nodiscard]] const AttributeSet& set() const { return set_; }

 private:
  const Positives& positives_;
  AttributeSet given_;
  AttributeSet set_;
  std::size_t pairs_ = 0;
};

/// One step past the first set that is no intersection of positives, where there is such a step:
/// a table may well have a row that is only just new.
std::optional<AttributeSet> new_combination(const Evidence& evidence, Random& random) {
  const Positives& positives = evidence.positives();
  const auto is_new = [&](const AttributeSet& x) {
    return positives.closure(x) != x && !evidence.known_label(x);
  };
  std::vector<std::size_t> order(evidence.attributes());
  std::iota(order.begin(), order.end(), 0);
  for (int draw = 0; draw < kDrawsPerQuestion; ++draw) {
    PairClosure growing(positives, *positives.closure(AttributeSet(order.size())));
    random.shuffle(order);
    for (const std::size_t attribute : order) {
      if (growing.set().contains(attribute)) continue;
      const bool was_new = is_new(growing.set());
      if (growing.add(attribute) && was_new && is_new(growing.set())) break;
    }
    if (is_new(growing.set())) return growing.set();
  }
  return std::nullopt;
}

}  // namespace

bool long_rules_hold_by_chance(const Evidence& evidence, Questioner& questioner, Random& random) {
  int lead = 0;
  for (int asked = 0; asked < kMostLongRuleQuestions && lead >= 0 && lead < kLongRuleTestLead;
       ++asked) {
    const auto combination = new_combination(evidence, random);
    if (!combination) break;
    evidence.explain([] { return "Do the long guessed rules hold by chance? Try to break one."; });
    lead += questioner.ask(*combination) == Label::kPositive ? 1 : -1;
  }
  return lead == kLongRuleTestLead;
}

}  // namespace querist::horn
