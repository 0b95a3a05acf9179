#include "querist/logic/concepts/version_space/count.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace querist {

std::string to_text(const Count& count) {
  std::string digits = count.value.get_str();
  if (digits.size() > (count.is_estimate ? 4U : 15U)) {
    digits = fmt::format("{}.{}e{}", digits[0], digits.substr(1, 2), digits.size() - 1);
  }
  return count.is_estimate ? "about " + digits : digits;
}

double log2_of(const mpz_class& number) {
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, number.get_mpz_t());
  return std::log2(mantissa) + static_cast<double>(exponent);
}

double share_of(const mpz_class& part, const mpz_class& whole) {
  return whole == 0 ? 0 : std::min(1.0, mpq_class(part, whole).get_d());
}

}  // namespace querist
