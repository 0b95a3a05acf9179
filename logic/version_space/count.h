#pragma once

// The path that version 0.1 installed.
#include "querist/logic/concepts/version_space/count.h"  // IWYU pragma: export
