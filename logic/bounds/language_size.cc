#include "querist/logic/bounds/language_size.h"

#include <fmt/core.h>

#include "querist/logic/error.h"

namespace querist {
namespace {

mpz_class nonempty_subsets(const mpz_class& items) {
  if (items > kMostCountBits) {
    throw InputError(fmt::format(
        "the language has more than 2^{} concepts, too many to count; use fewer features",
        kMostCountBits));
  }
  return (mpz_class(1) << items.get_ui()) - 1;
}

mpz_class condition_count(const Feature& feature, Language language) {
  const mpz_class values(feature.value_count());
  if (feature.is_ordered() || values == 1) return values * (values + 1) / 2;
  if (language == Language::kConjunctions) return values + 1;
  return nonempty_subsets(values);
}

}  // namespace

mpz_class instance_count(const Schema& schema) {
  mpz_class count = 1;
  for (const Feature& feature : schema) count *= feature.value_count();
  return count;
}

mpz_class concept_count(const Schema& schema, Language language) {
  if (language == Language::kUnbiased) return nonempty_subsets(instance_count(schema));
  mpz_class count = 1;
  for (const Feature& feature : schema) count *= condition_count(feature, language);
  return count;
}

}  // namespace querist
