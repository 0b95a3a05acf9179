#pragma once

#include <cstdint>
#include <vector>

#include "querist/logic/attribute_set.h"
#include "querist/logic/concepts/version_space/count.h"

namespace querist {

/// `ways` alike settings of a variable, each of which meets the same demands.
struct Setting {
  mpz_class ways;
  AttributeSet meets;
};
using Variable = std::vector<Setting>;

/// The ways to set every variable so that each of the `demands` is met by at least one. The problem
/// is #P-hard: parts that take more than `work` steps are estimated, the same way in every run.
Count count_covers(const std::vector<Variable>& variables, std::size_t demands, std::uint64_t work);

}  // namespace querist
