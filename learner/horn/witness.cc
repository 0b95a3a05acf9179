// A target is Horn just where its positives are closed under intersection (McKinsey 1943), so a
// negative that is an intersection of positives proves that it is not.

#include "querist/learner/horn/witness.h"

#include <algorithm>

#include "querist/learner/horn/tuning.h"

namespace querist::horn {
namespace {

bool is_pair(const Witness& witness) { return witness.positives.size() == 2; }

/// Places in `extras` of sets that have nothing in common.
std::vector<std::size_t> disjoint_few(const std::vector<AttributeSet>& extras) {
  std::size_t tried = 0;
  for (std::size_t i = extras.size(); i-- > 0 && tried < kMostPairsTried; tried += i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!extras[i].intersects(extras[j])) return {j, i};
    }
  }
  const AttributeSet all = AttributeSet::full(extras.front().universe());
  std::vector<std::size_t> chosen;
  for (AttributeSet common = all; !common.empty(); common &= extras[chosen.back()]) {
    const auto best = std::ranges::min_element(
        extras, {}, [&](const AttributeSet& extra) { return (extra & common).count(); });
    chosen.push_back(static_cast<std::size_t>(best - extras.begin()));
  }
  for (std::size_t i = chosen.size(); i-- > 0;) {
    AttributeSet common = all;
    for (const std::size_t other : chosen) {
      if (other != chosen[i]) common &= extras[other];
    }
    if (common.empty()) std::erase(chosen, std::size_t{chosen[i]});
  }
  return chosen;
}

}  // namespace

Witness witness_for(const Example& negative, const Positives& positives) {
  const AttributeSet& x = negative.instance.true_attributes();
  const std::vector<std::size_t> rows = positives.above(x).members();
  std::vector<AttributeSet> extras;
  for (const std::size_t row : rows) extras.push_back(positives[row].possible - x);
  Witness witness{.negative = negative};
  for (const std::size_t i : disjoint_few(extras)) {
    witness.positives.push_back(*positives[rows[i]].example);
  }
  return witness;
}

void find_pair_witness(Evidence& evidence) {
  const auto is_complete = [](const Example& example) { return example.instance.is_complete(); };
  if (evidence.witnesses().empty() || is_pair(clearest_witnesses(evidence).front())) {
    return;
  }
  const std::vector<Example> positives = evidence.witnesses().front().positives;
  if (!std::ranges::all_of(positives, is_complete)) return;
  AttributeSet common = positives.front().instance.true_attributes();
  for (std::size_t i = 1; i + 1 < positives.size(); ++i) {
    common &= positives[i].instance.true_attributes();
    if (evidence.ask(common) != Label::kPositive) return;
  }
}

std::vector<Witness> clearest_witnesses(const Evidence& evidence) {
  std::vector<Witness> pairs;
  std::vector<Witness> others;
  for (const Witness& found : evidence.witnesses()) {
    // Later positives may make a shorter proof.
    Witness witness = is_pair(found) ? found : witness_for(found.negative, evidence.positives());
    auto& kind = is_pair(witness) ? pairs : others;
    if (kind.size() < kWitnessesShown) kind.push_back(std::move(witness));
    if (pairs.size() == kWitnessesShown) break;
  }
  return pairs.empty() ? others : pairs;
}

}  // namespace querist::horn
