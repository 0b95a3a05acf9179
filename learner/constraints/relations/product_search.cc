// Simulated annealing over formulas. The energy is the bits that write a formula down, plus a
// penalty for how far, in proportion, the cases lie on the wrong side of its best limit. All the
// formulas met that part the cases are kept, so that questions can then tell them apart.
#include "querist/learner/constraints/relations/product_search.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "querist/learner/constraints/cases.h"

namespace querist::constraints {
namespace {

using Product = ProductSearch::Product;

constexpr std::size_t kLongestPart = 3;  // Factors, summands of one, and features of a summand.
constexpr Value kLargestCoefficient = 4096;
constexpr std::size_t kProductsKept = 30;
constexpr std::size_t kMostPointsOfASide = 300;
constexpr std::size_t kStepsOfACooling = 3000;

Product in_normal_form(const Product& product) {
  Product normal;
  for (const auto& factor : product) {
    const Polynomial sum(factor);
    if (sum.as_constant()) continue;
    Value common = 0;
    for (const auto& [monomial, coefficient] : sum.summands())
      common = std::gcd(common, coefficient);
    for (auto& [monomial, coefficient] : normal.emplace_back(sum.summands())) coefficient /= common;
  }
  // x * y + a * x + b * y has the same borders as (x + b) * (y + a).
  if (normal.size() == 1 && normal.front().size() == 3) {
    const auto sum = normal.front();
    if (Polynomial({sum[0]}) == Polynomial({Polynomial::Summand{sum[1].first, 1}}) *
                                    Polynomial({Polynomial::Summand{sum[2].first, 1}}))
      normal = {{{sum[1].first, 1}, {{}, sum[2].second}}, {{sum[2].first, 1}, {{}, sum[1].second}}};
  }
  std::ranges::sort(normal);
  return normal;
}

/// Nothing but infinity for one that is too long.
double bits_of(const Product& product, std::size_t features) {
  double bits = product.empty() || product.size() > kLongestPart ? INFINITY : 0;
  for (const auto& factor : product) {
    for (const auto& [monomial, coefficient] : factor) {
      if (factor.size() > kLongestPart || monomial.size() > kLongestPart || coefficient < 1 ||
          coefficient > kLargestCoefficient)
        return INFINITY;
      bits += 1 +
              (static_cast<double>(monomial.size()) * std::log2(static_cast<double>(features))) +
              (coefficient > 1 ? 1 + std::log2(static_cast<double>(coefficient)) : 0);
    }
  }
  return bits;
}

void mutate(Product& product, const std::vector<std::size_t>& features, Random& random) {
  const auto any = [&](auto& items) -> auto& { return items[random.below(items.size())]; };
  const Monomial variable{any(features)};
  const Value small = random.between(1, Value{2} << random.below(5));
  if (product.empty()) return product.push_back({{variable, 1}});
  auto& factor = any(product);
  auto& [monomial, coefficient] = any(factor);
  switch (random.below(12)) {
    case 0: return monomial.push_back(variable.front());
    case 1: return product.push_back({{variable, 1}, {{}, random.chance(0.5) ? small : 0}});
    case 2: {
      factor.emplace_back(random.chance(0.5) ? variable : Monomial{}, small);
      return;
    }
    case 3: coefficient = 0; return;
    case 4: {
      // An earlier mutation of the same step may have left it negative.
      const auto [least, most] = std::minmax({coefficient / 2, 2 * coefficient});
      coefficient = random.between(least, most);
      return;
    }
    case 5: coefficient = small; return;
    case 6:
    case 7: coefficient += random.between(-1 - (coefficient / 16), 1 + (coefficient / 16)); return;
    case 8: {
      const Polynomial::Summand copy{monomial, coefficient};
      return any(product).push_back(copy);
    }
    default: break;
  }
  if (monomial.empty()) {
    monomial = variable;
    coefficient = random.between(1, 4);
    return;
  }
  std::swap(any(monomial), monomial.back());
  const std::size_t taken = monomial.back();
  monomial.pop_back();
  const std::uint64_t way = random.below(3);
  if (way == 0) monomial.push_back(variable.front());
  if (way == 1) any(any(product)).first.push_back(taken);
}

/// The refusals and the positives, as a column of numbers for each feature.
class BorderPoints {
 public:
  BorderPoints(const KnownCases& cases, std::span<const std::size_t> places,
               const std::vector<std::size_t>& features) {
    Conjunction guard = Conjunction::nothing();
    for (const std::size_t i : places.last(std::min(places.size(), kMostPointsOfASide))) {
      const Instance& refusal = cases.refusals[i].instance;
      guard = generalised(guard, refusal, cases.schema, Language::kInternalDisjunction);
      add(refusal, features, cases.numbers);
    }
    refusals_ = values_.size();
    std::erase_if(guard.conditions, [&](auto& each) { return cases.numbers.has(each.feature); });
    for (const Instance& positive : cases.positives) {
      if (covers(guard, positive)) add(positive, features, cases.numbers);
    }
  }

