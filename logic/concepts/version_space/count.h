#pragma once

#include <gmpxx.h>

#include <string>

namespace querist {

/// A number of hypotheses or instances.
struct Count {
  Count& operator+=(const Count& other) {
    value += other.value;
    is_estimate = is_estimate || other.is_estimate;
    return *this;
  }

  mpz_class value = 0;
  bool is_estimate = false;
};

/// For a person: "973", "5.15e47", "about 1.2e9".
std::string to_text(const Count& count);

/// Of a number above 0, however large.
double log2_of(const mpz_class& number);

/// `part` / `whole`, at most 1; 0 where `whole` is 0.
double share_of(const mpz_class& part, const mpz_class& whole);

}  // namespace querist
