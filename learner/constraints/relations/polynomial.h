#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "querist/logic/constraints/expression.h"

namespace querist::constraints {

/// A product of variables, by their numbers, ascending. A square has its variable twice.
using Monomial = std::vector<std::size_t>;

/// A sum of monomials with whole coefficients. Callers see to it that nothing passes 64 bits.
class Polynomial {
 public:
  using Summand = std::pair<Monomial, Value>;

  Polynomial(Value constant = 0) : Polynomial(std::vector<Summand>{{{}, constant}}) {}
  explicit Polynomial(std::vector<Summand> summands);
  static Polynomial variable(std::size_t number) { return Polynomial({Summand{{number}, 1}}); }

  /// Those of the highest degree first, and none with a coefficient of 0.
  [[nodiscard]] const std::vector<Summand>& summands() const { return summands_; }
  [[nodiscard]] std::optional<Value> as_constant() const;
  /// Ascending.
  [[nodiscard]] std::vector<std::size_t> variables() const;
  /// With variable i replaced by variable `names[i]`.
  [[nodiscard]] Polynomial renamed(std::span<const std::size_t> names) const;

  template <typename Number>
  [[nodiscard]] Number at(const Number* values) const {
    Number sum = 0;
    for (const auto& [monomial, coefficient] : summands_) {
      auto product = static_cast<Number>(coefficient);
      for (const std::size_t variable : monomial) product *= values[variable];
      sum += product;
    }
    return sum;
  }
  /// No step of at() gets further from 0, if no variable gets further than its entry of `peaks`.
  [[nodiscard]] double peak(const double* peaks) const;

  /// As an author would write it: factors of one or two summands are taken out.
  [[nodiscard]] Expression written(std::span<const Expression> variables) const;

  friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  bool operator==(const Polynomial&) const = default;

 private:
  std::vector<Summand> summands_;
};

}  // namespace querist::constraints
