#pragma once

#include <gmpxx.h>

#include <optional>
#include <string_view>

namespace querist {

/// The exact value of a decimal number such as "-1.25" or "3e-2".
std::optional<mpq_class> exact_number(std::string_view text);

}  // namespace querist
