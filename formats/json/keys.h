#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "querist/logic/result.h"

// What the writer and the reader of results must agree on.
namespace querist {

inline constexpr std::array<std::pair<std::string_view, std::uint64_t QueryCounts::*>, 10>
    kQueryKeys = {{{"membership", &QueryCounts::membership},
                   {"equivalence", &QueryCounts::equivalence},
                   {"implication", &QueryCounts::implication},
                   {"remembered", &QueryCounts::remembered},
                   {"deduced", &QueryCounts::deduced},
                   {"retried", &QueryCounts::retried},
                   {"repeated", &QueryCounts::repeated},
                   {"total", &QueryCounts::total},
                   {"checks", &QueryCounts::checks},
                   {"controls", &QueryCounts::controls}}};

}  // namespace querist
