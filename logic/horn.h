#pragma once

// The path that version 0.1 installed.
#include "querist/logic/horn/horn.h"  // IWYU pragma: export
