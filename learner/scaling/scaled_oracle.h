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

/// The same by scaling_for(); `oracle` itself, if it has only Boolean features.
Oracle scaled_oracle(Oracle oracle);

}  // namespace querist
