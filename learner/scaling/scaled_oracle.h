#pragma once

#include "querist/logic/scaling.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// The scaling that suits an oracle whose features are not all Boolean: that of its pool if it has
/// one, and otherwise the one with defaults.
Scaling scaling_for(const Description& description);

/// `oracle` over the attributes of a scaling of its features. It answers membership, and
/// equivalence if `oracle` checks constraints. An instance that breaks the scaling's background is
/// negative, and never reaches `oracle`. It is as thread-safe as `oracle`.
Oracle scaled_oracle(Oracle oracle, const Scaling& scaling);

/// `oracle` itself if it has only Boolean features; else its Oracle::over_attributes if it has
/// that, which can also be asked about one rule; and else the above by scaling_for().
Oracle scaled_oracle(Oracle oracle);

}  // namespace querist
