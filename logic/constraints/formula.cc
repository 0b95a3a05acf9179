// A formula is multiplied out into the cases where it is false. That can explode, so it has a cap.

#include "querist/logic/constraints/formula.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "querist/logic/constraints/conversion.h"

namespace querist {
namespace {

class CaseExpander {
 public:
  using Cases = std::vector<Conjunction>;

  CaseExpander(const Schema& schema, std::size_t most)
      : schema_(schema), most_(most), conditions_left_(most * kConditionsPerCase) {}

  /// The cases in which `formula` has the value `truth`.
  Cases expand(const Formula& formula, bool truth) {
    truth = truth != formula.is_negated;
    if (formula.condition) {
      auto [feature, allowed] = *formula.condition;
      if (!truth) allowed = ValueSet::all_of(schema_[feature]) - allowed;
      return tidied({normalised({{{feature, allowed}}}, schema_)});
    }
    if (formula.relation) {
      return {{.relations = {truth ? *formula.relation : formula.relation->negated()}}};
    }
    if (formula.has_opposite) return expand(formula.parts[truth ? 0 : 1], true);
    std::vector<Cases> parts;
    for (const Formula& part : formula.parts) parts.push_back(expand(part, truth));
    const std::size_t needed = std::min(formula.needed, parts.size() + 1);
    const std::size_t size = truth ? needed : parts.size() + 1 - needed;
    return tidied(any_subset(std::move(parts), size));
  }

