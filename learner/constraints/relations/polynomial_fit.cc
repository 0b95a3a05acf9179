// Orthogonal least squares (Chen, Billings and Luo, 1989): take the monomial that removes most of
// the residual, until none is left. The monomials on offer grow from those that did well. A wrong
// choice only costs a point, since its coefficient ends as 0. Whole numbers then check the result.
#include "querist/learner/constraints/relations/polynomial_fit.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace querist::constraints {
namespace {

constexpr std::size_t kHighestDegree = 6;
constexpr std::size_t kSparePoints = 3;
constexpr std::size_t kMostMonomialsOffered = 6000;

using FitColumn = std::vector<double>;

double dot_product(const FitColumn& a, const FitColumn& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Returns how much of the unit vector `direction` it took out.
double take_out(FitColumn& column, const FitColumn& direction) {
  const double part = dot_product(column, direction);
  for (std::size_t i = 0; i < column.size(); ++i) column[i] -= part * direction[i];
  return part;
}

std::size_t length_of(const Polynomial& polynomial) {
  std::size_t length = 0;
  for (const auto& [monomial, coefficient] : polynomial.summands()) length += monomial.size() + 2;
  return length;
}

class SparseFit {
 public:
  SparseFit(const std::vector<std::vector<Value>>& points, std::span<const Value> amounts,
            const std::set<Monomial>& banned)
      : points_(points), banned_(banned) {
    std::vector<double> sizes;
    for (const Value amount : amounts) sizes.push_back(std::abs(static_cast<double>(amount)));
    std::ranges::sort(sizes);
    // An amount near 0 may be what is left of large summands, and must not outweigh the rest.
    const double floor = 1 + sizes[sizes.size() / 4];
    for (const Value amount : amounts) {
      weights_.push_back(1 / (floor + std::abs(static_cast<double>(amount))));
      residual_.push_back(static_cast<double>(amount) * weights_.back());
    }
    for (std::size_t i = 0; i < points.front().size(); ++i) {
      const auto differs = [&](const auto& point) { return point[i] != points.front()[i]; };
      if (std::ranges::any_of(points, differs)) varying_.push_back(i);
    }
    offer({});
    offer_neighbours({});
  }

  std::optional<Polynomial> run() {
    while (dot_product(residual_, residual_) > 1e-22) {
      if (chosen_.size() + kSparePoints >= points_.size()) return std::nullopt;
      std::optional<Monomial> best = best_offer();
      while (best && offer_neighbours(*best)) best = best_offer();
      if (!best) return std::nullopt;
      choose(*best);
    }
    std::vector<Polynomial::Summand> summands;
    for (std::size_t i = chosen_.size(); i-- > 0;) {
      const double coefficient = std::round(parts_[i] / triangle_[i][i]);
      if (!(std::abs(coefficient) < 0x1p53)) return std::nullopt;
      for (std::size_t j = 0; j < i; ++j) parts_[j] -= coefficient * triangle_[i][j];
      summands.emplace_back(chosen_[i], static_cast<Value>(coefficient));
    }
    return Polynomial(std::move(summands));
  }

 private:
  [[nodiscard]] FitColumn column_of(const Monomial& monomial) const {
    FitColumn column = weights_;
    for (std::size_t i = 0; i < column.size(); ++i) {
      for (const std::size_t variable : monomial)
        column[i] *= static_cast<double>(points_[i][variable]);
    }
    return column;
  }

  void offer(Monomial monomial) {
    std::ranges::sort(monomial);
    if (monomial.size() > kHighestDegree || offers_.size() >= kMostMonomialsOffered ||
        offers_.contains(monomial) || banned_.contains(monomial))
      return;
    FitColumn column = column_of(monomial);
    const double length = std::sqrt(dot_product(column, column));
    for (double& each : column) each /= std::max(length, 1e-300);
    for (const FitColumn& direction : directions_) take_out(column, direction);
    offers_.emplace(std::move(monomial), std::move(column));
  }

  /// With one variable more, one less, or one exchanged. False if that was done before.
  bool offer_neighbours(const Monomial& monomial) {
    if (!grown_.insert(monomial).second) return false;
    for (std::size_t left_out = 0; left_out <= monomial.size(); ++left_out) {
      Monomial part = monomial;
      if (left_out < part.size()) part.erase(part.begin() + static_cast<std::ptrdiff_t>(left_out));
      offer(part);
      part.emplace_back();
      for (const std::size_t variable : varying_) {
        part.back() = variable;
        offer(part);
      }
    }
    return true;
  }

  /// Of two that do alike, the shorter.
  [[nodiscard]] std::optional<Monomial> best_offer() const {
    const Monomial* best = nullptr;
    double most = 0;
    for (const auto& [monomial, column] : offers_) {
      const double length = dot_product(column, column);
      if (length < 1e-18) continue;
      const double gain = std::pow(dot_product(column, residual_), 2) / length *
                          (1 - (1e-4 * static_cast<double>(monomial.size())));
      if (gain > most) best = &monomial;
      most = std::max(most, gain);
    }
    return best != nullptr ? std::optional(*best) : std::nullopt;
  }

  void choose(const Monomial& monomial) {
    FitColumn direction = column_of(monomial);
    FitColumn& parts = triangle_.emplace_back(directions_.size());
    for (int pass = 0; pass < 2; ++pass) {  // The second makes up for rounding.
      for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i] += take_out(direction, directions_[i]);
    }
    parts.push_back(std::sqrt(dot_product(direction, direction)));
    for (double& each : direction) each /= parts.back();
    for (auto& [offered, column] : offers_) take_out(column, direction);
    parts_.push_back(take_out(residual_, direction));
    directions_.push_back(std::move(direction));
    chosen_.push_back(monomial);
  }

  const std::vector<std::vector<Value>>& points_;
  const std::set<Monomial>& banned_;
  std::vector<std::size_t> varying_;
  FitColumn weights_;  // So that each point counts by its relative error.
  FitColumn residual_;
  std::map<Monomial, FitColumn> offers_;  // What the chosen monomials leave of each.
  std::set<Monomial> grown_;
  std::vector<Monomial> chosen_;
  std::vector<FitColumn>
      directions_;  // The chosen columns are Q R, and the amounts Q times parts_.
  std::vector<FitColumn> triangle_;
  FitColumn parts_;
};

}  // namespace

