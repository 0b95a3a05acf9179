#pragma once

#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// `oracle` with Boolean attributes only, by Scaling::with_defaults(); itself, if it has no others.
/// It answers membership alone. An instance that breaks the scaling's background is negative, and
/// never reaches `oracle`. It is as thread-safe as `oracle`.
Oracle scaled_oracle(Oracle oracle);

}  // namespace querist
