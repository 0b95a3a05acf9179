#pragma once

// The path that version 0.1 installed.
#include "querist/learner/equivalence/testing.h"  // IWYU pragma: export
