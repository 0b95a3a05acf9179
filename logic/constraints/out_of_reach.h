#pragma once

#include "querist/logic/error.h"

namespace querist {

/// The arithmetic of some relations would take too long over the ranges of their features.
class OutOfReach : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace querist
