#include "querist/logic/horn/short_rules.h"

#include <algorithm>
#include <unordered_map>

#include "querist/logic/basis/shortening.h"
#include "querist/logic/declared_view.h"
#include "querist/logic/horn/closure_index.h"

namespace querist {
namespace {

/// Shortening takes time quadratic in the number of rules, and nobody reads so many one by one.
constexpr std::size_t kMostShortened = 10'000;

std::vector<ShortenedRule> shortened_if_few(const HornTheory& basis) {
  if (basis.size() <= kMostShortened) return shorten_each(basis);
  std::vector<ShortenedRule> whole;
  whole.reserve(basis.size());
  for (const Rule& rule : basis) whole.push_back({rule, true});
  return whole;
}

std::vector<ShortRule> all_short_rules(const RuleFindings& found) {
  const HornTheory basis = found.theory();
  const std::size_t attributes = basis.front().premise.universe();
  std::optional<ClosureIndex> theory;
  const auto cut_from = [&](const LearnedRule* learned, const ShortenedRule& cut, bool is_certain) {
    ShortRule each{cut.rule, is_certain, learned, learned != nullptr && learned->support};
    if (each.has_same_support && !cut.rule.impossible && !cut.implies_what_was_cut) {
      if (!theory) theory.emplace(attributes, basis);
      each.has_same_support = theory->entails({cut.rule.premise, learned->rule.premise});
    }
    return each;
  };
  const bool all_certain = std::ranges::all_of(found.rules, &LearnedRule::certain);
  HornTheory certain = all_certain ? HornTheory() : found.certain_rules;
  const bool lists_certain = !certain.empty();
  std::unordered_map<AttributeSet, const LearnedRule*> by_premise;
  std::vector<const LearnedRule*> sources;  // One for each certain rule.
  for (const LearnedRule& learned : found.rules) {
    if (lists_certain) {
      by_premise.emplace(learned.rule.premise, &learned);
    } else if (learned.certain) {
      sources.push_back(&learned);
    }
  }
  for (const Rule& rule : certain) {
    const auto learned = by_premise.find(rule.premise);
    sources.push_back(learned != by_premise.end() ? learned->second : nullptr);
  }
  if (!lists_certain && !all_certain) {
    for (const LearnedRule* learned : sources) certain.push_back(learned->rule);
  }

  std::vector<ShortRule> rules;
  rules.reserve(basis.size());
  const std::vector<ShortenedRule> short_certain = shortened_if_few(all_certain ? basis : certain);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (!is_void(short_certain[i].rule))
      rules.push_back(cut_from(sources[i], short_certain[i], true));
  }
  if (all_certain) return rules;

  const ClosureIndex known(attributes, certain);
  const std::vector<ShortenedRule> short_basis = shortened_if_few(basis);
  for (std::size_t i = 0; i < basis.size(); ++i) {
    if (known.entails(short_basis[i].rule)) continue;
    rules.push_back(cut_from(&found.rules[i], short_basis[i], false));
  }
  return rules;
}

/// Drops each rule that follows from the others once it is known what the attributes mean. Beside
/// `Size>=30 -> false`, the basis has `Size>=31 -> false`; and beside `true -> Cc=clang`,
/// shortening turns the rule that clang and tcc exclude each other into `Cc=tcc -> false`.
std::vector<ShortRule> without_what_scaling_implies(const std::vector<ShortRule>& rules,
                                                    const Scaling& scaling) {
  ClosureIndex rest(scaling.attributes().size());
  for (const ShortRule& each : rules) rest.set_enabled(rest.add(each.rule), each.certain);
  for (Rule& rule : scaling.background()) rest.add(std::move(rule));
  const auto guesses =
      static_cast<std::size_t>(std::ranges::count(rules, true, &ShortRule::certain));
  std::vector<bool> is_kept(rules.size(), true);
  const auto sift = [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) rest.set_enabled(i, true);
    // The longer rules come last, and go first.
    for (std::size_t i = end; i-- > first;) {
      rest.set_enabled(i, false);
      is_kept[i] = !rest.entails(rules[i].rule);
      rest.set_enabled(i, is_kept[i]);
    }
  };
  sift(0, guesses);
  sift(guesses, rules.size());
  std::vector<ShortRule> kept;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (is_kept[i]) kept.push_back(rules[i]);
  }
  return kept;
}

/// To say that values exclude each other takes a rule for each two.
bool has_few_pairs_of_values(const Schema& features) {
  constexpr std::uint64_t kMostPairs = 100'000;
  std::uint64_t pairs = 0;
  for (const Feature& each : features) {
    if (!each.is_ordered()) pairs += each.value_count() * (each.value_count() - 1) / 2;
  }
  return pairs <= kMostPairs;
}

}  // namespace

std::vector<ShortRule> short_rules(const RuleFindings& found, const Result& result) {
  if (found.rules.empty()) return {};
  std::vector<ShortRule> rules = all_short_rules(found);
  if (result.declared.empty()) return rules;
  const DeclaredView view(result.schema, result.declared);
  std::erase_if(rules, [&](const ShortRule& each) { return view.is_tautology(each.rule); });
  if (rules.size() > kMostShortened || !has_few_pairs_of_values(result.declared)) return rules;
  return without_what_scaling_implies(rules, Scaling::named(result.declared, result.schema));
}

}  // namespace querist
