#pragma once

// The manual shows this header by one path, and examples/library by the other.
#include "querist/learner/equivalence/testing.h"  // IWYU pragma: export
