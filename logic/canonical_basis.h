#pragma once

// The path that version 0.1 installed.
#include "querist/logic/basis/canonical_basis.h"  // IWYU pragma: export