  /// 0 just where some limit parts them.
  double misfit(const Product& product) {
    if (refusals_ == 0 || refusals_ == values_.size()) return INFINITY;
    std::ranges::fill(values_, 1);
    for (const auto& factor : product) multiply_by(factor);
    const auto middle = values_.begin() + static_cast<std::ptrdiff_t>(refusals_);
    const auto [least_refused, most_refused] =
        std::ranges::minmax(std::span(values_.begin(), middle));
    const auto [least_allowed, most_allowed] =
        std::ranges::minmax(std::span(middle, values_.end()));
    is_upper_ = least_refused * most_refused >= least_allowed * most_allowed;
    std::vector<double> high(is_upper_ ? values_.begin() : middle,
                             is_upper_ ? middle : values_.end());
    std::vector<double> low(is_upper_ ? middle : values_.begin(),
                            is_upper_ ? values_.end() : middle);
    std::erase_if(high,
                  [top = is_upper_ ? most_allowed : most_refused](double x) { return x > top; });
    std::erase_if(
        low, [foot = is_upper_ ? least_refused : least_allowed](double x) { return x < foot; });
    std::ranges::sort(high);
    std::ranges::sort(low, std::greater());
    double misfit = 0;
    for (std::size_t i = 0; i < std::min(high.size(), low.size()) && high[i] <= low[i]; ++i)
      misfit += kLeastMisfit + std::log((low[i] + 1) / (high[i] + 1));
    return misfit;
  }
  /// Whether the last product is high where refused.
  [[nodiscard]] bool is_upper() const { return is_upper_; }

  static constexpr double kLeastMisfit = 0.02;

 private:
  void add(const Instance& instance, const std::vector<std::size_t>& features,
           const FeatureNumbers& numbers) {
    for (const std::size_t f : features)
      columns_[f].push_back(static_cast<double>(numbers.of[f].at(instance[f]).value_or(0)));
    values_.emplace_back();
  }

  void multiply_by(const std::vector<Polynomial::Summand>& factor) {
    sum_.assign(values_.size(), 0);
    for (const auto& [monomial, coefficient] : factor) {
      part_.assign(values_.size(), static_cast<double>(coefficient));
      for (const std::size_t f : monomial)
        std::ranges::transform(part_, columns_[f], part_.begin(), std::multiplies());
      std::ranges::transform(sum_, part_, sum_.begin(), std::plus());
    }
    std::ranges::transform(values_, sum_, values_.begin(), std::multiplies());
  }

  std::map<std::size_t, std::vector<double>> columns_;
  std::size_t refusals_ = 0;
  std::vector<double> values_;
  std::vector<double> sum_;
  std::vector<double> part_;
  bool is_upper_ = true;
};

NumberTerm term_of(const Product& product, bool is_upper, double prior, std::size_t schema_size) {
  Polynomial whole = 1;
  for (const auto& factor : product) whole = whole * Polynomial(factor);
  const std::vector<std::size_t> features = whole.variables();
  std::vector<std::size_t> names(schema_size);
  for (std::size_t i = 0; i < features.size(); ++i) names[features[i]] = i;
  TermShape shape{
      .left = whole.renamed(names), .prior = prior, .origin = TermShape::Origin::kSearch};
  if (!is_upper) std::swap(shape.left, shape.right);
  return {std::make_shared<TermShape>(std::move(shape)), features};
}

}  // namespace

bool ProductSearch::search(const KnownCases& cases, std::span<const std::size_t> places,
                           const std::vector<std::size_t>& features, std::size_t coolings) {
  constexpr double kBitsForTwiceTheMisfit = 90;
  constexpr double kHottest = 25;
  auto border = std::ranges::find_if(borders_, [&](const Border& each) {
    return std::ranges::find_first_of(each.features, features) != each.features.end();
  });
  if (border == borders_.end()) border = borders_.emplace(border);
  for (const std::size_t f : features) {
    if (border->features.size() < TermShape::kMostVariables && cases.numbers.ranges[f].min >= 0 &&
        std::ranges::count(border->features, f) == 0)
      border->features.push_back(f);
  }
  if (border->features.size() < 2) return false;
  BorderPoints points(cases, places, border->features);
  std::map<std::pair<double, Product>, bool> parting;
  const auto energy_of = [&](const Product& product) {
    const double bits = bits_of(product, border->features.size());
    if (std::isinf(bits)) return bits;
    const double misfit = points.misfit(product);
    if (misfit == 0) parting.try_emplace({bits, product}, points.is_upper());
    return bits + (kBitsForTwiceTheMisfit * std::log2(1 + (misfit / BorderPoints::kLeastMisfit)));
  };
  Product at = border->best;
  double least = energy_of(at);
  double energy = least;
  for (std::size_t step = 0; step < coolings * kStepsOfACooling; ++step) {
    const double heat = 1 - (static_cast<double>(step % kStepsOfACooling) / kStepsOfACooling);
    if (heat == 1 && step > 0 && parting.empty() && random_.chance(0.3))
      energy = energy_of(at = {});
    if (heat == 1 && !parting.empty() && step > 0) break;
    Product next = at;
    do {
      mutate(next, border->features, random_);
    } while (random_.chance(0.4));
    next = in_normal_form(next);
    const double its_energy = energy_of(next);
    if (!(its_energy < energy - ((1 + (kHottest * heat)) * std::log(random_.fraction())))) continue;
    at = std::move(next);
    energy = its_energy;
    if (energy < least) border->best = at;
    least = std::min(least, energy);
  }
  if (parting.empty()) return false;
  border->terms.clear();
  const double shortest = parting.begin()->first.first;
  for (const auto& [entry, is_upper] : parting) {
    // Longer formulas are spared half of their cost, so that they stay rivals worth a question.
    const double prior = std::exp2(-std::midpoint(shortest, entry.first));
    NumberTerm term = term_of(entry.second, is_upper, prior, cases.schema.size());
    if (term.features.size() > 1) border->terms.push_back(std::move(term));
    if (border->terms.size() == kProductsKept) break;
  }
  return true;
}

std::vector<NumberTerm> ProductSearch::terms() const {
  std::vector<NumberTerm> all;
  for (const Border& border : borders_) std::ranges::copy(border.terms, std::back_inserter(all));
  return all;
}

}  // namespace querist::constraints
