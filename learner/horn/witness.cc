// A target is Horn just where its positives are closed under intersection (McKinsey 1943), so a
// negative that is an intersection of positives proves that it is not.

#include "querist/learner/horn/witness.h"

#include <algorithm>
#include <functional>

#include "querist/learner/horn/tuning.h"

namespace querist::horn {
namespace {

bool is_pair(const Witness& witness) { return witness.positives.size() == 2; }

std::size_t attributes_in(const Witness& witness) {
  std::size_t count = 0;
  for (const Example& positive : witness.positives)
    count += positive.instance.true_attributes().count();
  return count;
}

/// The narrowest constraint that forbids some negatives.
struct WitnessedCause {
  /// Widens to `negative` and returns true, if that has this cause.
  bool take(const Example& negative, const Positives& positives) {
    if (!note.empty() && negative.note == note) return true;
    const AttributeSet all = in_all & negative.instance.true_attributes();
    const AttributeSet some = in_some | negative.instance.true_attributes();
    const auto is_covered = [&](std::size_t row) {
      return positives[row].possible.is_subset_of(some);
    };
    if (std::ranges::any_of(positives.above(all).members(), is_covered)) return false;
    in_all = all;
    in_some = some;
    return true;
  }

  AttributeSet in_all;
  AttributeSet in_some;
  std::string note;
};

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

std::vector<Witness> one_for_each_cause(std::vector<Witness> witnesses,
                                        const Positives& positives) {
  if (std::ranges::any_of(witnesses, is_pair)) std::erase_if(witnesses, std::not_fn(is_pair));
  std::ranges::stable_sort(witnesses, {}, attributes_in);
  std::vector<WitnessedCause> causes;
  std::vector<Witness> shown;
  for (Witness& witness : witnesses) {
    const auto takes = [&](WitnessedCause& cause) {
      return cause.take(witness.negative, positives);
    };
    if (std::ranges::any_of(causes, takes)) continue;
    const AttributeSet& x = witness.negative.instance.true_attributes();
    causes.push_back({x, x, witness.negative.note});
    shown.push_back(std::move(witness));
    if (shown.size() == kWitnessesShown) break;
  }
  return shown;
}

std::vector<Witness> clearest_witnesses(const Evidence& evidence) {
  std::vector<Witness> witnesses;
  for (const Witness& found : evidence.witnesses()) {
    // Past the first, only a pair is worth a place: it may be the one that was asked for.
    if (witnesses.size() >= kWitnessesCompared && !is_pair(found)) continue;
    // Later positives may make a shorter proof.
    witnesses.push_back(is_pair(found) ? found : witness_for(found.negative, evidence.positives()));
    if (witnesses.size() > kWitnessesCompared) break;
  }
  return one_for_each_cause(std::move(witnesses), evidence.positives());
}

}  // namespace querist::horn
