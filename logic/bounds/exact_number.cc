#include "querist/logic/bounds/exact_number.h"

#include <charconv>
#include <cstdlib>
#include <string>

namespace querist {

std::optional<mpq_class> exact_number(std::string_view text) {
  constexpr int kLargestExponent = 1000;
  int exponent = 0;
  if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
    const std::string_view power = text.substr(text.substr(e + 1).starts_with('+') ? e + 2 : e + 1);
    const auto [end, error] = std::from_chars(power.begin(), power.end(), exponent);
    if (error != std::errc() || end != power.end()) return std::nullopt;
    if (exponent < -kLargestExponent || exponent > kLargestExponent) return std::nullopt;
    text = text.substr(0, e);
  }
  std::string digits(text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0));
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<int>(digits.size() - point);
  }
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) {
    return std::nullopt;
  }
  mpz_class scale;
  mpz_ui_pow_ui(scale.get_mpz_t(), 10, static_cast<unsigned long>(std::abs(exponent)));
  mpq_class number(mpz_class(digits, 10));
  if (exponent < 0) {
    number /= scale;
  } else {
    number *= scale;
  }
  if (text.starts_with('-')) number = -number;
  return number;
}

}  // namespace querist