  [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

 private:
  static constexpr std::size_t kConditionsPerCase = 20;
  /// Finding the cases that others cover takes quadratic time.
  static constexpr std::size_t kMostToCompare = 2000;

  /// Charges for work, so that cases which cancel out cannot take for ever either.
  bool afford(std::size_t conditions, std::size_t cases) {
    has_overflowed_ = has_overflowed_ || conditions >= conditions_left_ || cases > most_;
    if (!has_overflowed_) conditions_left_ -= conditions + 1;
    return !has_overflowed_;
  }

  Cases any_subset(std::vector<Cases> parts, std::size_t size) {
    Cases cases;
    std::erase(parts, Cases());
    if (size > parts.size()) return cases;
    std::size_t subsets = 1;
    for (std::size_t i = 0; i < std::min(size, parts.size() - size) && afford(0, subsets); ++i) {
      subsets = subsets * (parts.size() - i) / (i + 1);
    }
    if (!afford(size * subsets, subsets)) return cases;
    std::vector<std::size_t> chosen(size);
    std::iota(chosen.begin(), chosen.end(), 0);
    while (afford(0, cases.size())) {
      for (Conjunction& each : product(parts, chosen)) cases.push_back(std::move(each));
      std::size_t i = size;
      while (i > 0 && chosen[i - 1] == parts.size() - size + i - 1) --i;
      if (i == 0) break;
      std::iota(chosen.begin() + static_cast<std::ptrdiff_t>(i) - 1, chosen.end(),
                chosen[i - 1] + 1);
    }
    return cases;
  }

  Cases product(const std::vector<Cases>& parts, const std::vector<std::size_t>& chosen) {
    Conjunction common;
    for (const std::size_t i : chosen) {
      if (parts[i].size() == 1) append(common, parts[i].front());
    }
    Cases cases = {normalised(common, schema_)};
    std::vector<const Cases*> factors;
    for (const std::size_t i : chosen) {
      if (parts[i].size() != 1) factors.push_back(&parts[i]);
    }
    bool is_counted = false;
    for (std::span rest = factors; !rest.empty(); rest = rest.subspan(1)) {
      if (cases.size() > kMostToCompare && !std::exchange(is_counted, true) &&
          !can_afford_product(cases, rest)) {
        return {};
      }
      cases = tidied(product(cases, *rest.front()));
    }
    return cases;
  }

  /// Walks the product depth first and keeps none of it, so that one past the cap takes no memory.
  bool can_afford_product(const Cases& firsts, std::span<const Cases* const> factors) {
    const std::size_t budget = conditions_left_;
    std::size_t cases = 0;
    for (const Conjunction& first : firsts) {
      // Each with the next case of the next factor.
      std::vector<std::pair<Conjunction, std::size_t>> path = {{first, 0}};
      while (!path.empty()) {
        auto& [start, next] = path.back();
        const bool is_whole = path.size() > factors.size();
        if (is_whole || next == factors[path.size() - 1]->size()) {
          cases += is_whole ? 1 : 0;
          path.pop_back();
          continue;
        }
        Conjunction both = (*factors[path.size() - 1])[next++];
        append(both, start);
        if (!afford(both.conditions.size() + both.relations.size(), cases)) return false;
        both = normalised(std::move(both), schema_);
        if (!both.empty) path.emplace_back(std::move(both), 0);
      }
    }
    conditions_left_ = budget;
    return true;
  }

  Cases product(const Cases& firsts, const Cases& seconds) {
    Cases cases;
    for (const Conjunction& first : firsts) {
      for (Conjunction both : seconds) {
        append(both, first);
        if (!afford(both.conditions.size() + both.relations.size(), cases.size())) return {};
        cases.push_back(normalised(both, schema_));
      }
    }
    return cases;
  }

  static void append(Conjunction& to, const Conjunction& more) {
    to.conditions.insert(to.conditions.end(), more.conditions.begin(), more.conditions.end());
    to.relations.insert(to.relations.end(), more.relations.begin(), more.relations.end());
    to.empty = to.empty || more.empty;
  }

  [[nodiscard]] Cases tidied(Cases cases) const {
    if (has_overflowed_) return {};
    std::erase_if(cases, [](const Conjunction& each) { return each.empty; });
    if (cases.size() < 2) return cases;
    cases = forbidden_by(merged(annotated({std::move(cases)}, true), schema_)).forbidden;
    if (cases.size() > kMostToCompare) return cases;
    Cases widest;
    for (const Conjunction& each : cases) {
      const auto covers = [&](const Conjunction& other) {
        return &other != &each && subsumes(other, each);
      };
      if (std::ranges::none_of(cases, covers)) widest.push_back(each);
    }
    return widest;
  }

  const Schema& schema_;
  std::size_t most_;
  std::size_t conditions_left_;
  bool has_overflowed_ = false;
};

}  // namespace

Formula Formula::of(Condition condition) { return {.condition = std::move(condition)}; }

Formula Formula::of(Relation relation) { return {.relation = std::move(relation)}; }

Formula Formula::at_least(std::size_t count, std::vector<Formula> parts) {
  if (count == 1 && parts.size() == 1) return std::move(parts.front());
  return {.parts = std::move(parts), .needed = count};
}

Formula Formula::all_of(std::vector<Formula> parts) {
  const std::size_t count = parts.size();
  return at_least(count, std::move(parts));
}

Formula Formula::negation(Formula formula) {
  formula.is_negated = !formula.is_negated;
  return formula;
}

Formula Formula::implication(Formula premise, Formula conclusion) {
  std::vector<Formula> sides;
  sides.push_back(negation(std::move(premise)));
  sides.push_back(std::move(conclusion));
  return any_of(std::move(sides));
}

Formula Formula::with_opposite(Formula formula, Formula opposite) {
  Formula both{.has_opposite = true};
  both.parts.push_back(std::move(formula));
  both.parts.push_back(std::move(opposite));
  return both;
}

std::optional<std::vector<Conjunction>> breaches_of(const Formula& formula, const Schema& schema,
                                                    std::size_t most) {
  CaseExpander expander(schema, most);
  std::vector<Conjunction> cases = expander.expand(formula, false);
  if (expander.has_overflowed() || cases.size() > most) return std::nullopt;
  return cases;
}

}  // namespace querist
