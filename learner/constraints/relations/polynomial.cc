#include "querist/learner/constraints/relations/polynomial.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace querist::constraints {
namespace {

using Summand = Polynomial::Summand;

/// Keeps the products of a trial division within 64 bits.
constexpr Value kLargestFactored = Value{1} << 30;

Summand common_factor(const Summand& a, const Summand& b) {
  Summand common{{}, std::gcd(a.second, b.second)};
  std::ranges::set_intersection(a.first, b.first, std::back_inserter(common.first));
  return common;
}

std::optional<Summand> summand_quotient(const Summand& a, const Summand& b) {
  if (a.second % b.second != 0 || !std::ranges::includes(a.first, b.first)) return std::nullopt;
  Summand quotient{{}, a.second / b.second};
  std::ranges::set_difference(a.first, b.first, std::back_inserter(quotient.first));
  return quotient;
}

std::optional<Polynomial> exact_quotient(Polynomial rest, const Polynomial& divisor) {
  Polynomial quotient;
  while (!rest.summands().empty()) {
    const auto step = summand_quotient(rest.summands().front(), divisor.summands().front());
    if (!step || std::abs(step->second) > kLargestFactored) return std::nullopt;
    quotient = quotient + Polynomial({*step});
    rest = rest + (Polynomial({*step}) * divisor * -1);
  }
  return quotient;
}

/// Any two summands, less what they have in common, are a guess at a factor.
std::optional<std::pair<Polynomial, Polynomial>> split_in_factors(const Polynomial& whole) {
  const std::vector<Summand>& all = whole.summands();
  const auto is_large = [](const Summand& each) {
    return std::abs(each.second) > kLargestFactored;
  };
  if (all.size() < 2 || std::ranges::any_of(all, is_large)) return std::nullopt;
  const Polynomial shared({std::accumulate(all.begin(), all.end(), all.front(), common_factor)});
  if (shared != 1) return std::pair(shared, *exact_quotient(whole, shared));
  for (std::size_t i = 1; i < all.size() && all.size() > 2; ++i) {
    const Summand common = common_factor(all.front(), all[i]);
    const Polynomial factor(
        {*summand_quotient(all.front(), common), *summand_quotient(all[i], common)});
    if (const auto rest = exact_quotient(whole, factor))
      return factor.summands().front().first < rest->summands().front().first
                 ? std::pair(factor, *rest)
                 : std::pair(*rest, factor);
  }
  return std::nullopt;
}

Expression written_product(const Monomial& monomial, Value coefficient,
                           std::span<const Expression> variables) {
  std::optional<Expression> product;
  if (coefficient != 1 || monomial.empty()) product = Expression(coefficient);
  for (const std::size_t i : monomial) product = product ? *product * variables[i] : variables[i];
  return *product;
}

}  // namespace

Polynomial::Polynomial(std::vector<Summand> summands) {
  for (Summand& each : summands) std::ranges::sort(each.first);
  std::ranges::sort(summands, [](const Summand& a, const Summand& b) {
    return a.first.size() != b.first.size() ? a.first.size() > b.first.size() : a.first < b.first;
  });
  for (Summand& each : summands) {
    if (!summands_.empty() && summands_.back().first == each.first) {
      summands_.back().second += each.second;
    } else {
      summands_.push_back(std::move(each));
    }
  }
  std::erase_if(summands_, [](const Summand& each) { return each.second == 0; });
}

std::optional<Value> Polynomial::as_constant() const {
  if (summands_.empty()) return 0;
  return summands_.front().first.empty() ? std::optional(summands_.front().second) : std::nullopt;
}

std::vector<std::size_t> Polynomial::variables() const {
  std::vector<std::size_t> all;
  for (const Summand& each : summands_) all.insert(all.end(), each.first.begin(), each.first.end());
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

Polynomial Polynomial::renamed(std::span<const std::size_t> names) const {
  std::vector<Summand> summands = summands_;
  for (Summand& each : summands) {
    for (std::size_t& variable : each.first) variable = names[variable];
  }
  return Polynomial(std::move(summands));
}

double Polynomial::peak(const double* peaks) const {
  double sum = 0;
  for (const auto& [monomial, coefficient] : summands_) {
    double product = std::abs(static_cast<double>(coefficient));
    for (const std::size_t variable : monomial) product *= std::max(peaks[variable], 1.0);
    sum += product;
  }
  return sum;
}

Expression Polynomial::written(std::span<const Expression> variables) const {
  if (auto factors = split_in_factors(*this)) {
    Expression product = factors->first.written(variables);
    Polynomial rest = factors->second;
    for (; (factors = split_in_factors(rest)); rest = factors->second)
      product = product * factors->first.written(variables);
    return product * rest.written(variables);
  }
  std::vector<Summand> summands = summands_;
  std::ranges::stable_partition(summands, [](const Summand& each) { return each.second > 0; });
  std::optional<Expression> sum;
  for (const auto& [monomial, coefficient] : summands) {
    const Expression next =
        written_product(monomial, sum ? std::abs(coefficient) : coefficient, variables);
    sum = !sum ? next : (coefficient > 0 ? *sum + next : *sum - next);
  }
  return sum.value_or(Expression(0));
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) {
  std::vector<Summand> summands = a.summands_;
  summands.insert(summands.end(), b.summands_.begin(), b.summands_.end());
  return Polynomial(std::move(summands));
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  std::vector<Summand> summands;
  for (const auto& [left, left_coefficient] : a.summands_) {
    for (const auto& [right, right_coefficient] : b.summands_) {
      Monomial& product = summands.emplace_back(left, left_coefficient * right_coefficient).first;
      product.insert(product.end(), right.begin(), right.end());
    }
  }
  return Polynomial(std::move(summands));
}

}  // namespace querist::constraints
