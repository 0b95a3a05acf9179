#pragma once

// The path that version 0.1 installed.
#include "querist/logic/concepts/conjunction.h"  // IWYU pragma: export