bool gives_amount(const Polynomial& polynomial, const std::vector<Value>& point, Value amount) {
  std::vector<double> peaks;
  for (const Value number : point) peaks.push_back(std::abs(static_cast<double>(number)));
  return polynomial.peak(peaks.data()) < 0x1p62 && polynomial.at(point.data()) == amount;
}

std::optional<Polynomial> fitted_polynomial(const std::vector<std::vector<Value>>& points,
                                            std::span<const Value> amounts) {
  if (points.empty()) return std::nullopt;
  const auto fitted_without = [&](const std::set<Monomial>& banned) {
    std::optional<Polynomial> found = SparseFit(points, amounts, banned).run();
    for (std::size_t i = 0; i < points.size() && found; ++i) {
      if (!gives_amount(*found, points[i], amounts[i])) found.reset();
    }
    return found;
  };
  std::optional<Polynomial> best = fitted_without({});
  if (!best || best->summands().size() < 3) return best;
  // Where a feature has had only two values, its square can stand in for it.
  std::set<Monomial> banned;
  for (const Polynomial first = *best; const auto& [monomial, coefficient] : first.summands()) {
    banned.insert(monomial);
    const std::optional<Polynomial> other = fitted_without(banned);
    if (other && length_of(*other) < length_of(*best)) {
      best = other;
    } else {
      banned.erase(monomial);
    }
  }
  return best;
}

}  // namespace querist::constraints
