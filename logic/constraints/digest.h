#pragma once

#include "querist/logic/constraints/constraints.h"
#include "querist/logic/hypothesis.h"
#include "querist/logic/random.h"

namespace querist {

/// Names constraints as they are written, whatever their order. Answer stores hold these.
inline Digest digest_of(const Constraints& constraints) {
  Digest digest{mix_text(0, "constraints"), mix_text(1, "constraints")};
  for (const Conjunction& never : constraints.forbidden) {
    const Digest part = digest_of(Hypothesis(never));
    digest = {digest[0] + part[0], digest[1] + part[1]};
  }
  return digest;
}

}  // namespace querist
